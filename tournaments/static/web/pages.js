// What the live pages do besides keeping up: the round clock, and calling a player.

import "./finding.js";
import "./live.js";

// The server's time decides, since a phone's own may be minutes out.
const skew = Date.parse(document.getElementById("connection").dataset.now) - Date.now();
const LAST_MINUTES = 5;

function tick() {
  for (const clock of document.querySelectorAll("time.round-clock")) {
    const left = Math.max(0, Math.ceil((Date.parse(clock.dateTime) - Date.now() - skew) / 1000));
    const text = spelt(left);
    clock.setAttribute("aria-live", "off");
    clock.classList.toggle("is-late", left <= LAST_MINUTES * 60);
    if (clock.textContent !== text) clock.textContent = text;
  }
}

function spelt(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

const summonses = () => Array.from(document.querySelectorAll("[data-summons]"), (a) => a.href);
const known = new Set(summonses());

/** A tournament match that is dealt while the player waits here takes them to it. */
function answerSummons() {
  const address = summonses().find((each) => !known.has(each));
  if (!address) return;
  known.add(address);
  location.assign(address);
}

document.addEventListener("refreshed", () => {
  tick();
  answerSummons();
});
setInterval(tick, 250);
tick();
