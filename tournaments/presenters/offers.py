"""The clocks that a friendly is offered with, in words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

HOUR, DAY = 60 * 60, 24 * 60 * 60
CLOCKS = {
    20: _("20 seconds a move"),
    60: _("A minute a move"),
    HOUR: _("An hour a move"),
    DAY: _("A day a move"),
    3 * DAY: _("Three days a move"),
    None: _("No clock"),
}


def clock_title(seconds: int | None) -> str:
    if seconds in CLOCKS:
        return str(CLOCKS[seconds])
    sentence = ngettext("%(count)s second a move", "%(count)s seconds a move", seconds or 0)
    return sentence % {"count": seconds}
