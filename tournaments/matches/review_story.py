"""A review in sentences, as one side reads it. The replay page and the command both tell it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from games.base.phrases import Phrase, say
from games.review.performance import cost_of, good_hands, luck_by_hand
from games.review.shapes import ReviewedChoice, ReviewedPlay, TurningPoint
from tournaments.matches.reviewed import MatchReview, is_own_choice
from tournaments.matches.selectors import Holder, Seatings

EVEN_LUCK = 0.15
MOST_LESSONS = 5
NOTICEABLE_GAP = 0.02
_ON_END = {
    "left": say("on the left"),
    "right": say("on the right"),
    "up": say("at the top"),
    "down": say("at the bottom"),
}


class Moment(NamedTuple):
    """Something to look at in the replay, where hands count from 1 and the deal is frame 0."""

    hand: int
    frame: int
    sentences: list[Phrase]


@dataclass(frozen=True, slots=True)
class Story:
    """With a `seat`, its own mistakes are the lessons. Without, all are, and side 0 is followed."""

    review: MatchReview
    tables: Seatings
    seat: int | None

    @property
    def side(self) -> int:
        return (self.seat or 0) % 2

    @property
    def names(self) -> str:
        return " & ".join(holder.label for holder in self.tables[-1][-1][self.side :: 2])

    def own(self, chance: float) -> float:
        """Side 0's chance, as that of the side that is followed."""
        return 1 - chance if self.side else chance

    def luck(self) -> list[Phrase]:
        hands, names = self.review["hands"], self.names
        lucks = luck_by_hand(hands, self.side)
        verdict = say("The tiles fell about evenly.")
        if sum(lucks) > EVEN_LUCK:
            verdict = say("The tiles were with %(names)s.", names=names)
        elif sum(lucks) < -EVEN_LUCK:
            verdict = say("The tiles were against %(names)s.", names=names)
        count = say(
            "Lucky hands for %(names)s: %(good)s. Unlucky ones: %(bad)s.",
            names=names,
            good=good_hands(hands, self.side),
            bad=good_hands(hands, 1 - self.side),
        )
        return [verdict, count]

    def players(self) -> list[dict[str, Any]]:
        """With their accuracy and luck as they are shown."""
        return [
            {
                **player,
                "accuracy": None if player["accuracy"] is None else percent(player["accuracy"]),
                "luck": points(player["luck"]),
            }
            for player in self.review["players"]
        ]

    def turning_points(self) -> list[Moment]:
        return list(map(self._turning_point, self.review["turning_points"]))

    def own_choices(self) -> list[ReviewedChoice]:
        return [
            choice
            for choice in self.review["choices"]
            if self.seat in (None, choice["seat"]) and is_own_choice(choice, self.chooser(choice))
        ]

    def lessons(self) -> list[Moment]:
        """The mistakes that cost most."""
        mistakes = [choice for choice in self.own_choices() if choice["better"] is not None]
        return list(map(self._lesson, sorted(mistakes, key=cost_of, reverse=True)[:MOST_LESSONS]))

    def caption(self, choice: ReviewedChoice) -> list[Phrase]:
        """What goes above a choice's plays."""
        name = self.chooser(choice).label
        sentences = [say("The chance of winning the match, as %(name)s could see it.", name=name)]
        if choice["better"] is None and cost_of(choice) > NOTICEABLE_GAP:
            sentences.append(say("Too close to call."))
        return sentences

    def _turning_point(self, point: TurningPoint) -> Moment:
        frame = 0 if point["move"] is None else point["move"] + 1
        seat, seated = point["seat"], self.tables[point["hand"]][frame]
        name = "" if seat is None else seated[seat].label
        cause = {
            "deal": say("The deal."),
            "play": say("%(name)s played %(play)s.", name=name, play=point["tile"]),
            "draw": say("%(name)s drew from the boneyard.", name=name),
            "resign": say("%(name)s resigned.", name=name),
            "forfeit": say("%(name)s forfeited.", name=name),
        }[point["action"]]
        before, after = percent(self.own(point["before"])), percent(self.own(point["after"]))
        swing = say("From %(before)s to %(after)s.", before=before, after=after)
        return Moment(point["hand"] + 1, frame, [cause, swing])

    def _lesson(self, choice: ReviewedChoice) -> Moment:
        best, made = choice["plays"][0], choice["plays"][choice["played"]]
        sentences = [
            say(
                "%(name)s played %(play)s, where %(better)s was better.",
                name=self.chooser(choice).label,
                play=name_of(made, choice),
                better=name_of(best, choice),
            ),
            say(
                "That had a chance of %(best)s to win the match, instead of %(made)s.",
                best=percent(best["chance"]),
                made=percent(made["chance"]),
            ),
            _effect_on_the_hand(best, made),
        ]
        return Moment(choice["hand"] + 1, choice["move"] + 1, sentences)

    def chooser(self, choice: ReviewedChoice) -> Holder:
        return self.tables[choice["hand"]][choice["move"] + 1][choice["seat"]]


def _effect_on_the_hand(best: ReviewedPlay, made: ReviewedPlay) -> Phrase:
    if best["hand_chance"] - made["hand_chance"] < NOTICEABLE_GAP:
        return say("It would not win the hand more often, but it does more for the score.")
    chances = {"best": percent(best["hand_chance"]), "made": percent(made["hand_chance"])}
    return say("It would win the hand %(best)s of the time, instead of %(made)s.", **chances)


def percent(chance: float) -> Phrase:
    return say("%(number)s%%", number=round(100 * chance))


def points(change: float) -> str:
    """A change in a chance, in percentage points."""
    return f"{round(100 * change):+}".replace("-", "−").replace("+0", "0")


def place_of(play: ReviewedPlay, choice: ReviewedChoice) -> Phrase | None:
    """Where the tile goes, if it could go elsewhere to another effect."""
    others = [each for each in choice["plays"] if each["tile"] == play["tile"]]
    if any(each.get("on") == play.get("on") and not is_alike(each, play) for each in others):
        return _ON_END[play["end"]]
    if any(each.get("on") != play.get("on") for each in others):
        return say("on the %(number)s", number=play["on"])
    return None


def name_of(play: ReviewedPlay, choice: ReviewedChoice) -> Phrase | str:
    place = place_of(play, choice)
    return say("%(tile)s %(place)s", tile=play["tile"], place=place) if place else play["tile"]


def different_plays(choice: ReviewedChoice) -> list[ReviewedPlay]:
    """One of each, the best first. Of those that come to the same, it is the one that was made."""
    plays, made = choice["plays"], choice["plays"][choice["played"]]
    firsts = [p for n, p in enumerate(plays) if not any(is_alike(p, q) for q in plays[:n])]
    return [made if is_alike(play, made) else play for play in firsts]


def is_alike(one: ReviewedPlay, other: ReviewedPlay) -> bool:
    return {**one, "end": ""} == {**other, "end": ""}
