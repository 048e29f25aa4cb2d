// Where the tiles of a line game lie.

import { DOWN, LEFT, RIGHT, UP, bestPlan, boxAround, scaleToFit, snake } from "./snake.js";
import { halves, isDouble } from "./tiles.js";

// How far a row may run to either side of the middle. The straightest comes first.
const REACHES = [48, 40, 34, 29, 25, 22, 19, 17, 15, 13, 12, 11, 10, 9, 8, 7, 6, 5];
// Rows keep this far from the column that hangs below a spinner, overhanging doubles and all.
const AISLE = 3.5;

/** A plan, { places, box, scale }, that shows `position` as large as `room` allows. */
export function planLine(position, room, current) {
  const arrange = hasArms(position) ? aroundSpinner : aroundLead;
  const plans = REACHES.map((reach) => {
    const places = position.line.centre ? arrange(position, reach) : [];
    const box = boxAround(places);
    return { reach, places, box, scale: scaleToFit(box, room) };
  });
  return bestPlan(plans, current);
}

function hasArms({ line, ends }) {
  return "up" in ends || line.up?.length > 0 || line.down?.length > 0;
}

/** One long S: the left arm winds upwards and the right arm downwards. */
function aroundLead({ line, ends }, reach) {
  const [low, high] = halves(line.centre);
  const crosswise = isDouble(line.centre);
  const x = crosswise ? 0 : 0.5;
  const arm = (end, from, flow) =>
    snake(
      line[end],
      end in ends && end,
      { ...from, y: 0, crosswise },
      { left: -reach, right: reach, flow },
    );
  return [
    { tile: line.centre, x: 0, y: 0, angle: crosswise ? 90 : 0 },
    ...arm("left", { x: -x, heading: LEFT, pips: low }, UP),
    ...arm("right", { x, heading: RIGHT, pips: high }, DOWN),
  ];
}

/** The side arms wind downwards, each on its own side; the others wind above and below them. */
function aroundSpinner({ line, ends, spinner }, reach) {
  const chain = [...[...line.left].reverse(), line.centre, ...line.right];
  const middle = chain.indexOf(spinner);
  const tiles = { ...line, left: chain.slice(0, middle).reverse(), right: chain.slice(middle + 1) };
  const [pips] = halves(spinner);
  const arm = (end, heading, lane) =>
    snake(tiles[end], end in ends && end, { x: 0, y: heading.y / 2, heading, pips }, lane);
  const sides = [
    ...arm("left", LEFT, { left: -reach, right: -AISLE, flow: DOWN }),
    ...arm("right", RIGHT, { left: AISLE, right: reach, flow: DOWN }),
  ];
  const across = { left: -reach, right: reach };
  return [
    { tile: spinner, x: 0, y: 0, angle: 90 },
    ...sides,
    ...arm("up", UP, { ...across, flow: UP, firstRow: -3 }),
    ...arm("down", DOWN, { ...across, flow: DOWN, firstRow: boxAround(sides).bottom + 1.5 }),
  ];
}
