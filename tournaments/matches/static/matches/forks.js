// What lies under a tree's tiles: the forks from each double to its toes, and the open foot.

import { classes, svg } from "./elements.js";
import { SQUARE } from "./tiles.js";
import { FORK, openFoot } from "./tree-plan.js";

export function drawForks({ forks, places }, position) {
  const foot = openFoot(position);
  const double = places.find(({ tile }) => tile && tile === foot?.tile);
  return [
    drawRing({ x: 0, y: 0 }, "hub"),
    ...forks.map((fork) => drawFork(fork, foot?.toes.includes(fork.name))),
    double && drawRing(double, "open-foot"),
    ...forks.filter((fork) => fork.folded).map(drawFolded),
  ].filter(Boolean);
}

function drawRing({ x, y }, kind) {
  const corner = { x: x * SQUARE - 68, y: y * SQUARE - 118 };
  return svg("rect", { class: kind, ...corner, width: 136, height: 236, rx: 34 });
}

function drawFork({ from, to }, isBare) {
  const [x, y, far, level] = [from.x, from.y, to.x, to.y].map((each) => each * SQUARE);
  const bend = (share) => x + (far - x) * share;
  const d = `M${x} ${y}C${bend(0.45)} ${y} ${bend(0.1)} ${level} ${bend(0.6)} ${level}H${far}`;
  return svg("path", { class: classes({ fork: true, bare: isBare }), d });
}

/** The count of an arm's tiles that are not shown, where they would have begun. */
function drawFolded({ to, folded }) {
  const x = (to.x - Math.sign(to.x) * 0.36 * FORK) * SQUARE;
  return svg("text", { class: "folded on-fork", x, y: to.y * SQUARE }, `+${folded}`);
}
