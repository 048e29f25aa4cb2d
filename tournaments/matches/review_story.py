"""A review in sentences, as one side reads it. The replay page and the command both tell it."""

from dataclasses import dataclass
from typing import NamedTuple

from games.base.phrases import Phrase, say
from games.review.performance import cost_of
from games.review.shapes import ReviewedChoice, ReviewedPlay, TurningPoint
from tournaments.matches.reviewed import MatchReview, is_own_choice
from tournaments.matches.selectors import Holder, Seatings

EVEN_LUCK = 0.15
MOST_LESSONS = 5
LEAST_HAND_GAP = 0.02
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
        lucks = [-hand["luck"] if self.side else hand["luck"] for hand in self.review["hands"]]
        verdict = say("The tiles fell about evenly.")
        if sum(lucks) > EVEN_LUCK:
            verdict = say("The tiles were with %(names)s.", names=self.names)
        elif sum(lucks) < -EVEN_LUCK:
            verdict = say("The tiles were against %(names)s.", names=self.names)
        count = say(
            "Hands in which they favoured %(names)s: %(good)s of %(hands)s.",
            names=self.names,
            good=sum(luck > 0 for luck in lucks),
            hands=len(lucks),
        )
        return [verdict, count]

    def turning_points(self) -> list[Moment]:
        return list(map(self._turning_point, self.review["turning_points"]))

    def lessons(self) -> list[Moment]:
        """The mistakes that cost most."""
        mistakes = [
            choice
            for choice in self.review["choices"]
            if choice["better"] is not None
            and self.seat in (None, choice["seat"])
            and is_own_choice(choice, self.chooser(choice))
        ]
        return list(map(self._lesson, sorted(mistakes, key=cost_of, reverse=True)[:MOST_LESSONS]))

    def _turning_point(self, point: TurningPoint) -> Moment:
        frame = 0 if point["move"] is None else point["move"] + 1
        cause = say("The deal.")
        if point["seat"] is not None:
            name = self.tables[point["hand"]][frame][point["seat"]].label
            cause = say("%(name)s drew from the boneyard.", name=name)
            if point["tile"]:
                cause = say("%(name)s played %(play)s.", name=name, play=point["tile"])
        before, after = percent(self.own(point["before"])), percent(self.own(point["after"]))
        swing = say("From %(before)s to %(after)s.", before=before, after=after)
        return Moment(point["hand"] + 1, frame, [cause, swing])

    def _lesson(self, choice: ReviewedChoice) -> Moment:
        best, made = choice["plays"][0], choice["plays"][choice["played"]]
        name = self.chooser(choice).label
        sentences = [
            say("%(name)s played %(play)s.", name=name, play=name_of(made, choice)),
            say(
                "%(play)s was better: %(best)s to win the match, against %(made)s.",
                play=name_of(best, choice),
                best=percent(best["chance"]),
                made=percent(made["chance"]),
            ),
            _effect_on_the_hand(best, made),
        ]
        return Moment(choice["hand"] + 1, choice["move"] + 1, sentences)

    def chooser(self, choice: ReviewedChoice) -> Holder:
        return self.tables[choice["hand"]][choice["move"] + 1][choice["seat"]]


def _effect_on_the_hand(best: ReviewedPlay, made: ReviewedPlay) -> Phrase:
    if best["hand_chance"] - made["hand_chance"] < LEAST_HAND_GAP:
        return say("The gain lies in the points, more than in who wins the hand.")
    chances = {"best": percent(best["hand_chance"]), "made": percent(made["hand_chance"])}
    return say("For the hand, %(best)s against %(made)s.", **chances)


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
