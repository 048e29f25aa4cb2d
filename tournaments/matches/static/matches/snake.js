// Laying one arm of tiles: along a row, round a corner, and back along the next.
// Lengths are in squares, so a tile is 2 by 1, and y grows downwards.

import { halves, isDouble } from "./tiles.js";

export const RIGHT = { x: 1, y: 0, angle: 0 };
export const DOWN = { x: 0, y: 1, angle: 90 };
export const LEFT = { x: -1, y: 0, angle: 180 };
export const UP = { x: 0, y: -1, angle: 270 };

const SHORTEST_ROW = 4;
const MARGIN = 0.35;

/**
 * The places of an arm's tiles, as { tile, x, y, angle }, and then of its open `end` if it has one,
 * as { end, pips, x, y, angle }.
 *
 * `from` is the square that the arm grows from: { x, y, heading, pips, crosswise }. Rows keep
 * between `lane.left` and `lane.right`, though a double may overhang by up to two squares. They
 * follow each other in the direction of `lane.flow`, and none starts before `lane.firstRow`.
 */
export function snake(tiles, end, from, lane) {
  const places = [];
  let tip = from;
  for (const tile of tiles) {
    const [low, high] = halves(tile);
    const { place, next } = step(tip, isDouble(tile), lane);
    const reversed = low !== tip.pips;
    places.push({ ...place, tile, angle: place.angle + (reversed ? 180 : 0) });
    tip = { ...next, pips: reversed ? low : high };
  }
  if (end) places.push({ ...step(tip, false, lane).place, end, pips: tip.pips });
  return places;
}

/** The rectangle that holds all of `places`. */
export function boxAround(places) {
  const box = { left: 0, right: 0, top: 0, bottom: 0 };
  for (const { x, y, angle } of places) {
    const [across, down] = angle % 180 ? [0.5, 1] : [1, 0.5];
    box.left = Math.min(box.left, x - across);
    box.right = Math.max(box.right, x + across);
    box.top = Math.min(box.top, y - down);
    box.bottom = Math.max(box.bottom, y + down);
  }
  return box;
}

/** The pixels to a square at which `box` fills `room`, up to the largest that looks well. */
export function scaleToFit(box, room) {
  return Math.min(
    room.width / (box.right - box.left + 2 * MARGIN),
    room.height / (box.bottom - box.top + 2 * MARGIN),
    Math.max(34, Math.min(room.width / 17, room.height / 8)),
  );
}

/**
 * The plan with the largest tiles, and of equals the first. The plan in use is kept while it is
 * nearly as good, so that the tiles do not rearrange themselves at every move.
 */
export function bestPlan(plans, current) {
  const best = plans.reduce((one, other) => (other.scale > one.scale ? other : one));
  const same = plans.find((plan) => plan.reach === current?.reach);
  return same && same.scale > 0.87 * best.scale ? same : best;
}

function step(tip, double, lane) {
  const { heading } = tip;
  if (heading.x) {
    // A double never turns the corner, so that it can always lie crosswise.
    if (double) return crosswise(tip, heading);
    const reached = tip.x + 2 * heading.x;
    const fits = heading === RIGHT ? reached <= lane.right : reached >= lane.left;
    if (fits || tip.startsRow) return lengthwise(ahead(tip, heading, 1), heading);
    return lengthwise(ahead(tip, lane.flow, tip.crosswise ? 1.5 : 1), lane.flow);
  }
  const row = rowFrom(tip, lane);
  if (!row) return double ? crosswise(tip, heading) : lengthwise(ahead(tip, heading, 1), heading);
  if (!double) return lengthwise(ahead(tip, heading, 1), row);
  const { place } = crosswise(tip, heading);
  return { place, next: { ...ahead(place, row, 0.5), heading: row, startsRow: true } };
}

/** The way that a new row would run from the foot of a column, if one may start there. */
function rowFrom(tip, lane) {
  const tooSoon = (tip.y + lane.flow.y - (lane.firstRow ?? tip.y)) * lane.flow.y < 0;
  const [toLeft, toRight] = [tip.x - lane.left, lane.right - tip.x];
  if (tooSoon || tip.crosswise || Math.max(toLeft, toRight) < SHORTEST_ROW) return null;
  return toLeft > toRight ? LEFT : RIGHT;
}

function lengthwise(square, heading) {
  return {
    place: { ...ahead(square, heading, 0.5), angle: heading.angle },
    next: { ...ahead(square, heading, 1), heading },
  };
}

function crosswise(tip, heading) {
  const middle = ahead(tip, heading, 1);
  return {
    place: { ...middle, angle: heading.angle + 90 },
    next: { ...middle, heading, crosswise: true },
  };
}

function ahead({ x, y }, heading, distance) {
  return { x: x + heading.x * distance, y: y + heading.y * distance };
}
