// How a hand or a match ended: the verdict, and each side's tiles, points and reasons.

import { classes, html, write } from "./elements.js";
import { describeFeats, describeParts, describeRuling } from "./points.js";
import { halves, tilePicture } from "./tiles.js";
import { isOver } from "./views.js";
import { describeHandEnd, describeResult, figure, leavingLabel, sideName } from "./words.js";

const byId = (id) => document.getElementById(id);

/** Fill the page's card of the outcome, from a view whose scores are as the hand left them. */
export function showOutcome(view) {
  const over = isOver(view);
  const details = [over && describeHandEnd(view), describeRuling(view)];
  write(byId("verdict"), over ? describeResult(view) : describeHandEnd(view));
  write(byId("feats"), describeFeats(view));
  write(byId("verdict-detail"), details.filter(Boolean).join(" "));
  showLeftovers(byId("leftovers"), view);
}

/** What each side still held when the last hand ended, what that added to its score, and why. */
export function showLeftovers(list, view) {
  const { places, scores } = view;
  const sides = scores.map((_, side) => side);
  if (places) sides.sort((one, other) => places[one] - places[other]);
  list.replaceChildren(...sides.map((side) => sideRow(view, side)));
}

function sideRow(view, side) {
  const { tiles, points, breakdown } = view.last_hand;
  const held = tiles.filter((own, seat) => view.seats[seat].side === side && own.length);
  const left = view.seats.find((seat) => seat.side === side && seat.left)?.left;
  const added = points[side] > 0 ? `+${points[side]}` : figure(points[side]);
  return html(
    "li",
    {},
    view.places && html("span", { class: "place" }, String(view.places[side])),
    html(
      "span",
      { class: "who" },
      html("span", { class: "name" }, sideName(view, side)),
      left && html("span", { class: "left" }, leavingLabel(left)),
      html("span", { class: "why" }, describeParts(breakdown[side], view.rules)),
    ),
    html("span", { class: "held" }, ...held.map(faceUp)),
    html("span", { class: "points" }, added),
    view.places && html("span", { class: "total" }, String(view.scores[side])),
  );
}

/** One seat's tiles, and their pips. */
function faceUp(tiles) {
  const pips = tiles.flatMap(halves).reduce((sum, half) => sum + half);
  return html(
    "span",
    { class: classes({ "face-up": true, many: tiles.length > 4 }) },
    ...tiles.map((tile) => tilePicture(tile, { upright: true })),
    html("span", { class: "pip-count" }, String(pips)),
  );
}
