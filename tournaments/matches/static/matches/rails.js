// What lies under Mexican Train's tiles: the hub, the rails, name plates and markers.

import { classes, svg } from "./elements.js";
import { SQUARE } from "./tiles.js";
import { HUB, PLATE } from "./train-plan.js";
import { trainOwner } from "./words.js";

const [LEFT, RIGHT] = [PLATE.left * SQUARE, PLATE.right * SQUARE];
const LOCOMOTIVE =
  "M-34-24h30v7h-4v11h18v-10l-4-8h18l-4 8v10q10 2 10 12v4l7 12h-13a10 10 0 0 1-20 0h-6" +
  "a12 12 0 0 1-24 0h-4v-39h-4zM-24-16v10h10v-10z";

export function drawRails({ lanes, hub }, position) {
  const [x, y] = [hub.x * SQUARE, hub.y * SQUARE];
  const rail = (lane) => `M${x} ${y}C${x + 90} ${y} ${x} ${lane.y * SQUARE} ${LEFT} ${lane.y * SQUARE}`;
  return [
    svg("path", { class: "rail", d: lanes.map(rail).join("") }),
    svg("circle", { class: "hub", cx: x, cy: y, r: HUB.radius * SQUARE }),
    ...lanes.map((lane) => drawLane(lane, position)),
  ];
}

function drawLane({ end, y, folded }, { seats, markers, turn, you }) {
  const seat = trainOwner(end);
  const marked = markers.includes(seat);
  const name = seat === null ? gettext("Mexican") : seats[seat].name;
  const kinds = { lane: true, marked, mine: seat === you?.seat, "in-turn": seat !== null && seat === turn };
  return svg(
    "g",
    { class: classes(kinds), "data-end": end, transform: `translate(0 ${y * SQUARE})` },
    svg("rect", { class: "plate", x: LEFT, y: -58, width: RIGHT - LEFT, height: 116, rx: 58 }),
    svg("text", { class: "owner", x: LEFT + 32 }, shorten(name, marked ? 7 : 10)),
    marked && svg("path", { class: "marker", d: LOCOMOTIVE, transform: `translate(${RIGHT - 66} -4) scale(1.1)` }),
    folded > 0 && svg("text", { class: "folded", x: 62 }, `+${folded}`),
  );
}

function shorten(name, most) {
  const letters = Array.from(name);
  return letters.length > most ? `${letters.slice(0, most - 1).join("").trimEnd()}…` : name;
}
