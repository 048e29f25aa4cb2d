// Calls a player to their turn, by the tab's title, a sound and a buzz, and keeps the screen on.

import { preference } from "./preferences.js";

const TITLE = document.title;
const NOTES = [660, 880]; // hertz
const NOTE_SECONDS = 0.11;
const VOLUME = 0.06;

export class Attention {
  #wantsSound = preference("sound");
  #audio = null;
  #isCalling = null;
  #staysAwake = false;
  #wakeLock = null;

  constructor() {
    // A browser lets a page make sounds only once its reader has touched it.
    for (const type of ["click", "keydown"]) addEventListener(type, () => this.#openAudio());
    this.#wantsSound.addEventListener("change", () => this.#chime());
    // A wake lock is lost whenever the page is hidden.
    document.addEventListener("visibilitychange", () => this.#lockScreen());
  }

  /** Say whether it is the reader's turn. Only its beginning makes a sound. */
  call(isTheirTurn) {
    document.title = isTheirTurn ? `${gettext("Your turn")} · ${TITLE}` : TITLE;
    if (isTheirTurn && this.#isCalling === false) {
      this.#chime();
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(40);
    }
    this.#isCalling = isTheirTurn;
  }

  keepAwake(wanted) {
    if (wanted === this.#staysAwake) return;
    this.#staysAwake = wanted;
    this.#lockScreen();
  }

  /** Browsers offer wake locks only over HTTPS, and refuse them on a low battery. */
  #lockScreen() {
    this.#wakeLock?.then((lock) => lock?.release());
    const wanted = this.#staysAwake && !document.hidden;
    this.#wakeLock = wanted ? navigator.wakeLock?.request("screen").catch(() => null) : null;
  }

  #openAudio() {
    if (!this.#wantsSound.checked || !window.AudioContext) return;
    this.#audio ??= new AudioContext();
    if (this.#audio.state !== "running") this.#audio.resume().catch(() => {});
  }

  #chime() {
    const audio = this.#audio;
    if (!this.#wantsSound.checked || audio?.state !== "running") return;
    NOTES.forEach((frequency, index) => {
      const start = audio.currentTime + index * NOTE_SECONDS;
      const end = start + 2 * NOTE_SECONDS;
      const note = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.01);
      volume.gain.exponentialRampToValueAtTime(VOLUME / 100, end);
      note.connect(volume).connect(audio.destination);
      note.start(start);
      note.stop(end);
    });
  }
}
