"""Whether decimals are written with a comma. A spreadsheet that has one wants semicolons."""

from functools import cache

from babel.core import get_global
from babel.localedata import locale_identifiers
from babel.numbers import get_decimal_symbol
from django.utils.translation import get_language
from django.utils.translation.trans_real import parse_accept_lang_header

from tournaments.clubs.models import Club, Player


def has_decimal_comma(club: Club, accept_language: str = "") -> bool:
    """By the active language, as it is written in the club's country or else in the browser's.

    Spanish has a comma in Spain and Argentina, but a point in Mexico and Puerto Rico.
    """
    language = (get_language() or "en").partition("-")[0]
    if language == "es":
        tags = [tag.partition("-") for tag, _ in parse_accept_lang_header(accept_language)]
        regions = [region.upper() for spoken, _, region in tags if spoken == language]
        zone = get_global("zone_aliases").get(club.time_zone, club.time_zone)
        country = get_global("zone_territories").get(zone)
        locales = [f"es_{region}" for region in (country, *regions)]
        language = next((each for each in locales if each in _locales()), language)
    return get_decimal_symbol(language) == ","


def figure(value: float, decimal_comma: bool) -> str:
    return str(value).replace(".", ",") if decimal_comma else str(value)


def rating_of(player: Player) -> str:
    """To two decimals at most."""
    if player.rating is None:
        return ""
    rating = round(player.rating, 2)
    return figure(int(rating) if rating.is_integer() else rating, has_decimal_comma(player.club))


@cache
def _locales() -> frozenset[str]:
    return frozenset(locale_identifiers())
