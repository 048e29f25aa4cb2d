"""The log format."""

import logging

from tournaments.clubs.secret import SECRET


class SecretlessFormatter(logging.Formatter):
    """Masks tokens and one-time links wherever they stand, tracebacks included."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return SECRET.sub("[secret]", super().format(record))
