// A match's review on the replay page: asking for it, and showing each choice at the board.

import { get, Refusal } from "../boneyard/api.js";
import { classes, html, write } from "./elements.js";
import { tilePicture } from "./tiles.js";

const POLL_MS = 1000;
const LATE_MS = 4000;

const byId = (id) => document.getElementById(id);
const card = byId("review");
const button = byId("ask-for-review");

/** Show what the review says of a frame of the replay. */
export function showReviewed({ choice, chart_at: across }) {
  if (!across) return;
  write(byId("choice-caption"), choice?.caption ?? "");
  byId("choice").replaceChildren(...(choice?.plays ?? []).map(playItem));
  for (const end of ["x1", "x2"]) byId("chart-cursor").setAttribute(end, `${across}%`);
}

function playItem({ tile, place, chance, played, better }) {
  const remark = (played && gettext("Played")) || (better && gettext("Better"));
  return html(
    "li",
    { class: classes({ played, better }) },
    tilePicture(tile),
    html("strong", {}, chance),
    (remark || place) && html("small", {}, [remark, place].filter(Boolean).join(" ")),
  );
}

async function ask() {
  const bar = byId("review-progress");
  [button.hidden, bar.hidden] = [true, false];
  tell(gettext("Asking for the review…"));
  try {
    for (let review = await poll(); review.status !== "done"; review = await poll()) {
      const waits = review.status === "waiting";
      bar.value = review.progress;
      tell(waits ? gettext("Waiting for its turn…") : gettext("Going through the moves…"));
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    location.replace(address({ seeking: true }));
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    [button.hidden, bar.hidden] = [false, true];
    tell(refusal.message);
  }
}

function poll() {
  const late = setTimeout(tell, LATE_MS, gettext("The connection is lost. Trying again…"));
  return get(card.dataset.route).finally(() => clearTimeout(late));
}

function tell(news) {
  write(byId("review-news"), news);
}

/** This page's address. While it is `seeking`, the page opens at the review and asks for it. */
function address({ seeking }) {
  const here = new URL(location.href);
  if (seeking) here.searchParams.set("review", "");
  else here.searchParams.delete("review");
  return here;
}

// A link into the hand that is shown loads no page, so on a phone the board must be brought back.
// That waits until the browser has noted where Back leads.
card.addEventListener("click", ({ target }) => {
  const link = target.closest("a")?.getAttribute("href");
  if (link?.startsWith(`${location.search}#`)) setTimeout(() => byId("felt").scrollIntoView());
});
button?.addEventListener("click", ask);

const isSought = new URLSearchParams(location.search).has("review");
if (isSought) {
  history.replaceState(null, "", address({ seeking: false }));
  card.scrollIntoView();
}
if (button && (isSought || "asked" in card.dataset)) ask();
