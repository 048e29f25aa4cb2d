// Tells whoever is still at a finished friendly's table that another player wants a rematch.

import { get } from "../boneyard/api.js";
import { write } from "./elements.js";
import { fill } from "./words.js";

// The match's stream has ended with it, so the page asks, for as long as people tend to linger.
const EVERY_MS = 3000;
const TIMES = 100;

let isWatching = false;

export async function watchForRematch(match) {
  const form = document.getElementById("rematch");
  if (!form || isWatching) return;
  isWatching = true;
  for (let asked = 0; asked < TIMES; asked += document.hidden ? 0 : 1) {
    await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
    if (document.hidden) continue;
    const offers = await get(form.dataset.offers).catch(() => null);
    if (!offers) return;
    show(offers.results.find((offer) => offer.rematch_of === match));
  }
}

function show(offer) {
  const name = offer?.seats.find((seat) => seat.player === offer.host).display_name;
  const sentence = name ? fill(gettext("%(name)s wants a rematch."), { name }) : "";
  write(document.getElementById("rematch-asked"), sentence);
}
