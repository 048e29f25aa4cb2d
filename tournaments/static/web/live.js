// Keeps #live up to date. The stream says only that something changed; the page is read again.

import { retryDelay } from "../boneyard/api.js";
import { follow } from "../boneyard/stream.js";
import { isSending } from "./forms.js";
import { patch } from "./patch.js";

// A slow answer means a busy server, so a page rests this many times as long as it waited.
const REST_PER_WAIT = 10;
const LONGEST_REST_MS = 30000;
const PATIENCE_MS = 20000;

const live = document.getElementById("live");
const warning = document.getElementById("connection");
const following = { path: "", stop() {} };
let timer = null;
let pollTimer = null;
let reading = false;
let behind = false;
let failures = 0;
let restedAt = 0;

/** Read the page again soon: at a random moment, so that a hall's phones do not ask as one. */
function catchUp() {
  behind = true;
  if (timer || reading || document.hidden) return;
  const spread = Math.random() * live.dataset.pace * 500;
  timer = setTimeout(refresh, Math.max(restedAt - performance.now(), 0) + spread);
}

/** Catch up even with what the page's stamp does not cover. */
function readAll() {
  live.dataset.stamp = "";
  catchUp();
}

async function refresh() {
  const began = performance.now();
  [timer, reading, behind] = [null, true, false];
  const done = await read().catch(() => false);
  const waited = performance.now() - began;
  const rest = Math.max(live.dataset.pace * 750, Math.min(waited * REST_PER_WAIT, LONGEST_REST_MS));
  failures = done ? 0 : failures + 1;
  restedAt = performance.now() + (done ? rest : Math.max(rest, retryDelay(failures)));
  reading = false;
  warning.hidden = failures < 2;
  if (behind || !done) catchUp();
}

async function read() {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const headers = { "Boneyard-Refetch": live.dataset.stamp || "all" };
  const response = await fetch(location.href, { headers, signal: giveUp.signal });
  if (response.status === 204) return true;
  if (!response.ok && response.status !== 404) return false;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (isSending()) return false;
  const fresh = page.getElementById("live");
  if (fresh) show(fresh);
  else location.replace(location.pathname + location.search); // it is no longer ours to see
  return true;
}

function show(fresh) {
  patch(live, fresh);
  live.dispatchEvent(new Event("refreshed", { bubbles: true }));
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

document.addEventListener("visibilitychange", () => behind && catchUp());
listen();
