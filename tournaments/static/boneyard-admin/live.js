// Sends the page's forms without leaving it, and refreshes it when someone else changes something.
// The server draws every state; a form that is being filled in is left alone until it is sent.

import { morph } from "./morph.js";

const POLL_MS = 2000;
const HURRIED_POLL_MS = 300;
const PATIENCE_MS = 60000;

const sheet = document.getElementById("sheet");
const news = document.getElementById("news");
const refused = new WeakSet();
const sending = new WeakSet();
let questioned = null;
let turn = Promise.resolve();
let timer = null;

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

async function pageOf(response) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (new URL(response.url).pathname !== location.pathname) {
    throw new Error(gettext("You have been signed out. Sign in again in another tab, then try again."));
  }
  if (!response.ok || !page.getElementById("sheet")) {
    const reason = page.querySelector("main .lead, main p:not(.eyebrow)")?.textContent;
    throw new Error(reason || gettext("The server could not do that. Try again."));
  }
  return page;
}

function show(page, answered = null) {
  const focused = document.activeElement;
  morph(sheet, page.getElementById("sheet"), (each) => each !== answered && isBeingFilledIn(each));
  if (focused.isConnected && focused !== document.activeElement) focused.focus();
  document.dispatchEvent(new CustomEvent("refreshed"));
}

/** Resolves to whether the server did what was asked. */
export async function send(form, submitter) {
  if (sending.has(form)) return false;
  const body = new FormData(form, submitter);
  // Signing in again changes the token, and a form that was being filled in still has the old one.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
  if (token) body.set("csrfmiddlewaretoken", token[1]);
  const origin = form.closest("dialog") ? questioned : form;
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

function giveBack(form, body) {
  const typed = body.getAll("name");
  form.querySelectorAll("[list]").forEach((field, index) => (field.value ||= typed[index] ?? ""));
}

async function post(body, form) {
  const response = await fetch(location.href, {
    method: "POST",
    body: form.enctype === "multipart/form-data" ? body : new URLSearchParams(body),
    headers: { "X-In-Place": "true" },
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (response.status === 204) {
    location.assign(response.headers.get("Location"));
    return new Promise(() => {}); // nothing more is sent from a page that is being left
  }
  const page = await pageOf(response);
  const done = !("refused" in page.getElementById("sheet").dataset);
  const isQuick = "quick" in form.dataset;
  if (done || !hasFields(form)) refused.delete(form);
  else refused.add(form);
  if (done && (!isQuick || body.has("agreed"))) form.reset();
  if (!done && isQuick) giveBack(form, body);
  show(page, form);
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
  return inTurn(refresh).catch(() => {});
}

async function refresh() {
  const page = await pageOf(await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE_MS) }));
  const wouldBeLost = (form) => hasFields(form) && isBeingFilledIn(form) && !page.getElementById(form.id);
  if (![...sheet.querySelectorAll("form")].some(wouldBeLost)) return show(page);
  sheet.dataset.pulse = page.getElementById("sheet").dataset.pulse;
  tell(gettext("Someone else has moved things on. Send what you are typing, or reload the page."), "warning");
}

async function check() {
  const response = await fetch(sheet.dataset.pulseUrl, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.ok && (await response.text()) !== sheet.dataset.pulse) await refresh();
}

export function watch() {
  clearTimeout(timer);
  if (!sheet.dataset.pulseUrl || document.hidden) return;
  const again = () => inTurn(check).catch(() => {}).finally(watch);
  timer = setTimeout(again, "hurry" in sheet.dataset ? HURRIED_POLL_MS : POLL_MS);
}
