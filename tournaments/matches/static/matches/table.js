// The table page: it hears each view as it comes, and draws the one that the pacer has reached.

import { Attention } from "./attention.js";
import { Board } from "./board.js";
import { Clock } from "./clock.js";
import { Controls } from "./controls.js";
import { embedded, html, write } from "./elements.js";
import { guard } from "./guard.js";
import { Link } from "./link.js";
import { showLeftovers, showOutcome } from "./outcome.js";
import { Pacer } from "./pacer.js";
import { showPegs } from "./pegs.js";
import { describeFeats, describeReckoning } from "./points.js";
import { describeTimeouts, describeTurn } from "./reasons.js";
import { watchForRematch } from "./rematch.js";
import { showMoves, showSheet } from "./scoresheet.js";
import { showSeats } from "./seats.js";
import { isMyTurn, isOver, isPlaying, withOwnDraws, withShownNames } from "./views.js";
import * as words from "./words.js";

const COMPLAINT_MS = 6000;

const byId = (id) => document.getElementById(id);
const felt = byId("felt");
const constants = embedded("constants");
const link = new Link(embedded("view"), {
  view: receive,
  state: showConnection,
  refusal: complain,
});
const pacer = new Pacer(embedded("view"), {
  show: draw,
  timeLeft: () => clock.timeLeft,
  fetchView: (seq) => link.viewAt(seq),
});
const board = new Board(byId("board"), (end) => controls.chooseEnd(end));
const controls = new Controls(board, send, explain);
const clock = new Clock(byId("clock"), felt.dataset.now, warnOfTime);
const attention = new Attention();

let drawn = null;
let complaintTimer = null;
let isExplaining = false;

function receive(view, isLatest) {
  if (isLatest) {
    felt.dataset.seq = view.seq;
    clock.set(view.deadline);
    attention.keepAwake(!isOver(view));
  }
  pacer.take(view);
  callReader();
}

function send(move) {
  complain("");
  pacer.release();
  return link.send(move);
}

/** On a phone the button is below the table, and the answer appears on it. */
function resign() {
  scrollTo(0, 0);
  send({ action: "resign" });
}

/** A reader who is looking is called once the table has reached their turn. */
function callReader() {
  const hasCaughtUp = pacer.position.seq === pacer.latest.seq;
  attention.call(isMyTurn(pacer.latest) && (hasCaughtUp || document.hidden));
}

function forShow(view) {
  return { ...withShownNames(view), rules: { ...view.rules, ...constants } };
}

function draw() {
  const view = forShow(pacer.position);
  const newest = view.history.at(-1);
  const from = controls.placeOf(newest?.tile) ?? byId("seats").children[newest?.seat];
  const start = from?.getBoundingClientRect();
  felt.dataset.status = view.status;
  felt.dataset.shown = view.seq;
  if (isExplaining) complain("");
  showSeats(byId("seats"), view);
  showPegs(byId("pegs"), view);
  drawNotices(view);
  drawCommentary(view);
  drawOutcome(pacer.result && forShow(pacer.result));
  controls.show(view);
  drawFacts(view);
  drawPanel(view);
  // Last, as it fits itself to the room that the rest has left.
  board.show(view, start);
  if (drawn && view.seq !== drawn.seq) tell(view, drawn);
  drawn = view;
  callReader();
}

function drawNotices(view) {
  const notices = [
    ...words.describeNotices(view),
    describeTimeouts(pacer.latest, Number(felt.dataset.mostTimeouts)),
    words.describeRecentCall(view),
  ].filter(Boolean);
  const list = byId("notices");
  if (list.textContent !== notices.join(""))
    list.replaceChildren(...notices.map((text) => html("li", {}, text)));
}

function drawCommentary(view) {
  const [move, before] = withOwnDraws(view).reverse();
  const isNews = move && move.action !== "muggins"; // a call has a notice of its own
  const said = isNews ? words.describeMove(view, move, before) : "";
  write(byId("count"), describeReckoning(view));
  write(byId("said"), view.call && move.by !== "timeout" ? words.describeCall(view) : said);
}

function drawOutcome(result) {
  const outcome = byId("outcome");
  const hadFocus = byId("controls").contains(document.activeElement);
  byId("controls").hidden = Boolean(result);
  outcome.hidden = !result;
  felt.classList.toggle("ended", Boolean(result));
  if (!result) return;
  byId("go-on").hidden = isOver(result);
  byId("afterwards").hidden = !isOver(result);
  if (isOver(result)) watchForRematch(result.id);
  showOutcome(result);
  // Not on the button, where a second press meant for the last tile would sweep the hand away.
  if (hadFocus) outcome.focus({ preventScroll: true });
}

function drawFacts(view) {
  write(byId("hand-number"), words.describeHandNumber(view));
  write(byId("stock"), view.turn === null ? "" : words.describeStock(view));
}

function drawPanel(view) {
  write(byId("commitment"), view.commitment ?? view.last_hand?.commitment ?? "");
  showSheet(byId("sheet"), view);
  byId("moves").parentElement.hidden = isOver(view) || view.turn === null;
  byId("preferences").hidden = byId("resign").hidden = !isPlaying(view) || isOver(view);
  byId("last-hand").hidden = !view.last_hand || isOver(view);
  // After the cards beside it, which set how much of the list is in sight.
  showMoves(byId("moves"), view, view.turn === null ? [] : withOwnDraws(view));
  if (!view.last_hand) return;
  write(byId("last-verdict"), words.describeHandEnd(view));
  showLeftovers(byId("last-leftovers"), view);
}

/** Say what has happened since `previous`, for a screen reader. */
function tell(view, previous) {
  const hasEnded = view.turn === null;
  const known = view.hand === previous.hand && !hasEnded ? previous.history.length : 0;
  const news = withOwnDraws(view)
    .map((move, at, moves) => words.describeMove(view, move, moves[at - 1]))
    .slice(known);
  if (hasEnded && view.last_hand) news.push(words.describeHandEnd(view), describeFeats(view));
  if (isMyTurn(view)) news.push(words.describeEnds(view));
  say([...news, describeTurn(view)].join(" "));
}

function say(sentences) {
  const news = byId("news");
  news.append(html("p", {}, sentences));
  if (news.children.length > 5) news.firstElementChild.remove();
}

function warnOfTime(count) {
  const sentence = ngettext("%(count)s second left.", "%(count)s seconds left.", count);
  if (isMyTurn(pacer.latest)) say(words.fill(sentence, { count }));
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
  isExplaining = false;
  write(byId("complaint"), sentence);
  complaintTimer = setTimeout(() => write(byId("complaint"), ""), COMPLAINT_MS);
}

/** A complaint about the position on show, which goes when that does. */
function explain(sentence) {
  complain(sentence);
  isExplaining = true;
}

byId("go-on").addEventListener("click", () => pacer.goOn());
byId("resign").addEventListener("click", () => byId("resigning").showModal());
byId("resign-now").addEventListener("click", resign);
document.addEventListener("visibilitychange", callReader);
guard(document.querySelector(".room"));
draw();
link.open();
