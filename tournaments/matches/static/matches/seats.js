// The players around the table: their tiles, their scores, and whose turn it is.

import { classes, html, keep } from "./elements.js";
import { hasPegs } from "./pegs.js";
import { tilePicture } from "./tiles.js";
import { bonusName, fill, leavingLabel } from "./words.js";

/** Fill `list` with a plate for each seat. Where a seat has `tiles`, they are shown face up. */
export function showSeats(list, view) {
  const plates = keep(
    list,
    view.seats.map((_, number) => String(number)),
    () => html("li", {}),
  );
  list.dataset.count = view.seats.length;
  list.classList.toggle("crowded", view.seats.length > 4);
  view.seats.forEach((seat, number) => {
    const plate = plates.get(String(number));
    const inTurn = view.status === "playing" && view.turn === number;
    plate.className = classes({
      seat: true,
      "in-turn": inTurn,
      mine: view.you?.seat === number,
      gone: seat.left,
      winner: view.places?.[seat.side] === 1,
      [`pair-${seat.side}`]: view.rules.partners,
      [`side-${seat.side}`]: hasPegs(view),
    });
    plate.setAttribute("aria-current", inTurn);
    plate.replaceChildren(...plateParts(view, seat, number).filter(Boolean));
  });
}

function plateParts(view, seat, number) {
  const score = view.scores[seat.side];
  const bonus = bonusOf(view, number);
  const remark = bonus ?? remarkOf(view, seat, number);
  const label = seat.left ? leavingLabel(seat.left) : roleOf(view, seat, number);
  const held = ngettext("%(count)s tile", "%(count)s tiles", seat.tile_count);
  const points = ngettext("%(count)s point", "%(count)s points", score);
  return [
    html("span", { class: "name", title: seat.name }, nameParts(seat.name)),
    figure("score", score, fill(points, { count: score })),
    figure("held", seat.tile_count, fill(held, { count: seat.tile_count })),
    label && html("span", { class: "label" }, label),
    remark && html("span", { class: classes({ remark: true, loud: bonus || seat.domino }) }, remark),
    view.rules.target && progress(hasPegs(view) ? 1 : score / view.rules.target),
    seat.tiles &&
      html(
        "div",
        { class: "face-up" },
        ...seat.tiles.map((tile) => tilePicture(tile, { upright: true })),
      ),
  ];
}

function roleOf({ you, seats }, seat, number) {
  const isPartner = you && you.seat !== number && seats[you.seat].side === seat.side;
  return [isPartner && gettext("partner"), seat.bot && gettext("bot")].filter(Boolean).join(", ");
}

/** A name that has to be cut keeps its number, which is all that tells one bot from another. */
function nameParts(name) {
  const [, start, number] = name.match(/^(.*?)( \S{1,2})?$/su);
  return html("bdi", {}, html("span", {}, start), number);
}

/** A bare number for the eye, and the whole phrase for a screen reader. */
function figure(kind, number, phrase) {
  return html(
    "span",
    { class: kind, title: phrase },
    html("span", { "aria-hidden": true }, String(number)),
    html("span", { class: "visually-hidden" }, phrase),
  );
}

function progress(share) {
  const bar = html("span", { class: "progress", "aria-hidden": true });
  bar.style.setProperty("--done", Math.min(1, share));
  return bar;
}

/** The seat's latest bonus, for as long as it takes play to go once round the table. */
function bonusOf({ history, seats }, number) {
  const bonuses = history.slice(-seats.length).flatMap((move) => move.bonuses ?? []);
  const bonus = bonuses.findLast(({ seat }) => seat === number);
  return bonus && `${bonusName(bonus.reason)} +${bonus.points}`;
}

/** What the seat would have said aloud on its last turn. */
function remarkOf(view, seat, number) {
  if (seat.domino) return gettext("Domino!");
  const at = view.history.findLastIndex((move) => move.seat === number && move.action !== "muggins");
  const [move, next] = [view.history[at], view.history[at + 1]];
  if (move?.action === "pass" && view.turn !== number) return gettext("passed");
  if (move?.ignored?.reason === "overshoot") return gettext("too many");
  if (!move?.points) return null;
  return next?.action === "muggins" && next.points ? gettext("Muggins!") : `+${move.points}`;
}
