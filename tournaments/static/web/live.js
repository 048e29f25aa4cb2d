// Keeps #live up to date. The stream says only that something changed; the page is read again.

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

/** The rest that is still due, and a random while more, so that a hall's phones do not ask as one. */
function delay(last) {
  const restLeft = last ? last.ended + restAfter(last) - performance.now() : 0;
  return Math.max(restLeft, 0) + Math.random() * live.dataset.pace * 500;
}

function restAfter({ began, ended, failures }) {
  const earned = Math.min((ended - began) * REST_PER_WAIT, LONGEST_REST_MS);
  return Math.max(live.dataset.pace * 750, earned, failures ? retryDelay(failures) : 0);
}

/** Catch up even with what the page's version does not cover. */
function readAll() {
  live.dataset.version = "";
  catchUp();
}

async function read() {
  const headers = { "Boneyard-Refetch": live.dataset.version || "all" };
  const response = await fetchWithin(PATIENCE_MS, location.href, { headers });
  if (response.status === 204) return;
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
  showFresh(live, fresh, (element) => element.localName === "form" && !answered?.contains(element));
  listen();
}

function listen() {
  const { stream, poll } = live.dataset;
  clearTimeout(pollTimer);
  if (poll) pollTimer = setTimeout(readAll, poll * 1000);
  if (stream === following.path) return;
  following.stop();
  following.path = stream;
  following.stop = stream ? follow(stream, { onEvent, onState }) : () => {};
}

function onEvent({ revision, type }) {
  if (type === "match_started") readAll();
  else if (revision > Number(live.dataset.revision)) catchUp();
}

function onState(state) {
  document.body.dataset.connection = state;
  warning.hidden = state !== "lost";
  if (state === "refused") catchUp();
}

listen();
