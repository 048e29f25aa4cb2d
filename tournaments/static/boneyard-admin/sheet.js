// Sends the page's forms without leaving it, and refreshes it when someone else changes something.
// The server draws every state; a form that is being filled in is left alone until it is sent.

import { csrfToken, fetchWithin } from "../boneyard/api.js";
import { pageIn, refreshLoop, showFresh } from "../boneyard/refreshing.js";

const POLL_MS = 2000;
const HURRIED_POLL_MS = 300;
const IDLE_POLL_MS = 10000;
const POLL_PATIENCE_MS = 10000;
const PATIENCE_MS = 60000;

const sheet = document.getElementById("sheet");
const news = document.getElementById("news");
const refused = new WeakSet();
const sending = new WeakSet();
const polling = refreshLoop({
  read: () => inTurn(check),
  delay,
  onRead,
});
let questioned = null;
let turn = Promise.resolve();

function delay(last) {
  if (last?.failures) return POLL_MS;
  if (!sheet.dataset.pulse) return IDLE_POLL_MS;
  return "hurry" in sheet.dataset ? HURRIED_POLL_MS : POLL_MS;
}

function onRead({ failures }) {
  document.getElementById("server-away").hidden = failures < 2;
  watch();
}

/** One request at a time, so that an older page never replaces a newer one. */
function inTurn(request) {
  turn = turn.then(request, request);
  return turn;
}

function hasFields(form) {
  return Boolean(form.querySelector("input:not([type=hidden]), select, textarea"));
}

function isBeingFilledIn(element) {
  if (!(element instanceof HTMLFormElement) || "fleeting" in element.dataset) return false;
  return refused.has(element) || [...element.elements].some(isChanged);
}

function isChanged(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (field.type === "select-one") {
    const usual = [...field.options].findIndex((option) => option.defaultSelected);
    return field.length > 0 && field.selectedIndex !== Math.max(0, usual);
  }
  return "defaultValue" in field && field.value !== field.defaultValue;
}

export function tell(sentence, kind = "error") {
  const notice = Object.assign(document.createElement("p"), { textContent: sentence });
  notice.className = `notice ${kind}`;
  for (const earlier of news.querySelectorAll(".notice")) earlier.remove();
  news.append(notice);
  return notice;
}

/** The page that was asked for. Throws the reason if the server sent another. */
async function expectedPage(response) {
  const page = await pageIn(response);
  if (new URL(response.url).pathname !== location.pathname) {
    throw new Error(gettext("You have been signed out. Sign in again in another tab, then try again."));
  }
  if (!response.ok || !page.getElementById("sheet")) {
    const reason = page.querySelector("main .lead, main p:not(.eyebrow)")?.textContent;
    throw new Error(reason || gettext("The server could not do that. Try again."));
  }
  return page;
}

/** Lets the server leave out the parts that have not changed: see admin/shown.py. */
function alreadyShown() {
  return sheet.dataset.shown ? { "Boneyard-Shown": sheet.dataset.shown } : {};
}

async function readPage(headers = {}) {
  return expectedPage(await fetchWithin(PATIENCE_MS, location.href, { headers }));
}

/** `page`, or the whole page if it leaves out something of which there is no true copy here. */
function madeWhole(page) {
  const isHere = ({ id, dataset }) => {
    const own = document.getElementById(id);
    return own && (own.dataset.version === dataset.version || isBeingFilledIn(own));
  };
  return [...page.querySelectorAll("[data-unchanged]")].every(isHere) ? page : readPage();
}

function show(page, answered = null) {
  const unchanged = new Set(Array.from(page.querySelectorAll("[data-unchanged]"), ({ id }) => id));
  const isKept = (element) =>
    unchanged.has(element.id) || (element !== answered && isBeingFilledIn(element));
  showFresh(sheet, page.getElementById("sheet"), isKept);
}

