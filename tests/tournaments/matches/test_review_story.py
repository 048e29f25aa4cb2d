import pytest

from tournaments.matches.review_story import Story, different_plays, name_of, points
from tournaments.matches.selectors import Holder


def play(tile, end, on, chance, hand_chance=0.5):
    return {"tile": tile, "end": end, "on": on, "chance": chance, "hand_chance": hand_chance}


def choice(seat, best, made, **more):
    return {
        "hand": 0,
        "move": 0,
        "seat": seat,
        "plays": [best, made],
        "played": 1,
        "better": 0,
    } | more


def story(seat, choices=(), luck=0.0):
    names = ("Ada", "Ben", "Cy", "Di")
    table = [Holder(None, name, "", "", None, 0, None, "") for name in names]
    return Story({"choices": choices, "hands": [{"luck": luck}]}, [[table, table]], seat)


def told(sentences):
    return " ".join(map(str, sentences))


@pytest.mark.parametrize(
    ("seat", "luck", "words"),
    [
        (2, 0.2, "The tiles were with Ada & Cy. Lucky hands for Ada & Cy: 1. Unlucky ones: 0."),
        (1, 0.2, "The tiles were against Ben & Di. Lucky hands for Ben & Di: 0. Unlucky ones: 1."),
        (None, 0.005, "The tiles fell about evenly. Lucky hands for Ada & Cy: 0. Unlucky ones: 0."),
    ],
)
def test_luck_is_told_from_the_readers_side(seat, luck, words):
    assert told(story(seat, luck=luck).luck()) == words


def test_a_readers_lessons_are_their_own_mistakes_with_the_costliest_first():
    small = choice(1, play("1-2", "left", 1, 0.52), play("1-5", "left", 1, 0.5))
    large = choice(1, play("3-5", "left", 3, 0.6, 0.7), play("3-5", "right", 5, 0.4))
    others = [small | {"seat": 3}, large | {"by": "timeout"}, large | {"better": None}]
    assert [told(each.sentences) for each in story(1, [small, large, *others]).lessons()] == [
        "Ben played 3-5 on the 5, where 3-5 on the 3 was better. "
        "That had a chance of 60% to win the match, instead of 40%. "
        "It would win the hand 70% of the time, instead of 50%.",
        "Ben played 1-5, where 1-2 was better. "
        "That had a chance of 52% to win the match, instead of 50%. "
        "It would not win the hand more often, but it does more for the score.",
    ]


def test_a_gap_that_is_no_mistake_is_called_too_close():
    mistake = choice(1, play("1-2", "left", 1, 0.6), play("1-5", "left", 1, 0.5))
    caption = "The chance of winning the match, as Ben could see it."
    assert told(story(0).caption(mistake)) == caption
    assert told(story(0).caption(mistake | {"better": None})) == f"{caption} Too close to call."


def test_ends_that_show_one_number_are_named_only_if_it_matters_which():
    up, down, left = (
        play("2-4", "up", 4, 0.6),
        play("2-4", "down", 4, 0.6),
        play("2-4", "left", 4, 0.5),
    )
    alike, unlike = choice(0, up, down), choice(0, up, left)
    assert (different_plays(alike), name_of(down, alike)) == ([down], "2-4")
    names = [str(name_of(each, unlike)) for each in different_plays(unlike)]
    assert names == ["2-4 at the top", "2-4 on the left"]


def test_luck_has_a_sign_unless_it_rounds_to_nothing():
    assert list(map(points, (0.234, -0.1, -0.004, 0.1))) == ["+23", "−10", "0", "+10"]
