// Where the tiles of a tree lie: arms run left and right from the hub, and fork at each double.
// Every open end has a row to itself, so that no two arms can ever cross.

import { boxAround, RIGHT, scaleToFit, snake } from "./snake.js";
import { farHalf, halves, isDouble } from "./tiles.js";

/** In squares: the gap that a fork spans, from a double to its toes. */
export const FORK = 1.15;

const ROW = 1.2;
const LEGIBLE = 21; // pixels to a square
const STRAIGHT = { left: -Infinity, right: Infinity };
// The hub's arms that go to the right, by their place among its four. The rest go to the left.
const SPLITS = [[0, 1], [0, 2], [0, 3], [0], [1], [2], [3]];
// How many tiles to show before a double, and how far from the hub any others may reach.
const FOLDS = [Infinity, 1, 0].flatMap((inner) =>
  [Infinity, 26, 21, 17, 14, 12, 10, 8, 6].map((reach) => ({ inner, reach })),
);

/**
 * A plan, { places, forks, box, scale }, with every tile if they can be legible in `room`. If not,
 * older tiles are folded away. The doubles, the ends and the newest tile always stay.
 */
export function planTree(position, room, current) {
  const plans = SPLITS.map((split) => foldedToFit(position, room, split));
  const best = plans.reduce((one, other) => (other.scale > 1.05 * one.scale ? other : one));
  // Arms change sides only when that gains much, since the reader has to find them again.
  const same = plans.find((plan) => plan.split === current?.split) ?? plans[0];
  return same.scale > 0.8 * Math.min(best.scale, LEGIBLE) ? same : best;
}

/** The arms that grow from the double at the end of `arm`, or from the hub if that is "". */
export function toesOf(line, arm) {
  return Object.keys(line).filter((name) => name !== "centre" && name.slice(0, -1) === arm);
}

/** The double that must be built on before anything else, and its bare toes; or else null. */
export function openFoot({ line, open_ends: open }) {
  const toes = open.filter((end) => line[end].length === 0);
  if (!toes.length) return null;
  const arm = toes[0].slice(0, -1);
  return { toes, tile: arm ? line[arm].at(-1) : line.centre, isHub: !arm };
}

function foldedToFit(position, room, split) {
  const plans = FOLDS.map((fold) => arrange(position, room, split, fold));
  const enough = 0.92 * Math.min(LEGIBLE, Math.max(...plans.map((plan) => plan.scale)));
  return plans
    .filter((plan) => plan.scale >= enough)
    .reduce((one, other) => (other.places.length > one.places.length ? other : one));
}

function arrange(position, room, split, fold) {
  const arms = toesOf(position.line, "");
  const hub = { tile: position.line.centre, x: 0, y: 0, angle: 90 };
  const side = (way) => {
    const own = arms.filter((_, at) => split.includes(at) === way > 0);
    return foot(position, hub, own, fold).map((arm) => (way > 0 ? arm : mirrored(arm)));
  };
  const forks = [...side(1), ...side(-1)];
  const places = [hub, ...forks.flatMap((fork) => fork.places)];
  const box = boxAround([...places, ...forks.map(({ to }) => ({ ...to, angle: 0 }))].map(inwards));
  return { split, places, forks, box, scale: scaleToFit(box, room) };
}

/** The arms `toes` of a double, and all that grows from them, laid out to its right. */
function foot(position, double, toes, fold) {
  const heights = toes.map((toe) => rowsOf(position.line, toe) * ROW);
  let top = double.y - heights.reduce((sum, height) => sum + height) / 2;
  return toes.flatMap((toe, at) => {
    const y = top + heights[at] / 2;
    top += heights[at];
    const arm = layArm(position, toe, double, y, fold);
    const further = toesOf(position.line, toe);
    return further.length ? [arm, ...foot(position, arm.places.at(-1), further, fold)] : [arm];
  });
}

function rowsOf(line, arm) {
  return toesOf(line, arm).reduce((sum, toe) => sum + rowsOf(line, toe), 0) || 1;
}

function layArm(position, name, double, y, fold) {
  const tiles = position.line[name];
  const x = double.x + 0.5 + FORK;
  const folded = Math.max(0, tiles.length - tilesToShow(position, tiles, x, fold));
  const pips = tiles.slice(0, folded).reduce(farHalf, halves(double.tile)[0]);
  const from = { x: x - 0.5, y, heading: RIGHT, pips };
  const places = snake(tiles.slice(folded), name in position.ends && name, from, STRAIGHT).map(
    (place) => (place.end ? { ...place, x: place.x - 0.5, short: true } : place),
  );
  return { name, from: { x: double.x + 0.5, y: double.y }, to: { x, y }, folded, places };
}

function tilesToShow({ history }, tiles, x, { inner, reach }) {
  const last = tiles.at(-1);
  if (last && isDouble(last)) return inner + 1;
  const isNewest = last === history.findLast((move) => move.action === "play")?.tile;
  return Math.max(Number(isNewest), Math.floor((reach - x - 1) / 2));
}

function mirrored(arm) {
  const flip = (point) => ({ ...point, x: -point.x });
  const places = arm.places.map((place) => ({ ...flip(place), angle: 180 - place.angle }));
  return { ...arm, from: flip(arm.from), to: flip(arm.to), places };
}

/** `boxAround` takes every place for a tile, and an end or a bare toe is only half as long. */
function inwards(place) {
  return place.tile ? place : { ...place, x: place.x - Math.sign(place.x) / 2 };
}
