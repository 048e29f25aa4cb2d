// Reads the boards of the card's form. The server has the last word on all of it.

const ABSENT = "absent";

const all = (within, selector) => [...within.querySelectorAll(selector)];
const sidesOf = (board) => all(board, ".board-side");
const isAbsent = (side) => side.querySelector("select").value === ABSENT;
const isNumber = (text) => /^\d+$/.test(text);

export const boardsOf = (form) => all(form, ".board");

function playersOf(side) {
  if (isAbsent(side)) return [];
  return all(side, "select").flatMap(({ value }) => (value ? [value] : []));
}

/** The two boxes of each match that has been begun, as text. */
function typedMatches(board) {
  const [home, away] = sidesOf(board).map((side) => all(side, "input"));
  const matches = home.map((box, index) => [box.value.trim(), away[index].value.trim()]);
  return matches.filter((match) => match.some(Boolean));
}

/** The board as the API takes it. */
export function asSent(board) {
  const sides = sidesOf(board);
  const line = { players: sides.map(playersOf), absent: sides.map(isAbsent) };
  if (line.absent.some(Boolean)) return line;
  const matches = typedMatches(board).map((match) => match.map(Number));
  return board.dataset.bestOf > 1 ? { ...line, matches } : { ...line, scores: matches[0] };
}

/** The side that takes the board as it stands, or -1. */
export function winnerOf(board) {
  const absent = sidesOf(board).map(isAbsent);
  if (absent.some(Boolean)) return absent.indexOf(false);
  const way = "lowWins" in board.dataset ? -1 : 1;
  const played = typedMatches(board).filter((match) => match.every(isNumber));
  const won = [1, -1].map((sign) => played.filter(([a, b]) => Math.sign(a - b) * way === sign));
  return won.findIndex((own) => own.length > board.dataset.bestOf / 2);
}

/** What is still to fill in, so that a card is never queued only to be refused an hour later. */
export function gapIn(board) {
  const present = sidesOf(board).filter((side) => !isAbsent(side));
  if (present.some((side) => playersOf(side).length < all(side, "select").length)) {
    return gettext("Choose who played, or “Absent”.");
  }
  if (present.length < 2) return "";
  const matches = typedMatches(board);
  if (!matches.length || !matches.flat().every(isNumber)) {
    return gettext("Give both scores, as whole numbers.");
  }
  const isShort = board.dataset.bestOf > 1 && winnerOf(board) < 0;
  return isShort ? gettext("Nobody has won enough matches yet.") : "";
}

/** Whether a score has passed a target that has to be hit exactly. */
export function isPastTarget(board) {
  if (!("exact" in board.dataset) || sidesOf(board).some(isAbsent)) return false;
  return typedMatches(board).some((match) => Math.max(...match) > board.dataset.target);
}

/** A name that is already down for a board of the same kind, with the later of its two boards. */
export function namedTwice(boards) {
  const seen = new Set();
  for (const board of boards) {
    for (const side of sidesOf(board).filter((each) => !isAbsent(each))) {
      for (const select of all(side, "select").filter(({ value }) => value)) {
        const key = `${board.dataset.item} ${select.value}`;
        if (seen.has(key)) return { board, name: select.selectedOptions[0].textContent };
        seen.add(key);
      }
    }
  }
  return null;
}

/** Mark the winner, and put away the boxes that an absence leaves no use for. */
export function dress(board) {
  const sides = sidesOf(board);
  const winner = winnerOf(board);
  sides.forEach((side, index) => {
    side.classList.toggle("won", index === winner);
    side.querySelector(".boxes").hidden = sides.some(isAbsent);
    for (const partner of all(side, "select").slice(1)) partner.hidden = isAbsent(side);
  });
}
