// A captain's one-tap answers: confirming a card, and asking for or agreeing to a new date.
// Whatever has `data-post` sends itself to that route, and waits out a lost connection.
// A card that was left waiting for a signal is sent from these pages too.

import { post } from "../boneyard/api.js";
import { deliver, kept, queuedPairings } from "./kept-cards.js";

const SLOW_MS = 2000;

function notice(kind, sentence) {
  document.getElementById("answer")?.remove();
  const element = Object.assign(document.createElement("p"), {
    id: "answer",
    textContent: sentence,
  });
  element.className = `notice floating ${kind}`;
  element.setAttribute("role", "alert");
  element.addEventListener("click", () => element.remove());
  document.body.append(element);
}

async function send(source, body) {
  if (source.getAttribute("aria-busy")) return;
  source.setAttribute("aria-busy", "true");
  const waiting = gettext(
    "No signal. Keep this page open, and it is sent as soon as there is one.",
  );
  const timer = setTimeout(() => notice("warning", waiting), SLOW_MS);
  try {
    await post(source.dataset.post, body);
    location.reload();
  } catch (refusal) {
    notice("error", refusal.message);
    source.removeAttribute("aria-busy");
  } finally {
    clearTimeout(timer);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-post]");
  if (button) send(button, JSON.parse(button.dataset.body ?? "{}"));
});

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.post) return;
  event.preventDefault();
  send(event.target, Object.fromEntries(new FormData(event.target)));
});

for (const pairing of queuedPairings()) {
  deliver(pairing, kept(pairing).queued).catch(({ message }) => {
    const sentence = gettext("The card that waited on this phone was refused. %(message)s");
    notice("error", interpolate(sentence, { message }, true));
  });
}
