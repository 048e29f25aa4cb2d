// One stream of server-sent events, kept open for as long as the page is on show.

import { apiUrl, retryDelay } from "./api.js";

// The server sends a keep-alive every 15 seconds. EventSource hides those, and so never notices
// a connection that died without a word, as they do on a hall's Wi-Fi; hence fetch.
const SILENCE_MS = 35000;
const REFUSED = new Set([401, 403, 404]);

/**
 * Follow the stream at `path`, such as "me/stream/". Returns a function that stops following.
 *
 * `onEvent(data, name)` gets each event's parsed data. `onState(state)` hears "live" at each
 * connection, "lost" while it tries again, and "refused" when the caller may no longer read.
 * Browsers allow six connections to a host, so a hidden page gives its own up, unless
 * `isAwaited()` says that the reader is waiting to hear something.
 */
export function follow(path, { onEvent, onState = () => {}, isAwaited = () => false }) {
  const following = new AbortController();
  let connection = null;
  let timer = null;
  let failures = 0;

  function isIdle() {
    return document.hidden && !isAwaited();
  }

  function hangUp() {
    clearTimeout(timer);
    connection?.abort();
    connection = null;
  }

  function after(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function lose() {
    hangUp();
    onState("lost");
    after(retryDelay(failures++), connect);
  }

  function stop() {
    following.abort();
    hangUp();
  }

  async function listen(signal) {
    after(SILENCE_MS, lose);
    const response = await fetch(apiUrl(path), { signal, cache: "no-store" });
    if (REFUSED.has(response.status)) {
      stop();
      onState("refused");
    } else if (response.ok) {
      onState("live");
      for await (const block of blocks(response.body)) {
        failures = 0;
        after(SILENCE_MS, lose);
        deliver(block, onEvent);
        if (isIdle()) return hangUp();
      }
    }
  }

  async function connect() {
    hangUp();
    if (isIdle()) return;
    const mine = (connection = new AbortController());
    await listen(mine.signal).catch(() => {});
    if (connection === mine) lose();
  }

  const whileFollowing = { signal: following.signal };
  document.addEventListener("visibilitychange", connect, whileFollowing);
  addEventListener("online", connect, whileFollowing);
  addEventListener("offline", lose, whileFollowing);
  connect();
  return stop;
}

/** The stream's text, cut at its blank lines. */
async function* blocks(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const parts = (rest + decoder.decode(chunk.value, { stream: true })).split(/\r?\n\r?\n/);
    rest = parts.pop();
    yield* parts;
  }
}

function deliver(block, onEvent) {
  const field = (name) =>
    block
      .split(/\r?\n/)
      .filter((line) => line.startsWith(`${name}:`))
      .map((line) => line.slice(name.length + 1).trim())
      .join("\n");
  const data = field("data");
  // In a task of its own, a fault in the page's handler is not mistaken for a lost connection.
  if (data) queueMicrotask(() => onEvent(JSON.parse(data), field("event")));
}
