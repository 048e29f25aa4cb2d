// Where the tiles of Mexican Train lie: the hub on the left, and a lane for each train.

import { DOWN, RIGHT, bestPlan, boxAround, scaleToFit, snake } from "./snake.js";
import { halves, isDouble } from "./tiles.js";

/** A train's name plate, and the hub's middle, in squares from where the tiles start. */
export const PLATE = { left: -4.5, right: -0.25 };
export const HUB = { x: -5.95, radius: 1.2 };

const REACHES = [60, 48, 40, 34, 29, 25, 22, 19, 17, 15, 13, 11, 9, 7];
const LEGIBLE = 20; // pixels to a square
const LANE_GAP = 0.15;
const FOLD = 1.5; // the room for the count of tiles that are folded away
const [SHORTEST, LONGEST] = [FOLD + 2, 50]; // of a folded train

/**
 * A plan, { places, lanes, hub, box, scale }, with every tile if they can be legible in `room`,
 * and otherwise with the newest of each train and a count of the rest.
 */
export function planTrains(position, room, current) {
  const plans = REACHES.map((reach) => arrange(position, room, reach, Infinity));
  const whole = bestPlan(plans, current);
  // However short the trains, the tiles can be no larger than the number of lanes allows.
  const shortest = arrange(position, room, Infinity, SHORTEST);
  const scale = Math.min(LEGIBLE, shortest.scale);
  if (whole.scale >= 0.9 * scale) return whole;
  const width = room.width / scale + HUB.x - HUB.radius;
  for (let length = LONGEST; length > SHORTEST; length--) {
    const fits = [Infinity, Math.max(width - 2, REACHES.at(-1))]
      .map((reach) => arrange(position, room, reach, length))
      .find((plan) => plan.scale >= 0.95 * scale);
    if (fits) return fits;
  }
  return shortest;
}

function arrange({ line, ends }, room, reach, length) {
  const trains = Object.keys(line).filter((end) => end.startsWith("train-"));
  const places = [];
  const lanes = [];
  let bottom = 0;
  for (const end of [...trains.map((_, seat) => `train-${seat}`), "mexican"]) {
    const folded = foldedAway(line[end], length);
    const from = { x: (folded ? FOLD : 0) - 0.5, y: 0, heading: RIGHT, pips: showing(line, end, folded) };
    const train = snake(line[end].slice(folded), end in ends && end, from, { left: 2, right: reach, flow: DOWN });
    const y = bottom + 1;
    places.push(...train.map((place) => ({ ...place, y: place.y + y })));
    lanes.push({ end, y, folded });
    bottom = y + Math.max(1, boxAround(train).bottom) + LANE_GAP;
  }
  const hub = { tile: line.centre, x: HUB.x, y: (lanes[0].y + lanes.at(-1).y) / 2, angle: 90 };
  const box = { ...boxAround(places), left: HUB.x - HUB.radius, bottom: bottom - LANE_GAP };
  return { reach, places: [hub, ...places], lanes, hub, box, scale: scaleToFit(box, room) };
}

/** How many of a train's oldest tiles must go for the rest to fit in `length`. */
function foldedAway(tiles, length) {
  const lengthOf = (some) => some.reduce((sum, tile) => sum + (isDouble(tile) ? 1 : 2), 0);
  if (lengthOf(tiles) <= length) return 0;
  let folded = 1;
  while (FOLD + lengthOf(tiles.slice(folded)) > length) folded++;
  return folded;
}

/** What a train showed after its first `count` tiles. */
function showing(line, end, count) {
  return line[end].slice(0, count).reduce((pips, tile) => {
    const [low, high] = halves(tile);
    return low === pips ? high : low;
  }, halves(line.centre)[0]);
}
