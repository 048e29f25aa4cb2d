"""What reaches the log: no secret, and no flood."""

import logging
import re
from collections import Counter
from collections.abc import Hashable
from traceback import walk_tb

from django.conf import settings

from tournaments.clubs.secret import SECRET

SECRETS = re.compile(
    "|".join(
        [
            SECRET.pattern,
            r"whsec_[\w+/=]{16,}",
            r"(?:(?<=sign-up/)|(?<=sign-up%2F))[\w-]{16,}",
            r"(?<=://)[^\s/@:]*:\S*(?=@)",
            r"(?<=password=)[^\s&]+",
        ]
    ),
    re.IGNORECASE,
)
# By name, since every command loads this module and few need Redis.
OUTAGES = {
    "celery.beat.SchedulingError",
    "django.db.utils.InterfaceError",
    "django.db.utils.OperationalError",
    "kombu.exceptions.OperationalError",
    "redis.exceptions.ConnectionError",
    "redis.exceptions.TimeoutError",
}
QUIET_SECONDS = 60
MOST_KINDS = 1000
ALWAYS = {"always": True}  # the `extra` of a line whose sender sees to it that it is rare


class SecretlessFormatter(logging.Formatter):
    """Masks tokens, links, sign-up keys and passwords wherever they stand, tracebacks included."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return SECRETS.sub("[secret]", super().format(record))


class FloodFilter(logging.Filter):
    """Lets each kind of trouble through once a minute, with a count of the repeats."""

    def __init__(self) -> None:
        super().__init__()
        self._told_at: dict[Hashable, float] = {}
        self._repeats: Counter[Hashable] = Counter()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING or getattr(record, "always", False):
            return True
        kind = _kind(record)
        if 0 <= record.created - self._told_at.get(kind, 0) < QUIET_SECONDS:
            self._repeats[kind] += 1
            return False
        if len(self._told_at) >= MOST_KINDS:
            self._told_at.clear()
            self._repeats.clear()
        self._told_at[kind] = record.created
        _shorten_outage(record)
        if repeats := self._repeats.pop(kind, 0):
            record.msg, record.args = "%s (and %d more like it)", (record.getMessage(), repeats)
        return True


def _error(record: logging.LogRecord) -> BaseException | None:
    return record.exc_info[1] if record.exc_info else None


def _is_outage(error: BaseException | None) -> bool:
    return f"{type(error).__module__}.{type(error).__name__}" in OUTAGES


def _kind(record: logging.LogRecord) -> Hashable:
    """Where it was logged and, for a fault of ours, where that was raised."""
    error = _error(record)
    frames = [] if error is None or _is_outage(error) else walk_tb(error.__traceback__)
    raised_at = [(frame.f_code.co_filename, line) for frame, line in frames][-1:]
    return record.name, str(record.msg), type(error).__name__, *raised_at


def _shorten_outage(record: logging.LogRecord) -> None:
    """Drop the traceback of a database or Redis outage, since it says nothing of the cause."""
    if _is_outage(error := _error(record)):
        record.msg, record.args = "%s (%s)", (first_line(record.getMessage()), first_line(error))
        record.exc_info = record.exc_text = None


def first_line(text: object) -> str:
    """The first line of an error, where a database driver gives the cause."""
    return str(text).partition("\n")[0]


def speak_up() -> None:
    """Log at INFO, as a service should, unless a level has been set."""
    if settings.LOG_LEVEL is None:
        for package in ("config", "games", "tournaments"):
            logging.getLogger(package).setLevel(logging.INFO)
