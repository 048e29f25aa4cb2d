"""Lists as clubs save them, and the same lists saved in other ways."""

import csv
import io
import random
from itertools import product

import pytest

from games.base.refusals import Refusal
from tests.tournaments.clubs.lists.files import CASES, EXPECTED, details, names, players, workbook

TEXT_CASES = [name for name in EXPECTED if not name.endswith(".xlsx")]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]


def text_of(case):
    encoding = {"02": "cp1252", "04": "utf-16"}.get(case[:2], "utf-8-sig")
    return (CASES / case).read_text(encoding=encoding)


def grid_of(case):
    separator = {"02": ";", "03": ";", "04": "\t", "12": ";"}.get(case[:2], ",")
    text = text_of(case).removeprefix("sep=;\n")
    return list(csv.reader(io.StringIO(text), delimiter=separator))


@pytest.mark.parametrize("case", EXPECTED)
def test_each_case_gives_its_names(case):
    assert names((CASES / case).read_bytes()) == EXPECTED[case]


@pytest.mark.parametrize("case", TEXT_CASES)
def test_separator_quoting_encoding_and_line_end_change_nothing(case):
    original = details((CASES / case).read_bytes())
    quotings = [csv.QUOTE_MINIMAL, csv.QUOTE_ALL]
    for separator, quoting, end in product(",;\t", quotings, ["\n", "\r\n", "\r"]):
        file = io.StringIO()
        writer = csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=end)
        writer.writerows(grid_of(case))
        for encoding in ENCODINGS:
            data = file.getvalue().encode(encoding, "ignore")
            if data.decode(encoding) == file.getvalue():
                assert details(data) == original, (separator, quoting, end, encoding)


@pytest.mark.parametrize("case", TEXT_CASES)
def test_letter_case_column_order_and_xlsx_change_nothing(case):
    assert names(text_of(case).upper()) == [name.upper() for name in EXPECTED[case]]
    assert names(text_of(case).lower()) == [name.lower() for name in EXPECTED[case]]
    grid = grid_of(case)
    width = max(map(len, grid))
    mirrored = [(row + [""] * width)[:width][::-1] for row in grid]
    assert details(workbook(mirrored)) == details((CASES / case).read_bytes())


def test_the_other_columns_are_read_too():
    assert details((CASES / "02-spanish-windows-1252.csv").read_bytes())[:2] == [
        ("Ramón Peñalvira", "12", "ramon@example.org", 1512.5),
        ("María José Quiñoral", "27", "", 1430),
    ]
    last = players((CASES / "14-title-row.xlsx").read_bytes())[-1]
    assert (last.row, last.member_number, last.rating) == (8, "20250017", 1590)


SCRAPS = [
    *(b'"', b",", b";", b"\t", b"\n", b"\r", b"\x00", b"\xff", b"\x81", b"=", b"'", b"@", b"1."),
    *(b"Name", b"No", b"Total", b"sep=", "²".encode(), "\u200b".encode(), b"9" * 400, b":", b" "),
]


def test_a_mangled_file_is_read_cleanly_or_refused_with_a_sentence():
    rng = random.Random(5)
    originals = [(CASES / case).read_bytes() for case in EXPECTED]
    sentences, read = [], []
    for _ in range(1000):
        data = bytearray(rng.choice(originals))
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(data) + 1)
            data[at : at + rng.choice([0, 0, 1, 10, 300])] = rng.choice(SCRAPS)
        try:
            read.extend(players(bytes(data)))
        except Refusal as refusal:
            sentences.append(str(refusal))
    assert len(sentences) > 100
    assert all(sentence.endswith(".") for sentence in sentences)
    assert len(read) > 500
    for player in read:
        assert 0 < len(player.name) <= 100
        assert player.name == player.name.strip()
        assert min(player.name + player.member_number + player.email) >= " "
