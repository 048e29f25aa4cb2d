// The round-control page: scores by keyboard alone, swaps in two clicks, and the clock.

import { abandon, tell } from "./sheet.js";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const on = (type, listener) => document.addEventListener(type, listener);
const jump = () => document.getElementById("jump");
const scoresOf = (row) => all("input[name=score]", row);

let cameByNumber = false;
let clock = null;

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
  const row = all(".score-row").find((each) => each.dataset.table === number);
  const [first] = row ? scoresOf(row) : [];
  focus(first);
  return Boolean(first);
}

function followNumber(field) {
  const number = field.value.trim();
  cameByNumber = number !== "";
  field.value = "";
  if (!cameByNumber) return focus(all(".refused [name=score]")[0] ?? all("[name=score]")[0]);
  if (goToTable(number)) return;
  const sentence = gettext("Table %(table)s is not waiting for scores on this page.");
  tell(interpolate(sentence, { table: number }, true), "warning");
}

// The focus moves on without waiting for the answer, so that no keystroke is lost.
function followScore(field) {
  const row = field.form;
  const scores = scoresOf(row);
  const next = scores[scores.indexOf(field) + 1];
  if (next || !field.value.trim()) return focus(next);
  row.querySelector("[value^=score]").click();
  const [nextRow] = openRowsAfter(row);
  if (nextRow) focus(cameByNumber ? jump() : scoresOf(nextRow)[0]);
}

on("keydown", (event) => {
  const { key, target } = event;
  if (key === "Enter" && (target === jump() || target.name === "score")) {
    event.preventDefault();
    if (!event.repeat) (target === jump() ? followNumber : followScore)(target);
  } else if (key === "Escape" && target.name === "score") {
    abandon(target.form);
    focus(jump());
  }
});

// A question never takes the focus back: a typist who is looking at the next sheet would write
// its figures into this table.
on("answered", ({ detail: { form, done } }) => {
  if (done || !form.matches(".score-row") || document.activeElement.form === form) return;
  const sentence = gettext("Table %(table)s is not saved yet. Look at it again.");
  tell(interpolate(sentence, form.dataset, true), "warning");
});

on("click", (event) => {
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
  const face = document.querySelector(".countdown");
  clock = face && { face, ends: Date.now() + face.dataset.seconds * 1000 };
  tick();
}

function tick() {
  if (!clock) return;
  const left = Math.max(0, Math.round((clock.ends - Date.now()) / 1000));
  clock.face.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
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
