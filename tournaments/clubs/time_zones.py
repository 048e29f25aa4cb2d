"""A club's time zone, and the times that people give in it."""

from datetime import UTC, datetime
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from games.base.phrases import say
from games.base.refusals import Malformed

DEFAULT_ZONE = "UTC"


@cache
def zone_names() -> list[str]:
    return sorted(available_timezones() - {"Factory", "localtime"})


def clean_zone(typed: str) -> str:
    """The IANA name that was meant, whatever its case."""
    names = {name.lower(): name for name in zone_names()}
    wanted = typed.strip().lower().replace(" ", "_")
    if wanted in names:
        return names[wanted]
    by_city = {name.rpartition("/")[2]: name for name in names}
    likely = get_close_matches(wanted.rpartition("/")[2][:40], by_city, n=1)
    raise Malformed(
        "bad_time_zone",
        say(
            "There is no time zone “%(typed)s”. Give an IANA name, such as %(example)s.",
            typed=typed[:40],
            example=names[by_city[likely[0]]] if likely else "America/Puerto_Rico",
        ),
    )


def in_utc(moment: datetime, zone: ZoneInfo) -> datetime:
    """A time without an offset is in `zone`. Of an hour that comes twice, it is the first."""
    if moment.tzinfo:
        return moment.astimezone(UTC)
    found = moment.replace(tzinfo=zone).astimezone(UTC)
    if found.astimezone(zone).replace(tzinfo=None) != moment:
        raise Malformed(
            "no_such_time",
            say(
                "The clocks skip %(time)s in %(zone)s. Choose another time.",
                time=f"{moment:%Y-%m-%d %H:%M}",
                zone=zone.key,
            ),
        )
    return found
