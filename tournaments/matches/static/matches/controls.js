// Turning taps and keys into moves. What may be done comes from the view's `legal_moves`.

import { html, keep, write } from "./elements.js";
import { ForcedMoves } from "./forced.js";
import { Rack } from "./rack.js";
import { describeTurn, whyNot } from "./reasons.js";
import { distinctEnds, forcedAction, myMoves } from "./views.js";
import { describeChoice, fill } from "./words.js";

const byId = (id) => document.getElementById(id);

export class Controls {
  #root = byId("controls");
  #rack = new Rack(byId("rack"), (tile) => this.#chooseTile(tile));
  #forced = new ForcedMoves((move) => this.#make(move));
  #board;
  #send;
  #refuse;
  #refusedAt = null;
  #view = null;
  #chosen = null;
  #sending = false;
  #announced = 0;
  #holdsFocus = false;

  /** `send(move)` resolves to whether the move was accepted. `refuse(sentence)` tells why not. */
  constructor(board, send, refuse) {
    this.#refuse = refuse;
    this.#board = board;
    this.#send = send;
    for (const action of ["draw", "pass", "muggins"]) {
      byId(action).addEventListener("click", () => this.#make({ action }));
    }
    byId("announce-less").addEventListener("click", () => this.#announce(-5));
    byId("announce-more").addEventListener("click", () => this.#announce(5));
    this.#root.addEventListener("keydown", ({ key }) => key === "Escape" && this.#putBack());
    addEventListener(
      "focusin",
      ({ target }) => (this.#holdsFocus = target.closest(".dock") !== null),
    );
  }

  show(view) {
    const hadMoves = this.#turnMoves.length > 0;
    this.#view = view;
    if (!this.#endsFor(this.#chosen).length) this.#chosen = null;
    const hasMoves = this.#turnMoves.length > 0;
    this.#draw(hasMoves && !hadMoves);
  }

  /** Where the reader's `tile` is, so that it can fly from there. */
  placeOf(tile) {
    return this.#rack.button(tile);
  }

  chooseEnd(end) {
    this.#play(this.#chosen, end);
  }

  get #moves() {
    return this.#view ? myMoves(this.#view) : [];
  }

  get #turnMoves() {
    return this.#moves.filter((move) => move.action !== "muggins");
  }

  #endsFor(tile) {
    return this.#moves
      .filter((move) => move.action === "play" && move.tile === tile)
      .map((move) => move.end);
  }

  #chooseTile(tile) {
    const ends = distinctEnds(this.#view, this.#endsFor(tile));
    if (this.#sending) return;
    this.#refuse(ends.length ? "" : whyNot(this.#view, tile));
    if (ends.length === 1) return this.#play(tile, ends[0]);
    if (!ends.length || tile === this.#chosen) return this.#putBack();
    this.#chosen = tile;
    this.#draw();
    byId("ends").firstElementChild.focus({ preventScroll: true });
  }

  #putBack() {
    const button = this.#rack.button(this.#chosen);
    this.#chosen = null;
    button?.focus({ preventScroll: true });
    this.#draw();
  }

  #announce(change) {
    this.#announced = Math.max(0, this.#announced + change);
    this.#draw();
  }

  #play(tile, end) {
    this.#make({ action: "play", tile, end, announce: this.#announced || undefined });
  }

  async #make(move) {
    if (this.#sending) return;
    this.#sending = true;
    this.#chosen = move.tile ?? null;
    this.#draw();
    const { seq } = this.#view;
    const accepted = await this.#send({ ...move, seq });
    if (!accepted) this.#refusedAt = seq;
    if (accepted && move.action === "play") this.#announced = 0;
    this.#sending = false;
    this.#chosen = null;
    this.#draw(move.action === "draw");
  }

  #draw(turnBegins = false) {
    const view = this.#view;
    const ends = this.#sending ? [] : this.#endsFor(this.#chosen);
    const question = fill(gettext("Where does %(tile)s go?"), { tile: this.#chosen });
    write(byId("prompt"), ends.length ? question : describeTurn(view));
    this.#root.setAttribute("aria-busy", this.#sending);
    this.#root.classList.toggle("my-turn", this.#turnMoves.length > 0);
    this.#board.offer(ends);
    this.#drawEnds(distinctEnds(view, ends));
    this.#root.classList.toggle("picking-end", ends.length > 0);
    this.#root.classList.toggle("stuck", Boolean(forcedAction(view)));
    this.#drawButtons();
    this.#drawRack();
    const mayMove = !this.#sending && !this.#root.hidden && view.seq !== this.#refusedAt;
    this.#forced.consider(mayMove ? view : null);
    // A control that is gone takes the focus with it, and a new turn has a better place for it.
    const lostFocus = !document.activeElement?.offsetParent;
    if (this.#holdsFocus && !this.#root.hidden && (lostFocus || turnBegins))
      this.#firstControl?.focus({ preventScroll: true });
  }

  get #firstControl() {
    return [byId("draw"), byId("pass")].find((button) => !button.hidden) ?? this.#rack.first;
  }

  #drawEnds(ends) {
    const buttons = keep(byId("ends"), ends, (end) => {
      const button = html("button", { type: "button", class: "button small brass" });
      button.addEventListener("click", () => this.chooseEnd(end));
      return button;
    });
    for (const [end, button] of buttons) write(button, describeChoice(this.#view, end));
  }

  #drawButtons() {
    const view = this.#view;
    const actions = this.#moves.map((move) => move.action);
    for (const action of ["draw", "pass", "muggins"]) {
      byId(action).hidden = !actions.includes(action);
    }
    write(byId("announced"), String(this.#announced));
    byId("muggins").dataset.about = view.history.length;
  }

  #drawRack() {
    const { you, history } = this.#view;
    const justDrew = history.findLast((move) => move.seat === you?.seat)?.action === "draw";
    this.#root.classList.toggle("seated", Boolean(you));
    this.#rack.show({
      tiles: you?.tiles ?? [],
      playable: this.#moves.map((move) => move.tile).filter(Boolean),
      chosen: this.#chosen,
      drawn: justDrew ? you.drawn.at(-1) : null,
    });
  }
}
