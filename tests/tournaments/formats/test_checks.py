import pytest

from games.base.refusals import AgainstRules, TooLarge
from tournaments.formats import TableShape, check_entries, check_stages, setup_warnings
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.single_elimination import SingleElimination
from tournaments.formats.swiss import Swiss


def swiss(rounds=3, **options):
    return Swiss(rounds=rounds, **options)


def knockout(**options):
    return SingleElimination(**options)


def round_robin(**options):
    return RoundRobin(**options)


@pytest.mark.parametrize(
    ("stages", "form", "code", "reason"),
    [
        ([], {}, "invalid_stage", "at least one stage"),
        ([swiss(), knockout()], {"rotating": True}, "impossible_format", "Stage 2: A knockout"),
        ([knockout()], {"size": 4}, "impossible_format", "two sides at a table, not 4"),
        ([round_robin()], {"size": 3}, "impossible_format", "two sides at a table, not 3"),
        ([swiss()], {"size": 1}, "impossible_format", "at least two sides"),
        ([swiss()], {"size": 4, "rotating": True}, "impossible_format", "two against two"),
        ([swiss(None)], {}, "invalid_stage", "number of rounds"),
        ([swiss(0)], {}, "invalid_stage", "number of rounds"),
        ([knockout(rounds=3)], {}, "invalid_stage", "Only a Swiss"),
        ([swiss(groups=2)], {}, "invalid_stage", "Only a round robin"),
        ([round_robin(groups=0)], {}, "invalid_stage", "at least one group"),
        ([round_robin(cycles=3)], {}, "invalid_stage", "1 or 2 cycles"),
        ([swiss(third_place=True)], {}, "invalid_stage", "third place"),
        ([knockout(reset=False)], {}, "invalid_stage", "Only double elimination"),
        ([swiss(advance=4)], {}, "invalid_stage", "Everyone plays the first stage"),
        ([swiss(), knockout(advance=0)], {}, "too_few_entries", "at least 2"),
        ([swiss(), round_robin(advance=5, groups=3)], {}, "too_few_entries", "at least 6"),
        ([swiss(), swiss(advance=4), knockout(advance=8)], {}, "too_many_advance", "Stage 3: 8"),
    ],
)
def test_an_impossible_set_up_is_refused_with_its_reason(stages, form, code, reason):
    with pytest.raises(AgainstRules, match=reason) as refused:
        check_stages(stages, TableShape(**form))
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("stages", "form", "fewest", "code"),
    [
        ([knockout()], {}, 2, "too_few_entries"),
        ([swiss()], {"rotating": True}, 4, "too_few_entries"),
        ([swiss()], {"size": 6}, 2, "too_few_entries"),
        ([round_robin(groups=3)], {}, 6, "too_few_entries"),
        ([swiss(), knockout(advance=8)], {}, 8, "too_many_advance"),
    ],
)
def test_a_start_needs_enough_entries(stages, form, fewest, code):
    check_entries(stages, fewest, TableShape(**form))
    with pytest.raises(AgainstRules) as refused:
        check_entries(stages, fewest - 1, TableShape(**form))
    assert refused.value.code == code


def test_ten_thousand_entries_are_the_most():
    check_entries([swiss()], 10_000, TableShape())
    with pytest.raises(TooLarge, match="at most 10000 entries"):
        check_entries([swiss()], 10_001, TableShape())


@pytest.mark.parametrize(
    ("stages", "entries", "form", "warning"),
    [
        ([swiss(4)], 6, {}, "a rematch may be unavoidable after round 3"),
        ([swiss(5)], 5, {}, "a rematch may be unavoidable after round 3"),
        ([swiss(6)], 6, {}, "cannot play 6 rounds without a rematch"),
        ([swiss(), swiss(4, advance=4)], 40, {}, "Stage 2: 4 entries cannot"),
        ([swiss(5)], 8, {"rotating": True}, "a partner may have to be repeated"),
        ([swiss(4)], 4, {"rotating": True}, "without repeating a partner"),
        ([swiss(2)], 11, {"size": 4}, "without repeating table-mates"),
        ([swiss(6)], 16, {"size": 4}, "without repeating table-mates"),
        ([round_robin(groups=2)], 9, {}, "equal groups"),
        ([round_robin()], 6, {"rotating": True}, "not everyone can partner everyone"),
        ([knockout(third_place=True)], 3, {}, "no match for third place"),
    ],
)
def test_a_doubtful_set_up_is_warned_of(stages, entries, form, warning):
    (phrase,) = setup_warnings(stages, entries, TableShape(**form))
    assert warning in str(phrase)


@pytest.mark.parametrize(
    ("stages", "entries", "form"),
    [
        ([swiss(3)], 4, {}),
        ([swiss(3), knockout(advance=4, third_place=True)], 6, {}),
        ([swiss(7)], 16, {"rotating": True}),
        ([swiss(5)], 16, {"size": 4}),
        ([round_robin(groups=2)], 10, {"rotating": True}),
        ([swiss()], 0, {"size": 4}),
        ([swiss()], 1, {}),
    ],
)
def test_a_sound_or_still_empty_set_up_is_not(stages, entries, form):
    assert setup_warnings(stages, entries, TableShape(**form)) == []
