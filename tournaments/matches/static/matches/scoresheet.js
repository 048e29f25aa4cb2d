// The written side of a match: the score sheet and the list of moves.

import { html, write } from "./elements.js";
import { describeMove, figure, sideName } from "./words.js";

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
      ...view.score_sheet.map((points) => cell("td", figure(points[side]))),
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
    write(list.children[index] ?? list.appendChild(html("li", {})), describeMove(view, move, moves[index - 1]));
  });
  if (wasAtEnd) list.scrollTop = list.scrollHeight;
}
