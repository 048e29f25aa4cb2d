// What the pages that keep themselves up to date share: the server draws, and they read it again.

import { morph } from "./morph.js";

export async function pageIn(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** Make `shown` like `fresh`, except where `isKept(element)`, and tell the page's other scripts. */
export function showFresh(shown, fresh, isKept) {
  morph(shown, fresh, isKept);
  document.dispatchEvent(new Event("refreshed"));
}

/**
 * Calls `read` when asked to: never twice at once, not while the page is hidden, and again if it
 * throws.
 *
 * `delay(last)` gives the milliseconds to wait first, and `onRead(last)` hears of each try. `last`
 * has the times when the last try `began` and `ended`, and the number of `failures` in a row; it
 * is null at first. `ask` leaves a wait that has begun alone, and `askAfresh` starts it again.
 */
export function refreshLoop({ read, delay, onRead }) {
  let last = null;
  let timer = null;
  let isReading = false;
  let isWanted = false;

  function ask() {
    isWanted = true;
    if (!timer && !isReading && !document.hidden) timer = setTimeout(run, delay(last));
  }

  function askAfresh() {
    clearTimeout(timer);
    timer = null;
    ask();
  }

  async function run() {
    const began = performance.now();
    [timer, isReading, isWanted] = [null, true, false];
    const failures = await read().then(
      () => 0,
      () => (last?.failures ?? 0) + 1,
    );
    isReading = false;
    last = { began, ended: performance.now(), failures };
    onRead(last);
    if (isWanted || failures) ask();
  }

  document.addEventListener("visibilitychange", () => isWanted && ask());
  return { ask, askAfresh };
}
