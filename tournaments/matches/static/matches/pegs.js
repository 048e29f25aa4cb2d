// A peg board, for a game whose target must be hit exactly: a row of holes for each side.

import { keep, svg } from "./elements.js";

const STREET = 60; // holes in a row, which come in fives
const MOST_STREETS = 2;
const NARROWEST = 480; // a shorter board is not blown up to fill the screen
const [HOLE, GAP, LANE, EDGE] = [10, 5, 19, 15];

export function hasPegs({ rules }) {
  return Boolean(rules.exact_target) && rules.target <= MOST_STREETS * STREET + 1;
}

export function showPegs(frame, view) {
  if (!hasPegs(view)) return;
  if (!frame.firstChild) frame.append(drawBoard(view));
  const pegs = view.scores.flatMap((score, side) => [
    { side, kind: "back", score: score - lastPegged(view, side) },
    { side, kind: "front", score },
  ]);
  const drawn = keep(frame.querySelector("g"), pegs.map(keyOf), (key) =>
    svg("circle", { class: `peg ${key}`, r: 8 }),
  );
  for (const peg of pegs) {
    const { x, y } = holeFor(view, peg.side, peg.score);
    const element = drawn.get(keyOf(peg));
    element.dataset.score = peg.score;
    element.style.transform = `translate(${x}px, ${y}px)`;
  }
}

const keyOf = ({ side, kind }) => `side-${side} ${kind}`;

/** The back peg stays where the front one was, to show the side's latest score in this hand. */
function lastPegged({ history, seats }, side) {
  return history.findLast((move) => move.points && seats[move.seat].side === side)?.points ?? 0;
}

function drawBoard(view) {
  const { target } = view.rules;
  const sides = view.scores.map((_, side) => side);
  const holes = sides.flatMap((side) =>
    Array.from({ length: target + 1 }, (_, score) => holeFor(view, side, score)),
  );
  const width = Math.max(...holes.map(({ x }) => x)) + EDGE;
  const height = holes.at(-1).y + EDGE - 2;
  const margin = Math.max(0, NARROWEST - width) / 2;
  const home = (side) => {
    const { x, y } = holeFor(view, side, target);
    return svg("circle", { class: `home side-${side}`, cx: x, cy: y, r: 7 });
  };
  return svg(
    "svg",
    { viewBox: `${-margin} 0 ${width + 2 * margin} ${height}` },
    svg("rect", { class: "wood", width, height, rx: 8 }),
    svg("path", { class: "holes", d: holes.map(({ x, y }) => `M${x} ${y}h0`).join("") }),
    ...sides.map(home),
    svg("g", {}),
  );
}

/** The start and the last hole stand apart, before the first street and after the last. */
function holeFor({ rules, scores }, side, score) {
  const counted = Math.max(0, Math.min(score, rules.target - 1) - 1);
  const street = Math.floor(counted / STREET);
  const y = EDGE - 2 + side * LANE + street * (scores.length + 0.5) * LANE;
  return { x: holeAcross(score - street * STREET), y };
}

function holeAcross(number) {
  return EDGE + number * HOLE + Math.ceil(number / 5) * GAP;
}
