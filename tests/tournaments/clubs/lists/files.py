import io
import json
import zipfile
from pathlib import Path

from openpyxl import Workbook

from tournaments.clubs.lists import read_list

CASES = Path(__file__).parents[3] / "cases" / "players"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
SHEET = "xl/worksheets/sheet1.xml"


def players(data):
    return read_list(data.encode() if isinstance(data, str) else data).players


def names(data):
    return [player.name for player in players(data)]


def details(data):
    return [(each.name, each.member_number, each.email, each.rating) for each in players(data)]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cells in book.active:
        for cell in cells:
            cell.data_type = "s" if cell.data_type == "f" else cell.data_type
    return saved(book)


def edited(data, old, new, part=SHEET):
    """A workbook with a change made to the XML of its sheet, or of another part."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        assert old in source.read(part)
        for name in source.namelist():
            content = source.read(name)
            target.writestr(name, content.replace(old, new) if name == part else content)
    return file.getvalue()
