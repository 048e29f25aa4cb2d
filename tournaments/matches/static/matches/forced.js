// Makes the reader's draws and passes for them, if they have asked for that.

import { preference } from "./preferences.js";
import { forcedAction, mayCall } from "./views.js";

const READING_MS = 1100; // to see why there is no choice
const COUNTING_MS = 4000; // to call Muggins, which the move would make too late

export class ForcedMoves {
  #wanted = preference("auto-moves");
  #make;
  #view = null;
  #timer = null;

  constructor(make) {
    this.#make = make;
    this.#wanted.addEventListener("change", () => this.consider(this.#view));
  }

  /** `view` is what the reader is looking at, or null while they cannot move. */
  consider(view) {
    clearTimeout(this.#timer);
    this.#view = view;
    const action = view && this.#wanted.checked && forcedAction(view);
    if (!action) return;
    this.#timer = setTimeout(
      () => this.#make({ action }),
      mayCall(view) ? COUNTING_MS : READING_MS,
    );
  }
}
