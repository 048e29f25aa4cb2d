// What the reader can do now, and why they cannot do anything else.

import { halves } from "./tiles.js";
import { openFoot } from "./tree-plan.js";
import { forcedAction, myMoves } from "./views.js";
import { describeResult, fill, oneOf } from "./words.js";

/** Whose turn it is and, if it is the reader's, what there is to do. */
export function describeTurn(view) {
  if (view.places || view.status === "void") return describeResult(view);
  if (view.status === "paused") return gettext("An organiser has paused the match.");
  if (view.turn === null) return "";
  if (!hasTurn(view)) return fill(gettext("%(name)s to play"), view.seats[view.turn]);
  if (forcedAction(view)) return `${whyNothingFits(view)} ${whatIsForced(view)}`;
  const foot = footOf(view);
  if (foot?.isHub) return gettext("Your turn: play on the hub.");
  if (foot) return gettext("Your turn: add a toe to the foot.");
  if (view.open_double) return gettext("Your turn: cover the double.");
  if (view.chaining) return gettext("Your turn: build your own train.");
  if (view.line.centre) return gettext("Your turn");
  return view.rules.lead_word === "pose" ? gettext("Your pose") : gettext("Your lead");
}

/** Why the reader cannot play `tile`. */
export function whyNot(view, tile) {
  if (view.status === "paused") return describeTurn(view);
  if (!hasTurn(view)) return gettext("It is not your turn.");
  if (!view.line.centre) return whyThatLead(myMoves(view)[0].tile);
  const needed = [...new Set(view.open_ends.map((end) => view.ends[end]))].sort((a, b) => a - b);
  const values = { tile, pips: oneOf(needed) };
  if (view.open_double || footOf(view))
    return fill(
      gettext("The double %(pips)s must be covered, and %(tile)s has no %(pips)s."),
      values,
    );
  if (view.chaining)
    return fill(gettext("Your first turn is on your own train, which needs %(pips)s."), values);
  if (Object.values(view.ends).some((pips) => halves(tile).includes(pips)))
    return fill(gettext("%(tile)s fits only another player’s train, which has no marker."), values);
  return fill(gettext("%(tile)s does not fit. You need %(pips)s."), values);
}

/** What the clock has done for the reader, and what it will do next. */
export function describeTimeouts({ your_timeouts: lost, status }, most) {
  if (lost >= most)
    return fill(gettext("Your time ran out %(most)s turns in a row, which is a forfeit."), {
      most,
    });
  if (!lost || status !== "playing") return null;
  const sentence = ngettext(
    "Your time ran out, so a move was made for you. %(count)s more in a row is a forfeit.",
    "Your time ran out, so a move was made for you. %(count)s more in a row are a forfeit.",
    most - lost,
  );
  return fill(sentence, { count: most - lost });
}

function hasTurn(view) {
  return myMoves(view).some(({ action }) => action !== "muggins");
}

function footOf(view) {
  return view.layout_kind === "tree" ? openFoot(view) : null;
}

function whyThatLead(tile) {
  const [low, high] = halves(tile);
  const sentence =
    low === high
      ? gettext("You must lead %(tile)s, the highest double dealt.")
      : gettext("You must lead %(tile)s, the highest tile dealt.");
  return fill(sentence, { tile });
}

function whyNothingFits(view) {
  const values = { pips: view.ends[view.open_ends[0]] };
  if (view.open_double || footOf(view))
    return fill(gettext("The double %(pips)s must be covered, and you have no %(pips)s."), values);
  if (view.chaining)
    return fill(gettext("You must start your own train, and you have no %(pips)s."), values);
  return view.layout_kind === "trains"
    ? gettext("Nothing fits a train that is open to you.")
    : gettext("Nothing fits.");
}

function whatIsForced(view) {
  if (forcedAction(view) === "draw") return gettext("Draw a tile.");
  if (view.layout_kind === "trains") {
    return view.markers.includes(view.you.seat)
      ? gettext("Your train keeps its marker.")
      : gettext("Passing marks your train: anyone may play on it.");
  }
  if (view.rules.draw === false)
    return gettext("There is no drawing in this game, so you must pass.");
  if (!view.boneyard_count) return gettext("The boneyard is empty, so you must pass.");
  return view.rules.reserve
    ? gettext("The last tiles are never drawn, so you must pass.")
    : gettext("You have drawn your one tile, so you must pass.");
}
