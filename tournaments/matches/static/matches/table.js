// The table page: it shows each view as it comes, and pauses over a hand that has just ended.

import { Board } from "./board.js";
import { Clock } from "./clock.js";
import { Controls } from "./controls.js";
import { embedded, html, write } from "./elements.js";
import { Link, isOver } from "./link.js";
import { showLeftovers, showMoves, showSheet } from "./scoresheet.js";
import { showSeats } from "./seats.js";
import * as words from "./words.js";

const INTERLUDE_MS = 7000;
const COMPLAINT_MS = 6000;
const TITLE = document.title;

const byId = (id) => document.getElementById(id);
const felt = byId("felt");
const link = new Link(embedded("view"), {
  view: receive,
  state: showConnection,
  refusal: complain,
});
const board = new Board(byId("board"), (end) => controls.chooseEnd(end));
const controls = new Controls(board, (move) => link.send(move));
const clock = new Clock(byId("clock"), felt.dataset.now, warnOfTime);

let view = null;
let interlude = null; // when the last hand came on show, and the timer that clears it away
let complaintTimer = null;

function receive(next, previous) {
  view = next;
  clock.set(view.deadline);
  if (previous && view.hand > previous.hand) holdLastHand(Date.now());
  else if (interlude) holdLastHand(interlude.since);
  if (previous) tell(previous);
  draw();
}

/** The next hand is already dealt and its clock runs, so a look at the last never costs much of it. */
function holdLastHand(since) {
  const wait = Math.min(
    since + INTERLUDE_MS - Date.now(),
    isMyTurn(view) ? clock.timeLeft / 4 : Infinity,
  );
  clearTimeout(interlude?.timer);
  interlude = { since, timer: setTimeout(goOn, wait) };
}

function goOn() {
  clearTimeout(interlude?.timer);
  interlude = null;
  draw();
}

function isMyTurn({ status, turn, you }) {
  return status === "playing" && turn === you?.seat;
}

function draw() {
  const looksBack = Boolean(view.last_hand) && (interlude !== null || isOver(view));
  const position = looksBack ? asLastHandEnded() : view;
  const newest = position.history.at(-1);
  const from = controls.placeOf(newest?.tile) ?? byId("seats").children[newest?.seat];
  const start = from?.getBoundingClientRect();
  felt.dataset.seq = view.seq;
  felt.dataset.status = view.status;
  document.title = isMyTurn(view) ? `${gettext("Your turn")} · ${TITLE}` : TITLE;
  showSeats(byId("seats"), position);
  drawNotices();
  drawOutcome(looksBack);
  controls.show(view);
  drawPanel();
  // Last, as it fits itself to the room that the rest has left.
  board.show(position, start);
}

function asLastHandEnded() {
  const { line, spinner, tiles, last_move: move } = view.last_hand;
  const seats = view.seats.map((seat, number) => ({
    ...seat,
    tile_count: tiles[number].length,
    domino: false,
  }));
  const bare = { ends: {}, markers: [], open_double: null, turn: null };
  return { ...view, ...bare, line, spinner, seats, history: move ? [move] : [] };
}

function drawNotices() {
  const notices = words.describeNotices(view);
  const list = byId("notices");
  if (list.textContent !== notices.join(""))
    list.replaceChildren(...notices.map((text) => html("li", {}, text)));
}

function drawOutcome(shown) {
  const [outcome, over] = [byId("outcome"), isOver(view)];
  const hadFocus = byId("controls").contains(document.activeElement);
  byId("controls").hidden = shown;
  outcome.hidden = !shown;
  if (!shown) return;
  byId("go-on").hidden = over;
  byId("afterwards").hidden = !over;
  write(byId("verdict"), over ? words.describeResult(view) : words.describeHandEnd(view));
  write(byId("verdict-detail"), over ? words.describeHandEnd(view) : "");
  showLeftovers(byId("leftovers"), view);
  // Not on the button, where a second press meant for the last tile would sweep the hand away.
  if (hadFocus) outcome.focus({ preventScroll: true });
}

function drawPanel() {
  const stock = words.fill(gettext("Boneyard: %(count)s"), { count: view.boneyard_count });
  write(
    byId("hand-number"),
    words.describeHandNumber(interlude ? { ...view, hand: view.last_hand.hand } : view),
  );
  write(byId("stock"), isOver(view) || interlude || view.rules.draw === false ? "" : stock);
  write(byId("commitment"), view.commitment ?? view.last_hand?.commitment ?? "");
  showSheet(byId("sheet"), view);
  showMoves(byId("moves"), view, withOwnDraws());
  byId("moves").parentElement.hidden = isOver(view);
  byId("resign").hidden = !view.you || isOver(view) || Boolean(view.seats[view.you.seat].left);
  byId("last-hand").hidden = !view.last_hand || isOver(view);
  if (!view.last_hand) return;
  write(byId("last-verdict"), words.describeHandEnd(view));
  showLeftovers(byId("last-leftovers"), view);
}

/** This hand's moves, with the tile named in each of the reader's own draws. */
function withOwnDraws() {
  const drawn = [...(view.you?.drawn ?? [])];
  const isOwnDraw = (move) => move.action === "draw" && move.seat === view.you?.seat;
  return view.history.map((move) => (isOwnDraw(move) ? { ...move, tile: drawn.shift() } : move));
}

/** Say what has happened since `previous`, for a screen reader, and nudge a player whose turn it is. */
function tell(previous) {
  if (view.seq === previous.seq) return;
  const handEnded = view.score_sheet.length > previous.score_sheet.length;
  const moves = withOwnDraws().slice(handEnded ? 0 : previous.history.length);
  const news = moves.map((move) => words.describeMove(view, move));
  if (handEnded) news.unshift(words.describeHandEnd(view));
  if (isMyTurn(view)) news.push(words.describeEnds(view));
  say([...news, words.describeTurn(view)].join(" "));
  if (isMyTurn(view) && !isMyTurn(previous) && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(40);
}

function say(sentences) {
  const news = byId("news");
  news.append(html("p", {}, sentences));
  if (news.children.length > 5) news.firstElementChild.remove();
}

function warnOfTime(count) {
  const sentence = ngettext("%(count)s second left.", "%(count)s seconds left.", count);
  if (isMyTurn(view)) say(words.fill(sentence, { count }));
}

function showConnection(state) {
  const sentences = {
    live: "",
    lost: gettext("The connection is lost. Trying again…"),
    refused: gettext("You are no longer signed in for this match. Scan a new card to come back."),
  };
  felt.dataset.connection = state;
  write(byId("connection"), sentences[state]);
}

function complain(sentence) {
  clearTimeout(complaintTimer);
  write(byId("complaint"), sentence);
  complaintTimer = setTimeout(() => write(byId("complaint"), ""), COMPLAINT_MS);
}

byId("go-on").addEventListener("click", goOn);
byId("resign").addEventListener("click", () => byId("resigning").showModal());
byId("resign-now").addEventListener("click", () => link.send({ action: "resign" }));
link.open();
