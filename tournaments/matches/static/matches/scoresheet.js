// The written side of a match: the score sheet, the list of moves, and how a hand ended.

import { html, write } from "./elements.js";
import { tilePicture } from "./tiles.js";
import { describeMove, sideName } from "./words.js";

/** A row for each side, with its points in each hand and its total. */
export function showSheet(table, view) {
  const cell = (tag, text, attributes = {}) =>
    html(tag, { class: "number", ...attributes }, String(text));
  const heading = html(
    "tr",
    {},
    html("th", { scope: "col" }, gettext("Hand")),
    ...view.score_sheet.map((_, hand) => cell("th", hand + 1, { scope: "col" })),
    cell("th", gettext("Total"), { scope: "col" }),
  );
  const row = (score, side) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, sideName(view, side)),
      ...view.score_sheet.map((points) => cell("td", points[side] || "–")),
      cell("td", score),
    );
  table.replaceChildren(html("thead", {}, heading), html("tbody", {}, ...view.scores.map(row)));
  table.parentElement.scrollLeft = table.scrollWidth;
}

/** Keep `list` at one item for each of `moves`, touching only those that have changed. */
export function showMoves(list, view, moves) {
  const wasAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  while (list.children.length > moves.length) list.lastElementChild.remove();
  moves.forEach((move, index) => {
    write(list.children[index] ?? list.appendChild(html("li", {})), describeMove(view, move));
  });
  if (wasAtEnd) list.scrollTop = list.scrollHeight;
}

/** What each side still held when the last hand ended, and what the hand added to its score. */
export function showLeftovers(list, view) {
  const { tiles, points } = view.last_hand;
  const sides = view.scores.map((_, side) => side);
  if (view.places) sides.sort((one, other) => view.places[one] - view.places[other]);
  const row = (side) => {
    const held = tiles.filter((_, seat) => view.seats[seat].side === side).flat();
    return html(
      "li",
      {},
      view.places && html("span", { class: "place" }, String(view.places[side])),
      html("span", { class: "name" }, sideName(view, side)),
      html(
        "span",
        { class: "face-up" },
        ...held.map((tile) => tilePicture(tile, { upright: true })),
      ),
      html("span", { class: "points" }, points[side] ? `+${points[side]}` : "–"),
      view.places && html("span", { class: "total" }, String(view.scores[side])),
    );
  };
  list.replaceChildren(...sides.map(row));
}
