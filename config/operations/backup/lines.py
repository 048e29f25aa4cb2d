"""The format `boneyard-backup/1`: JSON Lines.

    {"format": "boneyard-backup/1", "created_at": "...", "migrations": [["games", "0001_initial"]]}
    {"table": "games_match", "columns": ["id", "created_at"]}
    ["0b1f...", "2026-03-06T19:02:11.504127Z"]
    {"sha256": "..."}

Each table's heading is followed by its rows. The last line is the digest of all the others,
without their line ends.
"""

import zlib
from collections.abc import Iterator
from datetime import datetime
from gzip import BadGzipFile
from hashlib import sha256
from itertools import count
from typing import IO, Any

import msgspec
from django.core.management import CommandError

FAMILY = "boneyard-backup/"
FORMAT = FAMILY + "1"
LONGEST_LINE = 16 * 1024 * 1024
LONGEST_HEADER = 1024 * 1024


class BackupError(CommandError):
    """A backup cannot be made or restored, and nothing has changed."""


class Header(msgspec.Struct):
    format: str
    created_at: datetime
    migrations: list[tuple[str, str]]


class Heading(msgspec.Struct):
    table: str
    columns: list[str]


class Seal(msgspec.Struct):
    sha256: str


Row = list[Any]


class Writer:
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._digest = file, sha256()

    def write(self, item: Header | Heading | tuple[object, ...]) -> None:
        line = msgspec.json.encode(item)
        self._digest.update(line)
        self._file.write(line + b"\n")

    def seal(self) -> None:
        self._file.write(msgspec.json.encode(Seal(self._digest.hexdigest())) + b"\n")


class Reader:
    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._digest = file, sha256()
        first = self._line(LONGEST_HEADER).removeprefix(b"\xef\xbb\xbf")
        self._digest.update(first)
        self.header = _header(first)

    def __iter__(self) -> Iterator[Heading | Row]:
        """The headings and rows. Only a backup that is whole lets the iteration end."""
        for number in count(2):
            line = self._line(LONGEST_LINE)
            if len(line) == LONGEST_LINE:
                raise damaged(f"line {number} is longer than any row can be")
            item = _item(line, number)
            if isinstance(item, Seal):
                return self._check(item)
            self._digest.update(line)
            yield item

    def _check(self, seal: Seal) -> None:
        if seal.sha256 != self._digest.hexdigest():
            raise damaged("its contents do not match its checksum")
        if self._line(LONGEST_HEADER):
            raise damaged("it goes on after its end")

    def _line(self, longest: int) -> bytes:
        try:
            return self._file.readline(longest).rstrip(b"\r\n")
        except (EOFError, BadGzipFile, zlib.error):
            raise damaged("it cannot be unpacked, and may have been cut short") from None


def damaged(how: str) -> BackupError:
    return BackupError(f"The backup is damaged: {how}. Nothing was changed.")


def too_new(what: str) -> BackupError:
    return BackupError(f"The backup comes from a newer Boneyard ({what}). Upgrade this one first.")


def _header(line: bytes) -> Header:
    try:
        found = msgspec.json.decode(line, type=dict[str, Any])
        kind = str(found.get("format"))
        if kind == FORMAT:
            return msgspec.convert(found, Header)
    except (ValueError, msgspec.DecodeError, RecursionError):
        if FORMAT.encode() in line[:100]:
            raise damaged("its first line cannot be read") from None
        kind = ""
    if kind.startswith(FAMILY):
        raise too_new(ascii(kind[:40]))
    raise BackupError(f"This is not a backup: it does not begin as {FORMAT} does.")


def _item(line: bytes, number: int) -> Heading | Row | Seal:
    if not line:
        raise damaged(f"it is cut short after line {number - 1}")
    try:
        item = msgspec.json.decode(line)
        if isinstance(item, list):
            return item
        return msgspec.convert(item, Seal) if "sha256" in item else msgspec.convert(item, Heading)
    except (ValueError, TypeError, msgspec.DecodeError, RecursionError):
        raise damaged(f"line {number} is cut short or cannot be read") from None
