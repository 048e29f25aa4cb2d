// The page's link to its match: views come in, in order, and moves go out, once each.

import { Refusal, post } from "../boneyard/api.js";
import { follow } from "../boneyard/stream.js";

export function isOver(view) {
  return view.status === "finished" || view.status === "void";
}

export class Link {
  #view;
  #on;
  #stop = () => {};

  /** `on` has the handlers `view(view, previous)`, `state(state)` and `refusal(sentence)`. */
  constructor(view, on) {
    this.#view = view;
    this.#on = on;
  }

  open() {
    this.#on.view(this.#view, null);
    if (isOver(this.#view)) return;
    this.#stop = follow(`matches/${this.#view.id}/stream/`, {
      // A clock can start, or start again, with no new event.
      onEvent: (view) => view.seq >= this.#view.seq && this.#take(view),
      onState: this.#on.state,
    });
  }

  /**
   * Make a move, and say whether it was accepted. It names the `seq` that the player saw, so one
   * that was held up on the way is never made in a later position. Resigning fits any position.
   */
  async send(move) {
    const { id, seq } = this.#view;
    try {
      const view = await post(
        `matches/${id}/moves/`,
        move.action === "resign" ? move : { ...move, seq },
      );
      if (view.seq > this.#view.seq) this.#take(view);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const stale = gettext("The table changed before your move arrived, so it was not made.");
      this.#on.refusal(error.code === "stale" ? stale : error.message);
      return false;
    }
  }

  #take(view) {
    const previous = this.#view;
    this.#view = view;
    if (isOver(view)) this.#stop();
    this.#on.view(view, previous);
  }
}
