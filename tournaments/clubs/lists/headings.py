"""The column headings that we know, in English, Spanish and Norwegian."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto

from tournaments.clubs.lists.rows import TextRow


class Heading(Enum):
    FULL_NAME = auto()
    NAME = auto()  # the whole name, or the first if there is a column for the last
    FIRST_NAME = auto()
    MIDDLE_NAME = auto()
    LAST_NAME = auto()
    PERSON = auto()  # a name or a number, as the cells below will show
    NUMBER = auto()  # a member number, or only a position in the list
    MEMBER_NUMBER = auto()
    EMAIL = auto()
    RATING = auto()


NUMBER = "(?:number|num|no|nr|n|id|numero|nro|nummer|code|codigo)"
PERSON = (
    "(?:player|member|participant|entrant|jugador|socio|socia|miembro|participante|afiliado"
    "|spiller|spelar|medlem|deltaker|deltager|deltakar)(?:s|es|a|as|e|mer|er)?"
)
OF = "(?:del?)?"
LAST = "(?:lastname|last|surname|familyname|apellidos?|etterna[vm]n)"
FIRST = "(?:firstnames?|first|givennames?|forenames?|nombres?(?:depila)?|forna[vm]n)"

# Written as `_letters` leaves a heading: lower case, with no accents, spaces or signs.
# The first match wins.
PATTERNS = {
    Heading.NAME: "names?|nombres?|na[vm]n",
    Heading.LAST_NAME: f"(?:primer|segundo|er|o)?{LAST}(?:paterno|materno)?",
    Heading.FULL_NAME: f"fullname|nombrecompleto|fulltna[vm]n|{PERSON}(?:name|na[vm]n)"
    f"|(?:nombre{OF}|nameof|navnpa){PERSON}|{LAST}(?:y|and|og)?(?:{FIRST}|name)"
    f"|(?:{FIRST}|name|for)(?:y|and|og)?{LAST}",
    Heading.FIRST_NAME: f"{FIRST}|primernombre",
    Heading.MIDDLE_NAME: "middlenames?|segundonombre|mellomna[vm]n",
    Heading.PERSON: PERSON,
    Heading.NUMBER: NUMBER,
    Heading.MEMBER_NUMBER: f"(?:{PERSON}|membership|medl|licen[cs]e|lisens){NUMBER}"
    f"|{NUMBER}{OF}(?:{PERSON}|licencia|carnet?)|licen[cs]e|licencia|lisens|carnet?",
    Heading.EMAIL: "(?:e?mail|epost)(?:add?ress?e?)?|(?:direccionde)?correo(?:electronico|e)?",
    Heading.RATING: "(?:elo|club|klubb)?rating|elo|puntuacion|valoracion|styrketall|ratingtall",
}
KNOWN = {heading: re.compile(pattern) for heading, pattern in PATTERNS.items()}
NAMING = (Heading.FULL_NAME, Heading.NAME, Heading.FIRST_NAME, Heading.LAST_NAME)

MAX_HEADING = 60
MAX_TITLE_ROWS = 30
MAX_TITLE_ROWS_OVER_NAMES = 3


def heading_of(cell: str) -> Heading | None:
    if not cell or len(cell) > MAX_HEADING or "@" in cell:
        return None
    letters = _letters(cell)
    return next((heading for heading, known in KNOWN.items() if known.fullmatch(letters)), None)


def _letters(cell: str) -> str:
    """Less any remark in brackets: "Jugador(a)", "E-mail (optional)"."""
    bare = re.sub(r"\(.*\)", "", cell).replace("#", "no")
    letters = unicodedata.normalize("NFKD", bare.casefold())
    return "".join(letter for letter in letters if letter.isalpha())


def heading_count(row: TextRow) -> int:
    return len({heading_of(cell) for cell in row.cells} - {None})


def find_header(rows: Sequence[TextRow]) -> TextRow | None:
    """The row near the top that has the most headings. A title may pass for one: "Players"."""
    headers = [row for at, row in enumerate(rows[:MAX_TITLE_ROWS]) if _could_head(row, at)]
    return max(headers, key=lambda row: (heading_count(row), names_a_column(row)), default=None)


def names_a_column(row: TextRow) -> bool:
    return any(heading_of(cell) in NAMING for cell in row.cells)


def _could_head(row: TextRow, rows_above: int) -> bool:
    if heading_count(row) > 1:
        return True
    if any(character.isdigit() or character == "@" for character in "".join(row.cells)):
        return False  # somebody called "Player 1"
    if names_a_column(row):
        return len(row.filled) > 1 or rows_above <= MAX_TITLE_ROWS_OVER_NAMES
    return rows_above <= MAX_TITLE_ROWS_OVER_NAMES and any(
        heading_of(cell) is Heading.PERSON for cell in row.cells
    )
