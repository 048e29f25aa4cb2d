"""Reading records from a file, however an editor has saved it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from games.engine.replaying import BadRecord, check_record, fault_report
from games.phrases import Phrase, say

_DECODER = json.JSONDecoder()
_CONTENT = re.compile(r"[^\s\ufeff\x1a]")  # joined files keep their byte-order marks
_RECORD_START = re.compile(r"^\ufeff?\{", re.MULTILINE)


def read_records(data: bytes) -> Iterator[object]:
    """Each JSON value in a file that holds one record, or several one after another.

    One that cannot be read comes as a BadRecord, unraised, and reading goes on with the next
    line that opens a record.
    """
    text = data.decode(json.detect_encoding(data), errors="replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    content = _CONTENT.search(text)
    if content is None:
        yield BadRecord(say("The file is empty."))
    while content:
        try:
            record, end = _DECODER.raw_decode(text, content.start())
        except (ValueError, RecursionError) as error:
            following = _RECORD_START.search(text, content.end())
            end = following.start() if following else len(text)
            record = BadRecord(_what_is_wrong(text, content.start(), end, error))
        yield record
        content = _CONTENT.search(text, end)


def check_records(data: bytes) -> Iterator[dict[str, Any]]:
    """`check_record` for each record in a file."""
    for record in read_records(data):
        yield fault_report(record) if isinstance(record, BadRecord) else check_record(record)


def _what_is_wrong(text: str, start: int, end: int, error: Exception) -> Phrase:
    line = text.count("\n", 0, start) + 1
    if isinstance(error, RecursionError):
        return say("The JSON that starts on line %(line)s is nested too deeply.", line=line)
    if not isinstance(error, json.JSONDecodeError):
        return say("The JSON that starts on line %(line)s has too long a number.", line=line)
    last = start + len(text[start:end].rstrip())
    if error.pos >= last or error.msg.startswith("Unterminated"):
        return say("The record that starts on line %(line)s is cut short.", line=line)
    return say(
        "This is not valid JSON: see line %(line)s, column %(column)s.",
        line=error.lineno,
        column=error.colno,
    )
