import pytest

from games.base.refusals import Refusal
from tests.tournaments.standings.tables import TO_200, TRAIN, game_of
from tournaments.standings import check_scores, forfeit_result, likely_slips


@pytest.mark.parametrize(
    ("scores", "scoring", "places"),
    [
        ([90, 120], TO_200, (2, 1)),
        ([120, 120], TO_200, (1, 1)),
        ([200, 50, 50, 0], TO_200, (1, 2, 2, 4)),
        ([200, 50, 50, 0], TRAIN, (4, 2, 2, 1)),
    ],
)
def test_the_best_score_wins_even_below_the_target(scores, scoring, places):
    assert check_scores(scores, game_of(scoring), sides=len(scores)) == places


@pytest.mark.parametrize(
    ("scores", "code", "cause"),
    [
        ([200], "invalid_scores", "has 2 sides"),
        ([200, -5], "invalid_scores", "-5 is negative"),
        ([10_000, 5], "invalid_scores", "at most 9999"),
        ([120, 120], "tie_not_allowed", "cannot end level"),
    ],
)
def test_scores_that_a_knockout_refuses(scores, code, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        check_scores(scores, game_of(TO_200), sides=2, allow_tie=False)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("scores", "scoring", "slips"),
    [
        ([400, 199], TO_200, []),
        ([401, 20], TO_200, ["401 is more than twice the target of 200."]),
        ([200, 210], TO_200, ["More than one side has reached the target of 200."]),
        ([900, 800], TRAIN, []),
    ],
)
def test_likely_slips(scores, scoring, slips):
    assert [str(slip) for slip in likely_slips(scores, scoring)] == slips


def test_a_match_that_was_played_out_should_have_reached_its_target():
    (slip,) = likely_slips([20, 150], TO_200, played_out=True)
    assert str(slip) == "Nobody has reached the target of 200, and time has not been called."
    assert likely_slips([20, 150], TO_200) == likely_slips([20, 200], TO_200, played_out=True) == []


@pytest.mark.parametrize(
    ("absent", "scores", "places"), [("C", (100, 0), (1, 2)), ("AD", (0, 0), (2, 2))]
)
def test_what_a_forfeit_records(absent, scores, places):
    result = forfeit_result(1, ["AB", "CD"], absent, TO_200)
    assert (result.kind, result.scores, result.places) == ("forfeit", scores, places)
