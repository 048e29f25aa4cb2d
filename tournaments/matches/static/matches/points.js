// Where points come from, in words: the count of the ends, and the breakdown of a hand.

import { fill } from "./words.js";

/** "Ends: 3 + (5+5) = 13", where the brackets are a double. Empty if the game shows no count. */
export function describeCount({ counted_ends: counted, line }) {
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
export function describeParts(parts) {
  const join = (first, second) => fill(gettext("%(first)s, and %(second)s"), { first, second });
  return parts.length ? parts.map(describePart).reduce(join) : "";
}

/** Why a hand that was blocked or cut short was scored as it was. */
export function describeRuling({ last_hand: { end, winner }, rules }) {
  if (end === "target") return gettext("The tiles left are not counted.");
  if (end !== "blocked" || !rules.blocked_winner) return "";
  if (winner === null) return gettext("It is a tie, so nobody wins the hand.");
  const rule = {
    lowest_side: gettext("The side with the fewest pips wins it."),
    lowest_hand: gettext("The side with the lightest single hand wins it."),
  }[rules.blocked_winner];
  const tie = rules.blocked_tie === "blocker" && gettext("A tie goes to the last tile laid.");
  return [rule, tie].filter(Boolean).join(" ");
}

function describePart(part) {
  const counted = fill(sentenceFor(part), part);
  const unrounded = Math.max(0, part.pips - (part.own_pips ?? 0));
  if (!("pips" in part) || part.points === unrounded) return counted;
  return fill(gettext("%(counted)s, rounded to %(points)s"), { counted, points: part.points });
}

function sentenceFor({ reason, pips, points }) {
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
    default:
      return ngettext("%(points)s point", "%(points)s points", Math.abs(points));
  }
}
