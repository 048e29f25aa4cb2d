"""Whether the reader's spreadsheet writes decimals with a comma, and so wants semicolons."""

from babel.core import get_global
from babel.localedata import locale_identifiers
from babel.numbers import get_decimal_symbol
from django.utils.translation import get_language
from django.utils.translation.trans_real import parse_accept_lang_header

from tournaments.clubs.models import Club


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
        language = next((each for each in locales if each in locale_identifiers()), language)
    return get_decimal_symbol(language) == ","
