// Questions about a view of a match.

export function isOver({ status }) {
  return status === "finished" || status === "void";
}

/** Whether the reader has a seat, and has not left it. */
export function isPlaying({ you, seats }) {
  return Boolean(you) && !seats[you.seat].left;
}

export function isMyTurn(view) {
  return view.status === "playing" && isPlaying(view) && view.turn === view.you.seat;
}

/** The reader's legal moves. */
export function myMoves(view) {
  return isPlaying(view) ? view.you.legal_moves : [];
}

export function mayCall(view) {
  return myMoves(view).some(({ action }) => action === "muggins");
}

/**
 * One of `ends` for each real choice among them. In a tree, ends that show the same number are as
 * good as each other, so the shortest arm stands for them all.
 */
export function distinctEnds({ layout_kind, line, ends: shown }, ends) {
  if (layout_kind !== "tree") return ends;
  const length = (end) => end.length + line[end].length;
  const sorted = [...ends].sort(
    (one, other) => shown[one] - shown[other] || length(one) - length(other),
  );
  return sorted.filter((end, at) => shown[end] !== shown[sorted[at - 1]]);
}

/** "draw" or "pass" if that is all that the reader can do with their turn. */
export function forcedAction(view) {
  return myMoves(view).find(({ action }) => action === "draw" || action === "pass")?.action;
}

/** This hand's moves, with the tile named in each of the reader's own draws. */
export function withOwnDraws({ history, you }) {
  const drawn = [...(you?.drawn ?? [])];
  const isOwnDraw = (move) => move.action === "draw" && move.seat === you?.seat;
  return history.map((move) => (isOwnDraw(move) ? { ...move, tile: drawn.shift() } : move));
}

/** The view with each name as it is shown, which tells namesakes apart. */
export function withShownNames(view) {
  return { ...view, seats: view.seats.map((seat) => ({ ...seat, name: seat.display_name })) };
}

/** The view with nothing to do, for when the match has already moved on from it. */
export function withoutMoves(view) {
  return { ...view, you: view.you && { ...view.you, legal_moves: [] } };
}

/** The `seq` at which the last hand ended. A notice since then makes this a little too high. */
export function endOfLastHand(view) {
  if (isOver(view)) return view.seq - 1;
  return view.turn === null ? view.seq : view.seq - view.history.length - 1;
}

/** The table as the last hand left it, with nothing of the next. */
export function asLastHandEnded(view) {
  const { hand, line, spinner, counted_ends, tiles, last_move: move } = view.last_hand;
  const total = (side) => view.score_sheet.reduce((sum, points) => sum + points[side], 0);
  return {
    ...view,
    ...{ hand, line, spinner, counted_ends },
    ...{ ends: {}, open_ends: [], markers: [], open_double: null, turn: null, call: null },
    seq: isOver(view) ? view.seq : endOfLastHand(view),
    scores: view.scores.map((_, side) => total(side)),
    seats: view.seats.map((seat, at) => ({ ...seat, tile_count: tiles[at].length, domino: false })),
    history: move ? [move] : [],
    you: view.you && { ...view.you, tiles: [], drawn: [], legal_moves: [] },
  };
}
