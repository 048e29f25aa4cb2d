"""Reading records from a file, however an editor has saved it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from games.base.phrases import Phrase, say
from games.engine.records.replaying import BadRecord, check_record, fault_report

_DECODER = json.JSONDecoder()
_CONTENT = re.compile(r"[^\s\ufeff\x1a]")  # joined files keep their byte-order marks
_LINE_START = re.compile(r"^", re.MULTILINE)
_RECORD_START = re.compile(r"^\ufeff?\{", re.MULTILINE)


def read_records(data: bytes) -> Iterator[object]:
    """Each JSON value in a file that holds one record, or several one after another.

    One that cannot be read comes as a BadRecord, unraised, and reading goes on after it.
    """
    text = data.decode(json.detect_encoding(data), errors="replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    content = _CONTENT.search(text)
    if content is None:
        yield BadRecord(say("The file is empty."))
    one_a_line = any(map(_looks_like_a_record, text.split("\n")))
    while content:
        try:
            record, end = _DECODER.raw_decode(text, content.start())
        except (ValueError, RecursionError) as error:
            end = _end_of_broken(text, content.start(), one_a_line)
            record = BadRecord(_what_is_wrong(text, content.start(), end, error))
        yield record
        content = _CONTENT.search(text, end)


def check_records(data: bytes) -> Iterator[dict[str, Any]]:
    """`check_record` for each record in a file."""
    for record in read_records(data):
        yield fault_report(record) if isinstance(record, BadRecord) else check_record(record)


def _looks_like_a_record(line: str) -> bool:
    line = line.strip("\ufeff \t")
    return line.startswith("{") and line.endswith("}") and '"format"' in line


def _end_of_broken(text: str, start: int, one_a_line: bool) -> int:
    """In JSON Lines, the end of the line. Otherwise, the next record that is not indented."""
    following = (_LINE_START if one_a_line else _RECORD_START).search(text, start + 1)
    return following.start() if following else len(text)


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
