// The replay page: one hand, a move at a time, with every tile face up.

import { Board } from "./board.js";
import { embedded, html, write } from "./elements.js";
import { showOutcome } from "./outcome.js";
import { showPegs } from "./pegs.js";
import { describeReckoning } from "./points.js";
import { showReviewed } from "./review.js";
import { showSeats } from "./seats.js";
import { describeMove, describeStock, fill } from "./words.js";

const PACE_MS = 900;

const byId = (id) => document.getElementById(id);
const { rules, frames } = embedded("hand");
const board = new Board(byId("board"));
const slider = byId("slider");
const last = frames.length - 1;

let shown = 0;
let player = null;

/** Frame `number`, in the shape of a view. */
function position(number) {
  const frame = frames[number];
  const withTiles = (seat, at) => ({
    ...seat,
    tiles: frame.tiles[at],
    tile_count: frame.tiles[at].length,
  });
  const history = frames.slice(1, number + 1).map(({ move }) => move);
  return { ...frame, rules, history, seats: frame.seats.map(withTiles), you: null };
}

function describe(number) {
  const view = position(number);
  if (number === 0) return gettext("The deal");
  return describeMove(view, view.move, frames[number - 1].move);
}

function show(wanted) {
  const number = Math.max(0, Math.min(wanted, last));
  const view = position(number);
  const played = byId("seats").querySelector(`[data-tile="${view.move?.tile}"]`);
  const start = number === shown + 1 ? played?.getBoundingClientRect() : null;
  shown = slider.value = number;
  slider.setAttribute(
    "aria-valuetext",
    fill(gettext("Move %(number)s of %(last)s"), { number, last }),
  );
  write(byId("prompt"), describe(number));
  write(byId("stock"), describeStock(view));
  write(byId("count"), describeReckoning(view));
  showSeats(byId("seats"), view);
  showPegs(byId("pegs"), view);
  byId("outcome").hidden = !view.last_hand;
  byId("felt").classList.toggle("ended", Boolean(view.last_hand));
  if (view.last_hand) showOutcome(view);
  showReviewed(frames[number]);
  markMove(number);
  board.show(view, start);
  if (number === last) pause();
  if (number !== numberInAddress()) history.replaceState(null, "", `#${number}`);
}

function numberInAddress() {
  return Number.parseInt(location.hash.slice(1), 10) || 0;
}

function markMove(number) {
  const list = byId("moves");
  list.querySelectorAll("button").forEach((button, index) => {
    button.setAttribute("aria-current", index + 1 === number);
    if (index + 1 === number)
      list.scrollTop = button.parentElement.offsetTop - list.clientHeight / 2;
  });
}

function goTo(number) {
  pause();
  show(number);
}

function play() {
  if (shown === last) show(0);
  player = setInterval(() => show(shown + 1), PACE_MS);
  byId("play").setAttribute("aria-pressed", true);
}

function pause() {
  clearInterval(player);
  player = null;
  byId("play").setAttribute("aria-pressed", false);
}

function moveItem(number) {
  const button = html("button", { type: "button", tabindex: -1 }, describe(number));
  button.addEventListener("click", () => goTo(number));
  return html("li", {}, button);
}

const steps = { first: () => 0, back: () => shown - 1, forward: () => shown + 1, last: () => last };
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last" };

for (const [id, step] of Object.entries(steps))
  byId(id).addEventListener("click", () => goTo(step()));
byId("play").addEventListener("click", () => (player ? pause() : play()));
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
addEventListener("hashchange", () => goTo(numberInAddress()));
addEventListener("keydown", (event) => {
  if (!(event.key in keys) || event.target === slider || event.altKey || event.metaKey) return;
  event.preventDefault();
  goTo(steps[keys[event.key]]());
});

slider.max = last;
byId("moves").append(...frames.slice(1).map((_, index) => moveItem(index + 1)));
show(numberInAddress());
