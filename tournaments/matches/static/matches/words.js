// What the table says, in the reader's language.

import { isDouble } from "./tiles.js";
import { openFoot } from "./tree-plan.js";

const { lang } = document.documentElement;
const LOCALE = lang === "en" ? "en-GB" : lang;
const LIST = new Intl.ListFormat(LOCALE);
const CHOICE = new Intl.ListFormat(LOCALE, { type: "disjunction" });

export function fill(sentence, values) {
  return interpolate(sentence, values, true);
}

/** A hand's points: a dash for none, and a true minus sign, which cannot be taken for that. */
export function figure(points) {
  return points < 0 ? `−${-points}` : String(points || "–");
}

/** "3, 5 or 6" */
export function oneOf(items) {
  return CHOICE.format(items.map(String));
}

/** The seat whose train `end` is, or null for any other end. */
export function trainOwner(end) {
  return end.startsWith("train-") ? Number(end.slice("train-".length)) : null;
}

export function sideName({ seats }, side) {
  return LIST.format(seats.filter((seat) => seat.side === side).map((seat) => seat.name));
}

function endName({ seats, you }, end) {
  const owner = trainOwner(end);
  if (owner === you?.seat) return gettext("Your train");
  if (owner !== null) return fill(gettext("%(name)s’s train"), { name: seats[owner].name });
  return {
    left: gettext("Left end"),
    right: gettext("Right end"),
    up: gettext("Top end"),
    down: gettext("Bottom end"),
    mexican: gettext("Mexican train"),
  }[end];
}

/** The label of the button that sends a tile to `end`. */
export function describeChoice(view, end) {
  const pips = view.ends[end];
  if (view.layout_kind === "tree") return fill(gettext("On the %(pips)s"), { pips });
  return fill(gettext("%(end)s: %(pips)s"), { end: endName(view, end), pips });
}

/** What a tree's open foot still needs. Empty if there is none. */
export function describeFoot(view) {
  const foot = view.layout_kind === "tree" && openFoot(view);
  if (!foot) return "";
  const count = foot.toes.length;
  const sentence = foot.isHub
    ? ngettext("The hub %(tile)s needs %(count)s more tile.", "The hub %(tile)s needs %(count)s more tiles.", count)
    : ngettext("The foot on %(tile)s needs %(count)s more toe.", "The foot on %(tile)s needs %(count)s more toes.", count);
  return fill(sentence, { tile: foot.tile, count });
}

function describeTree(view) {
  const numbers = [...new Set(Object.values(view.ends))].sort((one, other) => one - other);
  const pips = LIST.format(numbers.map(String));
  return describeFoot(view) || fill(gettext("The ends show %(pips)s."), { pips });
}

/** The board, for someone who cannot see it. */
export function describeEnds(view) {
  if (!view.line.centre) return gettext("No tile has been laid yet.");
  if (view.layout_kind === "tree" && view.open_ends.length) return describeTree(view);
  const sentences = Object.entries(view.ends).map(([end, pips]) => {
    let sentence = gettext("%(end)s shows %(pips)s.");
    if (view.markers.includes(trainOwner(end)))
      sentence = gettext("%(end)s shows %(pips)s and has a marker.");
    if (end === view.open_double)
      sentence = gettext("%(end)s has a double %(pips)s to be covered.");
    return fill(sentence, { end: endName(view, end), pips });
  });
  return sentences.join(" ") || gettext("The tiles as the hand ended.");
}

/** A Muggins call is about the play `before` it. */
export function describeMove(view, move, before) {
  if (move.action === "muggins") return describeMuggins(view, move, before);
  const owner = move.end && view.seats[trainOwner(move.end)]?.name;
  const values = { ...move, owner, name: view.seats[move.seat]?.name };
  const sentences = [
    move.by === "timeout" && gettext("%(name)s ran out of time."),
    actionSentence(view, move),
    move.announce > 0 && gettext("Announced: %(announce)s."),
    move.action === "play" && move.points > 0 && gettext("Scored: %(points)s."),
    move.domino && gettext("Domino!"),
  ];
  const told = [
    fill(sentences.filter(Boolean).join(" "), values),
    move.ignored && describeIgnored(move.ignored),
    ...(move.bonuses ?? []).map((bonus) => describeBonus(view, bonus)),
  ];
  return told.filter(Boolean).join(" ");
}

/** What players call a bonus. */
export function bonusName(reason) {
  const names = {
    bonus_both_ends: gettext("Capicúa"),
    bonus_double_blank: gettext("Chuchazo"),
    bonus_all_pass: gettext("Pase corrido"),
    bonus_first_pass: gettext("Pase de salida"),
  };
  return names[reason] ?? gettext("Bonus");
}

function describeBonus({ seats }, { reason, seat, points }) {
  const values = { bonus: bonusName(reason), name: seats[seat].name, points };
  return fill(gettext("%(bonus)s! %(points)s for %(name)s."), values);
}

function describeIgnored({ reason, points }) {
  const sentences = {
    overshoot: gettext("%(points)s would pass the target, so nothing is scored."),
    first_score: gettext("%(points)s is too little for a first score."),
  };
  return fill(sentences[reason] ?? gettext("Not counted: %(points)s."), { points });
}

function describeMuggins({ seats }, call, play) {
  const values = { name: seats[call.seat].name, points: play?.points, other: seats[play?.seat]?.name };
  let sentence = gettext("%(name)s called Muggins in vain: the play scored nothing.");
  if (!play) sentence = gettext("%(name)s called Muggins.");
  else if (call.points)
    sentence = gettext("%(name)s called Muggins: %(other)s did not announce %(points)s, and loses them.");
  else if (play.points)
    sentence = gettext("%(name)s called Muggins in vain: %(other)s was right to announce %(points)s.");
  return fill(sentence, values);
}

