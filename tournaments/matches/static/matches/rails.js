// What lies under Mexican Train's tiles: the hub, the rails, name plates and markers.

import { classes, svg } from "./elements.js";
import { SQUARE } from "./tiles.js";
import { LANE } from "./train-plan.js";
import { trainOwner } from "./words.js";

// A name plate's edges, from the hub.
const [NEAR, FAR] = [LANE.plate * SQUARE, LANE.tiles * SQUARE - 25];
const LETTERS = 10; // that a plate holds
const LOCOMOTIVE =
  "M-34-24h30v7h-4v11h18v-10l-4-8h18l-4 8v10q10 2 10 12v4l7 12h-13a10 10 0 0 1-20 0h-6" +
  "a12 12 0 0 1-24 0h-4v-39h-4zM-24-16v10h10v-10z";

export function drawRails({ lanes }, position) {
  const rail = ({ way, y }) => `M0 0C${way * 90} 0 0 ${y * SQUARE} ${way * NEAR} ${y * SQUARE}`;
  return [
    svg("path", { class: "rail", d: lanes.map(rail).join("") }),
    svg("circle", { class: "hub", r: LANE.hub * SQUARE }),
    ...lanes.map((lane) => drawLane(lane, position)),
  ];
}

function drawLane({ end, way, y, folded }, { seats, markers, turn, you }) {
  const seat = trainOwner(end);
  const marked = markers.includes(seat);
  const name = seat === null ? gettext("Mexican") : seats[seat].name;
  const inTurn = seat !== null && seat === turn;
  const left = Math.min(way * NEAR, way * FAR);
  return svg(
    "g",
    {
      class: classes({ lane: true, marked, mine: seat === you?.seat, "in-turn": inTurn }),
      "data-end": end,
      transform: `translate(0 ${y * SQUARE})`,
    },
    svg("rect", { class: "plate", x: left, y: -58, width: FAR - NEAR, height: 116, rx: 58 }),
    svg("text", { class: "owner", x: left + 32 }, shorten(name)),
    marked && drawMarker(left + FAR - NEAR - 95),
    folded > 0 && svg("text", { class: "folded", x: way * (FAR + 88) }, `+${folded}`),
  );
}

/** It stands on the plate's upper edge, and so takes no room from the name. */
function drawMarker(x) {
  return svg("path", {
    class: "marker",
    d: LOCOMOTIVE,
    transform: `translate(${x} -90) scale(1.3)`,
  });
}

/** A long name keeps its number or its last initial, which may be all that tells it from another. */
function shorten(name) {
  if (Array.from(name).length <= LETTERS) return name;
  const words = name.split(" ");
  const last = Array.from(words.length > 1 ? words.pop() : "");
  const tail = last.length > 3 ? last.slice(0, 1) : last;
  const head = Array.from(words.join(" "));
  const room = LETTERS - tail.length - 2; // an ellipsis is as wide as two letters
  return `${head.slice(0, room).join("").trimEnd()}${head.length > room ? "…" : " "}${tail.join("")}`;
}
