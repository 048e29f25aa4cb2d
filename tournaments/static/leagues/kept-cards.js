// What a phone keeps of a card until the server has it: what was typed, and the page itself.

import { post } from "../boneyard/api.js";

const PREFIX = "boneyard-card-";
// offline.js answers from these caches. Browsers offer neither of the two over plain HTTP.
const canKeepPages = "serviceWorker" in navigator && "caches" in window;

/**
 * `values` are the fields, and `basis` is the number of the card that they were typed over.
 * `queued` is the body of a card that was sent, and has had no answer yet.
 * Throws if the browser keeps nothing.
 */
export function keep(pairing, { values, basis, queued }) {
  localStorage.setItem(PREFIX + pairing, JSON.stringify({ values, basis, queued }));
}

export function kept(pairing) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + pairing));
  } catch {
    return null;
  }
}

export function forgetTyped(pairing) {
  if (kept(pairing)) localStorage.removeItem(PREFIX + pairing);
}

/** The fixtures whose cards still wait for a signal. */
export function queuedPairings() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length)).filter((pairing) => kept(pairing)?.queued);
  } catch {
    return [];
  }
}

/** Send a card until the server answers. One that is refused stays as it was typed. */
export async function deliver(pairing, body) {
  try {
    await post(`pairings/${pairing}/results/`, body);
  } catch (refusal) {
    if (kept(pairing)) keep(pairing, { ...kept(pairing), queued: null });
    throw refusal;
  }
  forgetTyped(pairing);
  if (canKeepPages) await caches.delete(PREFIX + pairing).catch(() => {});
}

/** Keep this page and its files, in place of any other card's. True if it can now open offline. */
export async function keepPage(pairing, worker) {
  if (!canKeepPages) return false;
  const files = performance
    .getEntriesByType("resource")
    .map(({ name }) => name)
    .filter((name) => /\.(css|js|svg)$/.test(name));
  try {
    await navigator.serviceWorker.register(worker);
    const cache = await caches.open(PREFIX + pairing);
    await cache.addAll([...new Set([location.href, ...files])]);
    const others = (await caches.keys()).filter((name) => name !== PREFIX + pairing);
    await Promise.all(others.map((name) => name.startsWith(PREFIX) && caches.delete(name)));
    await navigator.serviceWorker.ready;
    return true;
  } catch {
    return false;
  }
}
