// The move clock. It runs on the server's time, whatever the phone's own clock says.

import { write } from "./elements.js";

const HURRY_SECONDS = 10;

export class Clock {
  #face;
  #skew;
  #onHurry;
  #deadline = null;
  #timer = null;

  /** `renderedAt` is the server's time when it made this page. */
  constructor(face, renderedAt, onHurry) {
    const [page] = performance.getEntriesByType("navigation");
    const receivedAt = Date.now() - (performance.now() - (page?.responseStart ?? 0));
    this.#face = face;
    this.#skew = Date.parse(renderedAt) - receivedAt;
    this.#onHurry = onHurry;
  }

  set(deadline) {
    this.#deadline = deadline && Date.parse(deadline);
    this.#face.hidden = !deadline;
    this.#tick();
  }

  /** In milliseconds; Infinity while no clock runs. */
  get timeLeft() {
    return this.#deadline ? Math.max(0, this.#deadline - Date.now() - this.#skew) : Infinity;
  }

  #tick() {
    clearTimeout(this.#timer);
    if (!this.#deadline) return;
    const left = this.timeLeft;
    const seconds = Math.ceil(left / 1000);
    const hurry = seconds <= HURRY_SECONDS;
    if (hurry && !this.#face.classList.contains("hurry")) this.#onHurry(seconds);
    this.#face.classList.toggle("hurry", hurry);
    write(this.#face, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    if (left > 0) this.#timer = setTimeout(() => this.#tick(), (left % 1000) + 5);
  }
}
