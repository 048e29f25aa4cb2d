// Shows a match one move at a time, however fast its views come, and pauses over a hand's result.

import {
  asLastHandEnded,
  endOfLastHand,
  isMyTurn,
  isOver,
  isPlaying,
  mayCall,
  withoutMoves,
} from "./views.js";

// How long each thing stays on show, in milliseconds, when there is no hurry.
const DWELL = { play: 950, pass: 800, draw: 550, muggins: 1600, deal: 700, ruling: 2200 };
const SKIP_MS = 1000; // between glimpses of a match that is too fast to follow
const RESULT_MS = 7000;
const SHORTEST_MS = 200;
const REST_PER_DRAWING = 4; // times what it took, so that a slow phone has time for its reader

// How far the page may lag behind the match.
const MOST_LAG_MS = 8000;
const CALL_LAG_MS = 700; // a bot leaves only three seconds for calling Muggins
const SHARE_OF_CLOCK = 1 / 4;
const FAR_BEHIND = 40; // events, beyond which an onlooker skips to the present

const NEVER = Number.POSITIVE_INFINITY;

export class Pacer {
  /** The newest view. */
  latest;
  /** The ended hand whose result is on show, or null. */
  result;
  #shown;
  #waiting = [];
  #page;
  #timer = null;
  #shownAt = 0;
  #rest = 0;
  #resultAt = 0;
  #resultEnds = NEVER;
  #lagsSince = 0;
  #clockAllows = NEVER;
  #fetching = false;
  #lastFetched = 0;

  /** `page` has `show()`, `timeLeft()` and `fetchView(seq)`, which resolves to a view or null. */
  constructor(view, page) {
    this.latest = view;
    this.result = isOver(view) && view.last_hand ? asLastHandEnded(view) : null;
    this.#shown = this.result ?? view;
    this.#page = page;
  }

  /** What the table should show. It offers moves only if nothing newer is known. */
  get position() {
    return this.#behind ? withoutMoves(this.#shown) : this.#shown;
  }

  /** Take a view, in any order. */
  take(view) {
    if (view.seq >= this.latest.seq) {
      const now = performance.now();
      this.latest = view;
      this.#lagsSince = now;
      this.#clockAllows = isMyTurn(view) ? now + SHARE_OF_CLOCK * this.#page.timeLeft() : NEVER;
    }
    this.#queue(view);
    this.#advance();
  }

  /** The reader has done with what is on show, so whatever comes next need not wait. */
  release() {
    this.#shownAt = -NEVER;
    this.#advance();
  }

  /** Put the result away. */
  goOn() {
    this.#resultEnds = 0;
    this.#advance();
  }

  get #behind() {
    return this.latest.seq - this.#shown.seq;
  }

  get #isFarBehind() {
    return !isPlaying(this.latest) && this.#behind > FAR_BEHIND;
  }

  /** Whether someone else's move could take away the reader's chance to call Muggins. */
  get #callMayExpire() {
    return mayCall(this.latest) && !isMyTurn(this.latest);
  }

  /** When the page must have caught up. */
  get #dueAt() {
    const hasLeft = this.latest.you && !isPlaying(this.latest) && isOver(this.latest);
    if (document.hidden || hasLeft || this.#isFarBehind) return 0;
    const lag = this.#callMayExpire ? CALL_LAG_MS : MOST_LAG_MS;
    return Math.min(this.#lagsSince + lag, this.#clockAllows);
  }

  /** A result takes at most half of the time that the reader's clock allows for catching up. */
  get #resultLeavesAt() {
    if (!this.result || isOver(this.result)) return NEVER;
    if (this.#isFarBehind || isOver(this.latest)) return 0;
    return Math.min(this.#resultEnds, (this.#resultAt + this.#clockAllows) / 2);
  }

  get #nextStepAt() {
    if (!this.#waiting.length) return NEVER;
    if (this.result && !this.#callMayExpire) return this.#resultLeavesAt;
    if (this.#isFarBehind) return this.#shownAt + SKIP_MS;
    const move = this.#shown.history.at(-1);
    const usual = move?.bonuses || move?.ignored ? DWELL.ruling : DWELL[move?.action ?? "deal"];
    const affordable = (this.#dueAt - this.#shownAt) / this.#behind;
    const dwell = Math.min(usual, Math.max(SHORTEST_MS, this.#rest, affordable));
    return Math.min(this.#shownAt + dwell, this.#resultLeavesAt);
  }

  #queue(view) {
    const others = this.#waiting.filter(({ seq }) => seq !== view.seq);
    if (view.seq > this.#shown.seq) this.#waiting = [...others, view].sort((a, b) => a.seq - b.seq);
  }

  #advance() {
    clearTimeout(this.#timer);
    this.#fillGap();
    if (this.#fetching) return;
    const now = performance.now();
    const [stepAt, leavesAt] = [this.#nextStepAt, this.#resultLeavesAt];
    if (now < Math.min(stepAt, leavesAt)) {
      const wait = Math.min(stepAt, leavesAt) - now;
      if (wait < NEVER) this.#timer = setTimeout(() => this.#advance(), Math.ceil(wait));
      return;
    }
    if (now >= leavesAt) [this.result, this.#lagsSince] = [null, now];
    if (now >= stepAt) this.#step(now);
    this.#page.show();
    this.#shownAt = performance.now();
    this.#rest = REST_PER_DRAWING * (this.#shownAt - now);
    this.#advance();
  }

  #step(now) {
    const next = now + SHORTEST_MS > this.#dueAt ? this.latest : this.#waiting[0];
    const stopsAtResult = this.#endsAHand(next) && (isOver(next) || !this.#isFarBehind);
    this.#shown = stopsAtResult && next.last_hand ? asLastHandEnded(next) : next;
    this.#waiting = this.#waiting.filter(({ seq }) => seq > this.#shown.seq);
    if (this.#shown === next) return;
    [this.result, this.#resultAt, this.#resultEnds] = [this.#shown, now, now + RESULT_MS];
  }

  #endsAHand(view) {
    return isOver(view) || view.score_sheet.length > this.#shown.score_sheet.length;
  }

  /** A stream skips to the latest view, so ask for the next move's if there is time to show it. */
  async #fillGap() {
    const [next] = this.#waiting;
    const seq = this.#shown.seq + 1;
    if (!next || this.#fetching || seq === this.#lastFetched) return;
    // A result shows its hand's last move, which is the event before the ending.
    const known = this.#endsAHand(next) ? endOfLastHand(next) - 1 : next.seq;
    if (seq >= known || this.#dueAt - performance.now() < this.#behind * SHORTEST_MS) return;
    [this.#fetching, this.#lastFetched] = [true, seq];
    const view = await this.#page.fetchView(seq);
    this.#fetching = false;
    if (view) this.#queue(view);
    this.#advance();
  }
}
