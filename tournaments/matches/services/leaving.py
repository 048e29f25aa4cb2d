"""Ends a friendly match when its last person leaves, so that bots do not play on for nobody."""

from games.engine import Abandon
from games.store import EventWriter
from tournaments.matches.models import ClubMatch
from tournaments.matches.selectors import table_of


def end_deserted_friendly(writer: EventWriter, seat: int, **_: object) -> None:
    """Abandon a friendly match if `seat`, which has just left, held its last person."""
    holders = table_of(writer.match).holders
    people = {number for number, holder in enumerate(holders) if not holder.bot}
    was_last = seat in people and people <= set(writer.state.leavers)
    if was_last and ClubMatch.objects.filter(match=writer.match, friendly=True).exists():
        writer.run(Abandon())
