"""A series at an online table, where each match that ends may call for the next."""

from collections.abc import Sequence

from games.models import Match
from tournaments.matches.services import refereeing
from tournaments.models import EarlierMatch, Pairing, Result, Tournament
from tournaments.selectors.verdicts import Verdict, of_series
from tournaments.services import online
from tournaments.services.locking import show_results
from tournaments.standings.series import firsts, is_decided


def verdict_after(pairing: Pairing, latest: Verdict) -> Verdict | None:
    """What the table comes to after its latest match, or None if another is to be played.

    A forfeit of any match is a forfeit of the series.
    """
    if pairing.best_of == 1 or latest.kind != Result.Kind.PLAYED:
        return latest
    earlier = Match.objects.filter(in_series__pairing=pairing).order_by("in_series__number")
    played = [*earlier.values_list("scores", "places"), (latest.scores, latest.places)]
    won = firsts([places for _, places in played if places])
    may_stop = pairing.time_called and not (pairing.key and won[0] == won[1])
    if may_stop or is_decided(won, pairing.best_of):
        return of_series(latest.sides, [scores for scores, _ in played], won)
    return None


def deal_next(tournament: Tournament, pairings: Sequence[Pairing]) -> None:
    """Once time is called, only a level knockout goes on, and then for one deciding hand."""
    if not pairings:
        return
    EarlierMatch.objects.bulk_create(
        EarlierMatch(pairing=each, number=each.earlier_matches.count() + 1, match=each.match)
        for each in pairings
        if each.match
    )
    rows = Pairing.objects.filter(id__in=[pairing.id for pairing in pairings])
    rows.update(match=None)
    online.deal(tournament, rows)
    deciding = rows.filter(time_called=True).values_list("match", flat=True)
    online.while_live(deciding, refereeing.call_time)
    show_results(tournament, pairings)
