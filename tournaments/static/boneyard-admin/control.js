// The round-control page: scores by keyboard alone, swaps in two clicks, and the clock.

import { abandon, tell } from "./sheet.js";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const on = (type, listener) => document.addEventListener(type, listener);
const jump = () => document.getElementById("jump");
const rowsAt = (number) => all(".score-row").filter((row) => row.dataset.table === number);
const scoresOf = (row) => all("input[name=score]", row);

// Only on request does the cursor walk the tables, or a table's number could be taken for a score.
let goesInOrder = false;
// Set while what is typed after a table's number has no row to go to. See `strayFrom`.
let stray = null;

function focus(field) {
  field?.focus();
  field?.select();
}

/** The rows that still take scores, from the one after `row` and round again. */
function openRowsAfter(row) {
  const rows = all(".score-row");
  const start = rows.indexOf(row) + 1;
  const inOrder = [...rows.slice(start), ...rows.slice(0, start)];
  return inOrder.filter((each) => each !== row && !each.ariaBusy && scoresOf(each).length);
}

/** Returns whether the table is on this page and takes scores. */
function goToTable(number) {
  const [first] = rowsAt(number).flatMap(scoresOf);
  focus(first);
  return Boolean(first);
}

function warn(sentence, values) {
  tell(interpolate(sentence, values, true), "warning");
}

/**
 * The number names no row that takes scores, but a typist who is looking at the sheet goes on.
 * A finished table's scores are taken in and compared. After any other number nothing says how
 * many will follow, so all are ignored until Esc. Either way no score is read as a table.
 */
function strayFrom(table) {
  const row = rowsAt(table).findLast((each) => each.dataset.outcome);
  stray = { table, outcome: row?.dataset.outcome, sides: row && all(".side", row).length, typed: [] };
  if (row) warn(gettext("Table %(table)s already has %(outcome)s. Type its scores to check them, or press Esc."), stray);
  else warn(gettext("Table %(table)s is not waiting for scores on this page. Press Esc to go on."), stray);
}

function followStray(text) {
  if (text) stray.typed.push(text);
  if (!stray.outcome) return strayFrom(stray.table);
  if (stray.typed.length < stray.sides) return;
  const sheet = { ...stray, scores: stray.typed.join("–") };
  stray = null;
  if (sheet.scores === sheet.outcome) warn(gettext("Table %(table)s was entered already, with the same scores."), sheet);
  else warn(gettext("Table %(table)s has %(outcome)s, and you typed %(scores)s. If yours is right, choose Change."), sheet);
}

function endStray() {
  if (stray) document.querySelector("#news > .warning")?.remove();
  stray = null;
}

function followNumber(field) {
  const number = field.value.trim();
  field.value = "";
  if (stray) return followStray(number);
  goesInOrder = number === "";
  if (goesInOrder) return focus(all(".refused [name=score]")[0] ?? all("[name=score]")[0]);
  if (!goToTable(number)) strayFrom(number);
}

/** The button, for a phone's number pad. Whoever taps it is looking, so nothing strays. */
function tapGo() {
  const table = jump().value.trim();
  endStray();
  goesInOrder = true;
  jump().value = "";
  if (!table) focus(all("[name=score]")[0]);
  else if (!goToTable(table)) warn(gettext("Table %(table)s is not waiting for scores on this page."), { table });
}

// The focus moves on without waiting for the answer, so that no keystroke is lost.
function followScore(field) {
  const row = field.form;
  const scores = scoresOf(row);
  const next = scores[scores.indexOf(field) + 1];
  const isEmpty = !field.value.trim();
  const endsSeries = isEmpty && "mayEnd" in field.dataset;
  if (!endsSeries && (next || isEmpty)) return focus(next);
  row.querySelector("[value^=score]").click();
  const [nextRow] = openRowsAfter(row);
  if (nextRow) focus(goesInOrder ? scoresOf(nextRow)[0] : jump());
}

on("keydown", (event) => {
  const { key, target } = event;
  if (key === "Enter" && (target === jump() || target.name === "score")) {
    event.preventDefault();
    if (!event.repeat) (target === jump() ? followNumber : followScore)(target);
  } else if (key === "Escape" && target.name === "score") {
    abandon(target.form);
    focus(jump());
  } else if (key === "Escape" && target === jump()) {
    target.value = "";
    endStray();
  }
});

// A question never takes the focus back: a typist who is looking at the next sheet would write
// its figures into this table.
on("answered", ({ detail: { form, done } }) => {
  if (done || !form.matches(".score-row") || document.activeElement.form === form) return;
  warn(gettext("Table %(table)s is not saved yet. Look at it again."), form.dataset);
});

on("pointerdown", ({ target, pointerType }) => {
  if (!target.closest("#in-play")) return;
  endStray();
  goesInOrder = pointerType !== "mouse"; // a phone shows no hint about numbers
});

on("click", (event) => {
  if (event.target.id === "go") tapGo();
  const chip = event.target.closest("#missing [data-table]");
  if (chip && goToTable(chip.dataset.table)) event.preventDefault();
});

on("change", ({ target: { form, name } }) => {
  if (name === "entry" && all(":checked", form).length === 2) form.querySelector("[data-swap]").click();
});

on("answered", ({ detail: { form } }) => form.matches(".draft") && form.reset());

on("submit", ({ target: form }) => {
  if (form.id === "arrive") form.querySelector("[list]").focus();
});

// The server says how long is left, so this device's clock may be wrong.
function windClock() {
  for (const { dataset } of all(".countdown[data-seconds]")) {
    dataset.ends = Date.now() + dataset.seconds * 1000;
    delete dataset.seconds; // a row that is not drawn again keeps its time
  }
  tick();
}

function tick() {
  for (const face of all(".countdown")) {
    const left = Math.max(0, Math.round((face.dataset.ends - Date.now()) / 1000));
    face.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

function standReady() {
  const isIdle = document.activeElement === document.body;
  if (isIdle && matchMedia("(pointer: fine)").matches) jump()?.focus({ preventScroll: true });
}

on("refreshed", windClock);
on("refreshed", standReady);
setInterval(tick, 250);
windClock();
standReady();
