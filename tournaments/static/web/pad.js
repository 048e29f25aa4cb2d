// Sends the score pad's forms without leaving the page, so that a lost connection loses nothing.
// The server treats a repeat as the same request, so a form is simply sent until it is answered.

import { csrfToken, fetchWithin, retryDelay } from "../boneyard/api.js";
import { pageIn } from "../boneyard/refreshing.js";
import { show } from "./live.js";

const PATIENCE_MS = 8000;
const SETTLE_MS = 500;
const TYPED = "boneyard-pad";

const live = document.getElementById("live");
const refusals = document.getElementById("refusals");
const waiting = document.getElementById("pad-waiting");
let isSending = false;

const numbersIn = (form) => [...form.querySelectorAll("input[type=number]")];

/** What is typed outlives a reload. A form's id names its table and the pad's version. */
function remember(form) {
  const values = numbersIn(form).map((field) => field.value);
  try {
    localStorage.setItem(TYPED, JSON.stringify({ id: form.id, values }));
  } catch {
    // The browser keeps nothing for this site; the form itself still has it.
  }
}

function restore() {
  try {
    const { id, values } = JSON.parse(localStorage.getItem(TYPED));
    for (const [index, field] of numbersIn(document.getElementById(id)).entries()) {
      field.value = values[index];
    }
  } catch {
    // Nothing was kept, or its form has gone.
  }
}

async function answerTo(body) {
  const request = { method: "POST", body, headers: { "Boneyard-Refetch": "all" } };
  for (let failures = 0; ; failures++) {
    try {
      const response = await fetchWithin(PATIENCE_MS, location.pathname, request);
      if (response.status < 500 && response.status !== 429) return await pageIn(response);
    } catch {
      // No answer came.
    }
    waiting.hidden = false;
    await new Promise((resolve) => setTimeout(resolve, retryDelay(failures)));
  }
}

function setBusy(form, isBusy) {
  isSending = isBusy;
  form.setAttribute("aria-busy", isBusy);
  for (const field of numbersIn(form)) field.readOnly = isBusy;
  waiting.hidden = true;
}

/** Another button may now be where the last one was, under a finger that taps twice. */
function settle() {
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

async function send(form) {
  const pad = form.closest(".pad");
  setBusy(form, true);
  const body = new URLSearchParams(new FormData(form));
  body.set("csrfmiddlewaretoken", csrfToken()); // a card that the stream brought has none
  const page = await answerTo(body);
  setBusy(form, false);
  const fresh = page.getElementById("live");
  if (!fresh) return location.reload(); // signed out, say, which the page itself explains
  refusals.replaceChildren(...page.getElementById("refusals").children);
  show(fresh, pad);
  settle();
  const news =
    live.querySelector(".pad .stack [role=alert], .errorlist") ?? refusals.firstElementChild;
  news?.scrollIntoView({ block: "center" });
}

function onSubmit(event) {
  if (!event.target.closest(".pad")) return;
  event.preventDefault();
  event.stopPropagation();
  if (!isSending) send(event.target);
}

document.addEventListener("submit", onSubmit, { capture: true });
document.addEventListener("input", ({ target }) => target.closest(".pad") && remember(target.form));
restore();
