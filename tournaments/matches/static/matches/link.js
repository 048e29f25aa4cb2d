// The page's link to its match: views come in, and moves go out, once each.

import { Refusal, apiUrl, fetchWithin, post } from "../boneyard/api.js";
import { follow } from "../boneyard/stream.js";
import { isMyTurn, isOver, isPlaying } from "./views.js";

const PATIENCE_MS = 1500; // for an earlier view, which the page can do without

export class Link {
  #view;
  #on;
  #stop = () => {};

  /** `on` has the handlers `view(view, isLatest)`, `state(state)` and `refusal(sentence)`. */
  constructor(view, on) {
    this.#view = view;
    this.#on = on;
  }

  open() {
    this.#take(this.#view);
    if (isOver(this.#view)) return;
    this.#stop = follow(`matches/${this.#view.id}/stream/`, {
      onEvent: (view) => this.#take(view),
      onState: this.#on.state,
      // A hidden page listens for its reader's turn, and for their clock running out.
      isAwaited: () =>
        isPlaying(this.#view) && (!isMyTurn(this.#view) || this.#view.move_seconds !== null),
    });
  }

  /**
   * Make a move, and say whether it was accepted. One that names the `seq` that the player saw
   * is never made in a later position, however long it is held up on the way.
   */
  async send(move) {
    try {
      this.#take(await post(`matches/${this.#view.id}/moves/`, move));
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const stale = gettext("The table changed before your move arrived, so it was not made.");
      this.#on.refusal(error.code === "stale" ? stale : error.message);
      return false;
    }
  }

  /** The view as it was at `seq`, or null if it cannot be had quickly. */
  viewAt(seq) {
    return fetchWithin(PATIENCE_MS, apiUrl(`matches/${this.#view.id}/?seq=${seq}`))
      .then((answer) => (answer.ok ? answer.json() : null))
      .catch(() => null);
  }

  #take(view) {
    // A clock can start, or start again, with no new event.
    const isLatest = view.seq >= this.#view.seq;
    if (isLatest) this.#view = view;
    if (isOver(view)) this.#stop();
    this.#on.view(view, isLatest);
  }
}
