// A tile, drawn.

import { svg } from "./elements.js";

/** The side of half a tile, in SVG units. Layouts count in these squares. */
export const SQUARE = 100;

const OUTLINE = { x: -96.5, y: -47, width: 193, height: 94, rx: 13 };
const DIAGONALS = { 1: [0], 2: [-1, 1], 3: [-1, 0, 1] };

// From four up, a face is rows of pips, each spread across the square.
const ROWS = {
  4: [2, 0, 2],
  5: [2, 1, 2],
  6: [3, 0, 3],
  7: [3, 1, 3],
  8: [3, 2, 3],
  9: [3, 3, 3],
  10: [4, 2, 4],
  11: [4, 3, 4],
  12: [4, 4, 4],
  13: [3, 2, 3, 2, 3],
  14: [4, 3, 3, 4],
  15: [5, 5, 5],
  16: [4, 4, 4, 4],
  17: [3, 4, 3, 4, 3],
  18: [4, 3, 4, 3, 4],
};

/** "3-5" is [3, 5]. */
export function halves(tile) {
  return tile.split("-").map(Number);
}

export function isDouble(tile) {
  const [low, high] = halves(tile);
  return low === high;
}

/** The number that `tile` leaves open when it is laid against `near`. */
export function farHalf(near, tile) {
  const [low, high] = halves(tile);
  return low === near ? high : low;
}

/** A tile centred on the origin and lying flat, its lower half to the left. */
export function drawTile(tile) {
  const [low, high] = halves(tile);
  return svg(
    "g",
    { class: "tile", "data-tile": tile },
    svg("rect", { class: "underside", ...OUTLINE }),
    svg("rect", { class: "bone", ...OUTLINE }),
    svg("path", { class: "bar", d: "M0 -35V35" }),
    drawFace(low, -SQUARE / 2),
    drawFace(high, SQUARE / 2),
  );
}

/** A tile as a picture of its own, for a hand or a line of text. */
export function tilePicture(tile, { upright = false } = {}) {
  const drawing = drawTile(tile);
  if (upright) drawing.setAttribute("transform", "rotate(90)");
  const viewBox = upright ? "-50 -100 100 200" : "-100 -50 200 100";
  return svg("svg", { class: "tile-picture", viewBox, role: "img", "aria-label": tile }, drawing);
}

// All of a face's pips are one path: a full double-18 line has 3,420 of them.
function drawFace(pips, centre) {
  const [reach, radius] =
    pips <= 6 ? [25, 9.5] : pips <= 9 ? [26, 9] : [28.5, pips <= 12 ? 7.6 : 6.5];
  const circle = ([x, y]) =>
    `M${centre + x * reach - radius} ${y * reach}` +
    `a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
  return svg("path", { class: `pips pips-${pips}`, d: spots(pips).map(circle).join("") });
}

/** Where the pips lie, from -1 to 1 each way. */
function spots(pips) {
  if (pips < 4) return (DIAGONALS[pips] ?? []).map((at) => [at, -at]);
  const rows = ROWS[pips];
  const widest = Math.max(...rows);
  return rows.flatMap((count, row) => {
    // With more than three rows, a short one nests between its neighbours' pips.
    const width = rows.length > 3 ? (count - 1) / (widest - 1) : 1;
    return spread(count).map((x) => [x * width, spread(rows.length)[row]]);
  });
}

function spread(count) {
  return Array.from({ length: count }, (_, at) => (count === 1 ? 0 : (2 * at) / (count - 1) - 1));
}
