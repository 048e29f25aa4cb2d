// Where the tiles of Mexican Train lie: a lane for each train, fanning out from the hub.

import { DOWN, RIGHT, bestPlan, boxAround, scaleToFit, snake } from "./snake.js";
import { farHalf, halves, isDouble } from "./tiles.js";

/** In squares from the middle of the hub, along a lane. */
export const LANE = { hub: 1.2, plate: 1.5, tiles: 5.95 };

const REACHES = [60, 48, 40, 34, 29, 25, 22, 19, 17, 15, 13, 11, 9, 7];
const LEGIBLE = 20; // pixels to a square
const TWO_FANS_GAIN = 1.5; // they are worth their shorter trains only with tiles this much larger
const LANE_GAP = 0.15;
const FOLD = 1.5; // the room for the count of tiles that are folded away
const LENGTHS = [48, 38, 30, 24, 20, 17, 15, 13, 12, 11, 10, 9, 8, 7, 6, 5]; // to fold a train to

/**
 * A plan, { places, lanes, box, scale }, with every tile if they can be legible in `room`, and
 * otherwise with the newest of each train and a count of the rest.
 */
export function planTrains(position, room, current) {
  const fans = fansOf(position, room);
  const plan = (reach, length) => arrange(position, fans, room, reach, length);
  const plans = REACHES.map((reach) => plan(reach, Infinity));
  const whole = bestPlan(plans, current);
  // However short the trains, the tiles can be no larger than the number of lanes allows.
  const shortest = plan(Infinity, FOLD + 2);
  const scale = Math.min(LEGIBLE, shortest.scale);
  if (whole.scale >= 0.9 * scale) return whole;
  const row = room.width / scale / fans.length - LANE.tiles - LANE.hub - 2;
  for (const length of LENGTHS) {
    const folded = [plan(Infinity, length), plan(Math.max(row, REACHES.at(-1)), length)];
    const fitting = folded.find((each) => each.scale >= 0.95 * scale);
    if (fitting) return fitting;
  }
  return shortest;
}

/** The trains to the hub's right and, in a room too low for them all, on clockwise to its left. */
function fansOf(position, room) {
  const trains = Object.keys(position.line).filter((end) => end !== "centre");
  const isCramped = room.height / trains.length < 2.8 * LEGIBLE;
  if (!isCramped || room.width < 1.6 * room.height) return [trains];
  const half = Math.ceil(trains.length / 2);
  const [one, two] = [[trains], [trains.slice(0, half), trains.slice(half).reverse()]];
  // Judged on a bare table, so that the trains never change sides as they grow.
  const line = { ...position.line, ...Object.fromEntries(trains.map((end) => [end, []])) };
  const scale = (fans) => arrange({ ...position, line }, fans, room, Infinity, Infinity).scale;
  return scale(two) > TWO_FANS_GAIN * scale(one) ? two : one;
}

function arrange(position, fans, room, reach, length) {
  const lanes = fans.flatMap((ends, side) => fan(position, ends, side ? -1 : 1, reach, length));
  const hub = { tile: position.line.centre, x: 0, y: 0, angle: 90 };
  const places = [hub, ...lanes.flatMap((lane) => lane.places)];
  // The hub stays put as the trains grow: in the middle of two fans, or to the left of one.
  const { left, right, top, bottom } = boxAround(places);
  const outermost = Math.max(-left, right, LANE.tiles);
  const box = {
    left: fans.length > 1 ? -outermost : -LANE.hub,
    right: outermost,
    top: Math.min(top, lanes[0].y - 1),
    bottom: Math.max(bottom, 1 - lanes[0].y),
  };
  return { reach, places, lanes, box, scale: scaleToFit(box, room) };
}

/** Lanes, one below another and level with the hub, that run to the right (1) or the left (-1). */
function fan(position, ends, way, reach, length) {
  let height = -LANE_GAP;
  const lanes = ends.map((end) => {
    const folded = foldedAway(position.line[end], length);
    const places = train(position, end, folded, reach);
    const y = height + LANE_GAP + 1;
    height = y + Math.max(1, boxAround(places).bottom);
    return { end, way, folded, places, y };
  });
  return lanes.map((lane) => {
    const y = lane.y - height / 2;
    const move = (place) => ({
      ...place,
      x: way * (place.x + LANE.tiles),
      y: place.y + y,
      angle: way > 0 ? place.angle : 180 - place.angle,
    });
    return { ...lane, y, places: lane.places.map(move) };
  });
}

function train({ line, ends }, end, folded, reach) {
  const pips = line[end].slice(0, folded).reduce(farHalf, halves(line.centre)[0]);
  const from = { x: (folded ? FOLD : 0) - 0.5, y: 0, heading: RIGHT, pips };
  const lane = { left: 2, right: reach, flow: DOWN };
  return snake(line[end].slice(folded), end in ends && end, from, lane);
}

/** How many of a train's oldest tiles must go for the rest to fit in `length`. */
function foldedAway(tiles, length) {
  const lengths = tiles.map((tile) => (isDouble(tile) ? 1 : 2));
  let rest = lengths.reduce((sum, each) => sum + each, 0);
  let folded = 0;
  while (rest + (folded ? FOLD : 0) > length) rest -= lengths[folded++];
  return folded;
}