/** The last Muggins call, for as long as it takes play to go once round the table. */
export function describeRecentCall(view) {
  const at = view.history.findLastIndex((move) => move.action === "muggins");
  const since = view.history.slice(at).filter((move) => move.action === "play");
  if (at < 1 || since.length >= view.seats.length) return null;
  return describeMuggins(view, view.history[at], view.history[at - 1]);
}

export function leavingLabel(how) {
  return how === "resigned" ? gettext("resigned") : gettext("forfeited");
}

function playSentence({ layout_kind, rules }, { seat, tile, end }) {
  if (!end && rules.lead_word === "pose") return gettext("%(name)s posed %(tile)s.");
  if (!end) return gettext("%(name)s led %(tile)s.");
  if (layout_kind === "tree") {
    return isDouble(tile)
      ? gettext("%(name)s played %(tile)s. Chickenfoot!")
      : gettext("%(name)s played %(tile)s.");
  }
  if (trainOwner(end) === seat) return gettext("%(name)s played %(tile)s on their own train.");
  const sentences = {
    left: gettext("%(name)s played %(tile)s on the left."),
    right: gettext("%(name)s played %(tile)s on the right."),
    up: gettext("%(name)s played %(tile)s at the top."),
    down: gettext("%(name)s played %(tile)s at the bottom."),
    mexican: gettext("%(name)s played %(tile)s on the Mexican train."),
  };
  return sentences[end] ?? gettext("%(name)s played %(tile)s on %(owner)s’s train.");
}

function actionSentence(view, { seat, action, tile, end }) {
  switch (action) {
    case "play":
      return playSentence(view, { seat, tile, end });
    case "draw":
      return tile ? gettext("%(name)s drew %(tile)s.") : gettext("%(name)s drew a tile.");
    case "pass":
      return gettext("%(name)s passed.");
    case "resign":
      return gettext("%(name)s resigned.");
    case "forfeit":
      return gettext("%(name)s forfeited.");
    case "abandon":
      return gettext("The match ended when its last person left.");
    case "time_called":
      return gettext("Time was called.");
    default:
      return gettext("The match was declared void.");
  }
}

/** How the last hand ended. */
export function describeHandEnd(view) {
  const { end, winner, last_move: move } = view.last_hand;
  if (winner === null && (end === "resigned" || end === "forfeit"))
    return gettext("The match ended when its last person left.");
  const values = { name: view.seats[move?.seat]?.name, side: sideName(view, winner) };
  const blocked =
    winner === null
      ? gettext("The hand was blocked.")
      : gettext("The hand was blocked, and went to %(side)s.");
  const sentence = {
    domino: gettext("%(name)s went out."),
    blocked,
    target: gettext("%(name)s reached the target."),
    resigned: gettext("The hand ended in a resignation."),
    forfeit: gettext("The hand ended in a forfeit."),
    void: gettext("The hand was abandoned."),
  }[end];
  return fill(sentence, values);
}

export function describeResult(view) {
  if (view.status === "void") return gettext("The match was declared void.");
  const winners = view.seats.filter((seat) => view.places[seat.side] === 1);
  const names = LIST.format(winners.map((seat) => seat.name));
  const isShared = new Set(winners.map((seat) => seat.side)).size > 1;
  if (isShared) return fill(gettext("%(names)s share first place."), { names });
  if (winners.includes(view.seats[view.you?.seat])) return gettext("You won the match!");
  return fill(ngettext("%(names)s won the match.", "%(names)s won the match.", winners.length), {
    names,
  });
}

export function describeCall({ call, seats }) {
  const sentence = call.announce
    ? gettext("%(name)s announced %(points)s.")
    : gettext("%(name)s announced nothing.");
  return fill(sentence, { name: seats[call.seat].name, points: call.announce });
}

/** What the whole table must know besides the play. */
export function describeNotices(view) {
  const sentences = {
    token_reissued: gettext("An organiser gave %(name)s a new sign-in during this match."),
    read_by_organiser: gettext(
      "The tiles of %(name)s have been seen through a sign-in that an organiser holds.",
    ),
    second_device: gettext("The tiles of %(name)s have been seen on more than one device."),
    handed_to_bot: gettext("A bot has taken over the seat of %(name)s."),
    handed_to_substitute: gettext("%(name)s has come in as a substitute."),
    resigned: gettext("%(name)s resigned, and a bot plays the seat out."),
    forfeit: gettext("%(name)s forfeited, and a bot plays the seat out."),
  };
  const notices = view.notices.map(({ seat, kind }) => fill(sentences[kind], view.seats[seat]));
  if (view.places || view.status === "void") return notices;
  const leavers = view.seats
    .filter((seat) => seat.left)
    .map((seat) => fill(sentences[seat.left], seat));
  const time = view.time_called
    ? [gettext("Time is called. This is the last hand, unless it ends in a tie.")]
    : [];
  return [...time, ...leavers, ...notices];
}

/** Empty in a game with no drawing. */
export function describeStock({ boneyard_count: count, rules }) {
  if (rules.draw === false) return "";
  const sentence = rules.reserve
    ? gettext("Boneyard: %(count)s, of which %(kept)s stay")
    : gettext("Boneyard: %(count)s");
  return fill(sentence, { count, kept: Math.min(count, rules.reserve) });
}

export function describeHandNumber({ hand, rules }) {
  const sentence =
    hand < rules.hands ? gettext("Hand %(hand)s of %(hands)s") : gettext("Hand %(hand)s");
  return fill(sentence, { hand: hand + 1, hands: rules.hands });
}
