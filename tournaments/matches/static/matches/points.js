// Where points come from, in words: the count of the ends, and the breakdown of a hand.

import { bonusName, describeFoot, fill } from "./words.js";

// So near an exact target, a single play may hit it or pass it.
const NEAR_THE_TARGET = 10;

/** The line that a player reckons by: the count, an exact finish, the stake or the open foot. */
export function describeReckoning(view) {
  const parts = [describeCount(view), describeNeed(view), describeStake(view), describeFoot(view)];
  return parts.filter(Boolean).join(" · ");
}

function describeNeed({ rules, seats, scores, turn }) {
  if (!rules.exact_target || turn === null) return "";
  const { name, side } = seats[turn];
  const points = rules.target - scores[side];
  if (points > NEAR_THE_TARGET) return "";
  return fill(gettext("%(name)s needs exactly %(points)s"), { name, points });
}

function describeStake({ hand_worth: points, turn }) {
  if (!(points > 1) || turn === null) return "";
  return fill(gettext("This hand is worth %(points)s"), { points });
}

/** "Ends: 3 + (5+5) = 13", where the brackets are a double. Empty if the game shows no count. */
function describeCount({ counted_ends: counted, line }) {
  const ends = Object.entries(counted ?? {});
  if (!ends.length) return "";
  const hasGrown = line.left.length + line.right.length > 0;
  const term = ([end, count]) => {
    const outermost = line[end].at(-1) ?? line.centre;
    const isDouble = hasGrown && count > 0 && outermost === `${count / 2}-${count / 2}`;
    return isDouble ? `(${count / 2}+${count / 2})` : count;
  };
  const total = ends.reduce((sum, [, count]) => sum + count, 0);
  return fill(gettext("Ends: %(sum)s = %(total)s"), { sum: ends.map(term).join(" + "), total });
}

/** One side's parts of a `breakdown`: "8 pips left, rounded to 10, and 20 in play". */
export function describeParts(parts, rules) {
  const join = (first, second) => fill(gettext("%(first)s, and %(second)s"), { first, second });
  return parts.length ? parts.map((part) => describePart(part, rules)).reduce(join) : "";
}

/** What a hand brought that the table would shout about: a bonus for its last play, or a wipe. */
export function describeFeats({ last_hand: { last_move: move, adjustments = [] } }) {
  const isWiped = adjustments.some(({ reason }) => reason === "wipe");
  return [
    ...(move?.bonuses ?? []).map(({ reason }) =>
      fill(gettext("%(bonus)s!"), { bonus: bonusName(reason) }),
    ),
    isWiped && gettext("Wiped! Every side has won a hand, so all go back to love."),
  ]
    .filter(Boolean)
    .join(" ");
}

/** Why a hand that was blocked or cut short was scored as it was. */
export function describeRuling({ last_hand: { end, winner }, rules }) {
  if (end === "target") return gettext("The tiles left are not counted.");
  if (end !== "blocked" || !rules.blocked_winner) return "";
  if (winner === null) return gettext("It is a tie, so nobody wins the hand.");
  const rule = {
    lowest_side: gettext("The side with the fewest pips wins it."),
    lowest_hand: gettext("The side with the lightest single hand wins it."),
    blocker_and_next: gettext("Of the player who blocked it and the next, the lighter hand wins."),
  }[rules.blocked_winner];
  const tie = {
    blocker: gettext("A tie goes to the last tile laid."),
    leader: gettext("A tie goes to the side that led."),
  }[rules.blocked_tie];
  return [rule, tie].filter(Boolean).join(" ");
}

function describePart(part, rules) {
  const values = { ...part, bonus: bonusName(part.reason), lost: -part.points };
  const counted = fill(sentenceFor(part, rules), values);
  const unrounded = Math.max(0, part.pips - (part.own_pips ?? 0));
  if (!("pips" in part) || part.points === unrounded) return counted;
  return fill(gettext("%(counted)s, rounded to %(points)s"), { counted, points: part.points });
}

function sentenceFor({ reason, pips, points }, rules) {
  switch (reason) {
    case "play":
      return gettext("%(points)s in play");
    case "opponents_pips":
      return ngettext("%(pips)s pip left", "%(pips)s pips left", pips);
    case "all_pips":
      return ngettext("%(pips)s pip left in all hands", "%(pips)s pips left in all hands", pips);
    case "net_pips":
      return ngettext(
        "%(pips)s pip left, less their own %(own_pips)s",
        "%(pips)s pips left, less their own %(own_pips)s",
        pips,
      );
    case "pips_held":
      return ngettext("%(pips)s pip held", "%(pips)s pips held", pips);
    case "double_blank_held":
      return gettext("%(points)s for holding 0-0");
    case "went_out":
      return gettext("%(points)s for going out");
    case "hand_won":
      return rules.count === "hands" ? gettext("a chalk") : gettext("%(points)s for the hand");
    case "one_all_play_two":
      return gettext("%(points)s more for one-all-play-two");
    case "wipe":
      return gettext("%(lost)s wiped");
    case "overshoot":
      return gettext("%(ignored)s ignored for passing the target");
    case "first_score":
      return gettext("%(ignored)s ignored before a first score");
    case "bonus_early_hands":
      return gettext("%(points)s for an early hand");
    default:
      if (reason.startsWith("bonus_")) return gettext("%(bonus)s %(points)s");
      return ngettext("%(points)s point", "%(points)s points", Math.abs(points));
  }
}
