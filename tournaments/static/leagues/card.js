// The card that a captain fills in. Every keystroke is kept on the phone until the server has it.

import { asSent, boardsOf, dress, gapIn, isPastTarget, namedTwice, winnerOf } from "./boards.js";
import { deliver, forgetTyped, keep, keepPage, kept } from "./kept-cards.js";

const SLOW_MS = 2000;

const form = document.getElementById("card");
const sending = document.getElementById("sending");
const boards = boardsOf(form);
const fields = [...form.elements].filter((field) => field.name);
const { pairing, basis } = form.dataset;

function keepTyped(queued = null) {
  const values = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
  try {
    keep(pairing, { values, basis, queued });
  } catch {
    document.getElementById("kept").hidden = true;
    document.getElementById("not-kept").hidden = false;
  }
}

/** A card that has come in meanwhile shows wherever nothing was typed. */
function restore(earlier) {
  const isOvertaken = earlier.basis !== basis && Boolean(basis);
  for (const field of fields) {
    const typed = earlier.values[field.name];
    if (typed || (typed === "" && !isOvertaken)) field.value = typed;
  }
  if (!isOvertaken) return;
  tell("warning", gettext("A card has come in since you began. What you typed is shown over it."));
}

function redraw() {
  boards.forEach(dress);
  const won = [0, 1].map((side) => boards.filter((board) => winnerOf(board) === side).length);
  document.getElementById("running").textContent = won.join("–");
}

function tell(kind, sentence) {
  sending.className = `notice ${kind}`;
  sending.textContent = sentence;
  sending.hidden = !sentence;
}

function mark(board, sentence) {
  const fault = board.querySelector(".errorlist");
  fault.textContent = sentence;
  fault.hidden = !sentence;
  if (sentence) board.scrollIntoView({ block: "center" });
}

/** Point at the first thing that would be refused. */
function showsFault() {
  const unfinished = boards.find(gapIn);
  const twice = namedTwice(boards);
  if (unfinished) mark(unfinished, gapIn(unfinished));
  else if (twice) mark(twice.board, interpolate(gettext("%(name)s is named twice."), twice, true));
  return Boolean(unfinished || twice);
}

function isMeant() {
  const odd = boards.find(isPastTarget)?.dataset;
  const question = gettext("Board %(board)s has a score above %(target)s. Send it all the same?");
  return !odd || confirm(interpolate(question, odd, true));
}

function lock(isLocked) {
  for (const element of form.elements) element.disabled = isLocked;
}

async function send(body) {
  keepTyped(body);
  lock(true);
  tell("", gettext("Sending…"));
  const waiting = gettext(
    "No signal. The card is kept, and is sent as soon as this page is open with one.",
  );
  const timer = setTimeout(() => tell("warning", waiting), SLOW_MS);
  try {
    await deliver(pairing, body);
    location.replace(form.dataset.then);
  } catch (refusal) {
    lock(false);
    tell("error", refusal.message);
    const board = boards[refusal.problem?.board - 1];
    if (board) mark(board, refusal.message);
  } finally {
    clearTimeout(timer);
  }
}

form.addEventListener("input", ({ target }) => {
  keepTyped();
  redraw();
  tell("", "");
  const board = target.closest(".board");
  if (board) mark(board, "");
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  for (const board of boards) mark(board, "");
  if (showsFault() || !isMeant()) return;
  const { supersedes } = form.dataset;
  const correction = supersedes && { supersedes: +supersedes, reason: form.elements.reason.value };
  send({ boards: boards.map(asSent), ...correction });
});

// The keypad's "Go" means the next box here, since a card is sent only once the evening is over.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !fields.includes(event.target)) return;
  event.preventDefault();
  const later = fields.slice(fields.indexOf(event.target) + 1);
  later.find((field) => field.offsetParent)?.focus();
});

document.getElementById("start-again").addEventListener("click", () => {
  if (!confirm(gettext("Forget what you have typed on this card?"))) return;
  forgetTyped(pairing);
  form.reset();
  tell("", "");
  redraw();
});

window.addEventListener("load", async () => {
  form.toggleAttribute("data-opens-offline", await keepPage(pairing, form.dataset.worker));
});

const earlier = kept(pairing);
if (earlier) restore(earlier);
redraw();
if (earlier?.queued) send(earlier.queued);