/** Resolves to whether the server did what was asked. */
export async function send(form, submitter) {
  if (sending.has(form)) return false;
  const body = bodyOf(form, submitter);
  // Nothing was questioned here if the button was pressed before this script had come.
  const origin = (form.closest("dialog") && questioned) || form;
  const isQuick = "quick" in form.dataset;
  if (isQuick) for (const field of form.querySelectorAll("[list]")) field.value = "";
  if (hasFields(form) && !isQuick) sending.add(form);
  form.closest("dialog")?.close();
  origin.setAttribute("aria-busy", "true");
  try {
    return await inTurn(() => post(body, origin));
  } catch (error) {
    const lost = gettext("The server did not answer. What you typed is kept, and it is safe to send again.");
    tell(error.name === "Error" ? error.message : lost);
    if (isQuick) giveBack(form, body);
    return false;
  } finally {
    sending.delete(form);
    origin.removeAttribute("aria-busy");
    watch();
  }
}

function bodyOf(form, submitter) {
  const body = new FormData(form); // Safari 15 ignores a submitter given here
  if (submitter?.name) body.append(submitter.name, submitter.value);
  // Signing in again changes the token, and a form that was being filled in still has the old one.
  const token = csrfToken();
  if (token) body.set("csrfmiddlewaretoken", token);
  return body;
}

function giveBack(form, body) {
  const typed = body.getAll("name");
  form.querySelectorAll("[list]").forEach((field, index) => (field.value ||= typed[index] ?? ""));
}

async function post(body, form) {
  const response = await fetchWithin(PATIENCE_MS, location.href, {
    method: "POST",
    body: form.enctype === "multipart/form-data" ? body : new URLSearchParams(body),
    headers: { "X-In-Place": "true", ...alreadyShown() },
  });
  if (response.status === 204) {
    location.assign(response.headers.get("Location"));
    return new Promise(() => {}); // nothing more is sent from a page that is being left
  }
  const page = await expectedPage(response);
  const done = !("refused" in page.getElementById("sheet").dataset);
  const isQuick = "quick" in form.dataset;
  if (done || !hasFields(form)) refused.delete(form);
  else refused.add(form);
  if (done && (!isQuick || body.has("agreed"))) form.reset();
  if (!done && isQuick) giveBack(form, body);
  show(await madeWhole(page), form);
  showNews(page.getElementById("news"), form);
  document.dispatchEvent(new CustomEvent("answered", { detail: { form, done } }));
  return done;
}

/** A question outlasts the answers to whatever was sent after it. */
function showNews(fresh, form) {
  const asks = Boolean(fresh.querySelector("dialog"));
  for (const old of news.querySelectorAll(asks ? ":scope > *" : ":scope > :not([open])")) old.remove();
  news.append(...fresh.children);
  if (asks) questioned = form;
}

/** Forget what was typed in a form, and show it as it is now. */
export function abandon(form) {
  refused.delete(form);
  form.reset();
  return inTurn(() => refresh({})).catch(() => {});
}

async function refresh(headers) {
  const page = await madeWhole(await readPage(headers));
  const wouldBeLost = (form) => hasFields(form) && isBeingFilledIn(form) && !page.getElementById(form.id);
  if (![...sheet.querySelectorAll("form")].some(wouldBeLost)) return show(page);
  sheet.dataset.pulse = page.getElementById("sheet").dataset.pulse;
  tell(gettext("Someone else has moved things on. Send what you are typing, or reload the page."), "warning");
}

async function check() {
  const response = await fetchWithin(POLL_PATIENCE_MS, sheet.dataset.pulseUrl);
  document.getElementById("signed-out").hidden = !response.redirected;
  if (response.status >= 500) throw new Error(response.statusText);
  if (!response.ok || response.redirected) return;
  if ((await response.text()) !== (sheet.dataset.pulse ?? "")) await refresh(alreadyShown());
}

export function watch() {
  if (sheet.dataset.pulseUrl) polling.askAfresh();
}
