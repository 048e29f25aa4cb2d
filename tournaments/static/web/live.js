// Keeps #live up to date. A stream says that something changed, and the page is read again.
// A player's own stream brings their card with it, which spares a whole hall from asking at once.

import { fetchWithin, retryDelay } from "../boneyard/api.js";
import { pageIn, refreshLoop, showFresh } from "../boneyard/refreshing.js";
import { follow } from "../boneyard/stream.js";
import { isSending } from "./forms.js";

// A slow answer means a busy server, so a page rests this many times as long as it waited.
const REST_PER_WAIT = 10;
const LONGEST_REST_MS = 30000;
const PATIENCE_MS = 20000;

const live = document.getElementById("live");
const warning = document.getElementById("connection");
const following = { path: "", stop() {} };
const catchUp = refreshLoop({ read, delay, onRead }).ask;
let pollTimer = null;
let lastHeard = null;

/** The rest that is still due, and a random while more, so that a hall's phones do not ask as one. */
function delay(last) {
  const restLeft = last ? last.ended + restAfter(last) - performance.now() : 0;
  return Math.max(restLeft, 0) + Math.random() * live.dataset.pace * 500;
}

function restAfter({ began, ended, failures }) {
  const earned = Math.min((ended - began) * REST_PER_WAIT, LONGEST_REST_MS);
  return Math.max(live.dataset.pace * 750, earned, failures ? retryDelay(failures) : 0);
}

async function read() {
  const headers = { "Boneyard-Refetch": "all" };
  const response = await fetchWithin(PATIENCE_MS, location.href, { headers });
  if (!response.ok && response.status !== 404) throw new Error(response.statusText);
  const fresh = (await pageIn(response)).getElementById("live");
  if (isSending()) throw new Error("A form is on its way.");
  if (fresh) show(fresh);
  else location.replace(location.pathname + location.search); // it is no longer ours to see
}

function onRead({ failures }) {
  warning.hidden = failures < 2;
}

/** A form that is still there is the reader's, and is left alone unless it is within `answered`. */
export function show(fresh, answered = null) {
  relabel(fresh);
  showFresh(live, fresh, (element) => isForm(element) && !answered?.contains(element));
  listen();
  if (lastHeard) onEvent(lastHeard); // this page may be older than that
}

function isForm(element) {
  return element.localName === "form";
}

/** A form that is left alone still has to name whoever now sits at the table. */
function relabel(fresh) {
  for (const { htmlFor, textContent } of fresh.querySelectorAll("form label[for]")) {
    const label = document.getElementById(htmlFor)?.labels[0];
    if (label && label.textContent !== textContent) label.textContent = textContent;
  }
}

function showCard(revision, html) {
  const card = new DOMParser().parseFromString(html, "text/html").body.firstElementChild;
  const shown = document.getElementById(card.id);
  if (!shown) return catchUp();
  live.dataset.revision = revision;
  if ("first" in card.dataset && shown !== live.firstElementChild) live.prepend(shown);
  relabel(card);
  showFresh(shown, card, isForm);
}

function listen() {
  const { stream, poll } = live.dataset;
  clearTimeout(pollTimer);
  if (poll) pollTimer = setTimeout(catchUp, poll * 1000);
  if (stream === following.path) return;
  following.stop();
  lastHeard = null;
  following.path = stream;
  following.stop = stream ? follow(stream, { onEvent, onState }) : () => {};
}

function onEvent({ revision, type, card, offers }) {
  if (type === "match_started") return catchUp();
  if (offers || (offers === 0 && document.getElementById("offers"))) catchUp();
  lastHeard = { revision, card };
  if (!(revision > Number(live.dataset.revision))) return;
  if (card && !isSending()) showCard(revision, card);
  else catchUp();
}

function onState(state) {
  document.body.dataset.connection = state;
  warning.hidden = state !== "lost";
  if (state === "refused") catchUp();
}

listen();
