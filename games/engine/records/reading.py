"""Reading records from a file, however an editor has saved it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from games.base.phrases import Phrase, say
from games.engine.records.replaying import BadRecord, check_record, fault_report

_FIRST_TRY = 256  # characters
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
    line, counted = 1, 0
    while content:
        start = content.start()
        line, counted = line + text.count("\n", counted, start), start
        try:
            record, end = _decoded(text, start)
        except (ValueError, RecursionError) as error:
            end = _end_of_broken(text, start, one_a_line)
            record = BadRecord(_what_is_wrong(text, start, end, line, error))
        yield record
        content = _CONTENT.search(text, end)


def _decoded(text: str, start: int) -> tuple[object, int]:
    """The value at `start`, and where it ends. A fault's position is counted from `start`.

    An error counts the lines of all the text that it is given. So that thousands of errors stay
    cheap, this tries a few whole lines, and more only if the value runs on beyond them.
    """
    size = _FIRST_TRY
    while True:
        end = text.find("\n", start + size) + 1 or len(text)
        try:
            record, length = _DECODER.raw_decode(text[start:end])
        except json.JSONDecodeError as error:
            if end == len(text) or error.pos < end - start:
                raise
            size = 2 * (end - start)
        else:
            return record, start + length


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


def _what_is_wrong(text: str, start: int, end: int, line: int, error: Exception) -> Phrase:
    if isinstance(error, RecursionError):
        return say("The JSON that starts on line %(line)s is nested too deeply.", line=line)
    if not isinstance(error, json.JSONDecodeError):
        return say("The JSON that starts on line %(line)s has too long a number.", line=line)
    if error.pos >= len(text[start:end].rstrip()) or error.msg.startswith("Unterminated"):
        return say("The record that starts on line %(line)s is cut short.", line=line)
    return say(
        "This is not valid JSON: see line %(line)s, column %(column)s.",
        line=line + error.lineno - 1,
        column=start + error.pos - text.rfind("\n", 0, start + error.pos),
    )
