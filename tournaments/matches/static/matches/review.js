// A match's review on the replay page: asking for it, and showing each choice at the board.

import { get, Refusal } from "../boneyard/api.js";
import { classes, html, write } from "./elements.js";
import { tilePicture } from "./tiles.js";

const POLL_MS = 1000;

const byId = (id) => document.getElementById(id);
const card = byId("review");
const button = byId("ask-for-review");

/** Show what the review says of a frame of the replay. */
export function showReviewed({ choice, chart_at: across }) {
  if (!across) return;
  byId("choice").replaceChildren(...(choice ?? []).map(playItem));
  for (const end of ["x1", "x2"]) byId("chart-cursor").setAttribute(end, `${across}%`);
}

function playItem({ tile, place, chance, played, better }) {
  const remark = (played && gettext("Played")) || (better && gettext("Better"));
  return html(
    "li",
    { class: classes({ played, better }) },
    html("span", { role: "img", "aria-label": tile }, tilePicture(tile)),
    html("strong", {}, chance),
    (remark || place) && html("small", {}, [remark, place].filter(Boolean).join(" ")),
  );
}

async function ask() {
  const [bar, news] = [byId("review-progress"), byId("review-news")];
  [button.hidden, bar.hidden] = [true, false];
  write(news, gettext("Asking for the review…"));
  try {
    let review = await get(card.dataset.route);
    while (review.status !== "done") {
      const waits = review.status === "waiting";
      bar.value = review.progress;
      write(news, waits ? gettext("Waiting for its turn…") : gettext("Going through the moves…"));
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      review = await get(card.dataset.route);
    }
    history.replaceState(
      null,
      "",
      addressWith((query) => query.set("review", "")),
    );
    location.reload();
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    [button.hidden, bar.hidden] = [false, true];
    write(news, refusal.message);
  }
}

function addressWith(change) {
  const address = new URL(location.href);
  change(address.searchParams);
  return address;
}

// A moment in the hand that is shown loads no page, so on a phone the board must be brought back.
card.addEventListener("click", ({ target }) => {
  if (target.closest("a")) byId("felt").scrollIntoView();
});
button?.addEventListener("click", ask);

const isSought = new URLSearchParams(location.search).has("review");
if (isSought) {
  history.scrollRestoration = "manual";
  history.replaceState(
    null,
    "",
    addressWith((query) => query.delete("review")),
  );
  card.scrollIntoView();
}
if (button && (isSought || "asked" in card.dataset)) ask();
