import pytest

from games.base.refusals import Refusal
from tests.tournaments.standings.tables import TO_200, TRAIN
from tournaments.standings import check_metrics, default_metrics


def test_the_defaults_are_valid_orders():
    assert check_metrics(default_metrics(TO_200), TO_200) == (
        "wins",
        "capped_difference",
        "points_for",
    )
    assert check_metrics(default_metrics(TRAIN), TRAIN) == ("total", "wins", "difference")


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ([], "at least one"),
        (["wins", "elo"], "no metric “elo”. Choose from wins, difference"),
        (["wins", "wins"], "“Wins” is listed twice"),
        (["lot", "wins"], "Put the lot last"),
        (["total"], "where the low score wins"),
    ],
)
def test_orders_that_are_refused(names, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        check_metrics(names, TO_200)
    assert refusal.value.code == "invalid_metrics"
