// The reader's own tiles: one stop for the Tab key, and the arrow keys between them.

import { html, keep } from "./elements.js";
import { halves, tilePicture } from "./tiles.js";
import { fill } from "./words.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Rack {
  #list;

  constructor(list, onTile) {
    this.#list = list;
    list.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button) onTile(button.dataset.key);
    });
    list.addEventListener("keydown", (event) => this.#move(event));
    list.addEventListener("focusin", ({ target }) => this.#stopAt(target));
  }

  /** Show `tiles`, of which `playable` stand out; one may be `chosen`, and one just `drawn`. */
  show({ tiles, playable, chosen, drawn }) {
    const buttons = keep(this.#list, tiles, tileButton);
    // Up to ten tiles make one row on a phone; more are shared evenly between rows.
    const rows = Math.ceil(tiles.length / (tiles.length > 20 ? 12 : 10));
    this.#list.style.setProperty("--across", Math.max(7, Math.ceil(tiles.length / (rows || 1))));
    this.#list.style.setProperty("--count", Math.max(7, tiles.length));
    this.#list.classList.toggle("in-rows", rows > 1);
    this.#list.classList.toggle("choosing", playable.length > 0);
    for (const [tile, button] of buttons) {
      button.classList.toggle("playable", playable.includes(tile));
      button.classList.toggle("drawn", tile === drawn);
      button.setAttribute("aria-disabled", !playable.includes(tile));
      button.setAttribute("aria-pressed", tile === chosen);
    }
    if (!this.#list.contains(document.activeElement)) this.#stopAt(this.first);
  }

  /** The tile that the keyboard starts from. */
  get first() {
    return this.#list.querySelector(".playable") ?? this.#list.firstElementChild;
  }

  button(tile) {
    return this.#list.querySelector(`[data-key="${tile}"]`);
  }

  #stopAt(stop) {
    for (const button of this.#list.children) button.tabIndex = button === stop ? 0 : -1;
  }

  #move(event) {
    const buttons = Array.from(this.#list.children);
    const ends = { Home: 0, End: -1 };
    const next =
      ends[event.key] ?? (buttons.indexOf(event.target) + STEPS[event.key]) % buttons.length;
    if (Number.isNaN(next)) return;
    event.preventDefault();
    buttons.at(next).focus();
  }
}

function tileButton(tile) {
  const [low, high] = halves(tile);
  return html(
    "button",
    { type: "button", "aria-label": fill(gettext("%(low)s and %(high)s"), { low, high }) },
    html("span", { class: "numeral" }, String(low)),
    tilePicture(tile, { upright: true }),
    html("span", { class: "numeral" }, String(high)),
  );
}
