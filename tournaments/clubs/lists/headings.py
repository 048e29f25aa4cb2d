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
    PARTNER = auto()
    TEAM = auto()
    PAIR = auto()  # both players, their team's name or the partner, as the other columns will show


NUMBER = "(?:number|num|no|nr|n|id|numero|nro|nummer|code|codigo)"
PERSON = (
    "(?:player|member|participant|entrant|jugador|socio|socia|miembro|participante|afiliado"
    "|spiller|spelar|medlem|deltaker|deltager|deltakar)(?:s|es|a|as|e|mer|er)?"
)
PARTNER = "(?:partner|teammate|companer[oa]a?|makker|medspiller|lagkamerat)"
TEAM = "(?:teams?|equipos?|lag)"
PAIR = "(?:pairs?|couples?|parejas?|duplas?|par)"
OF = "(?:del?)?"
LAST = "(?:lastname|last|surname|familyname|apellidos?|etterna[vm]n)"
FIRST = "(?:firstnames?|first|givennames?|forenames?|nombres?(?:depila)?|forna[vm]n)"

# Written as `letters_of` leaves a heading: lower case, with no accents, spaces or signs.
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
    Heading.PARTNER: f"{PARTNER}(?:s?(?:full)?name|s?na[vm]n)?|nombre{OF}(?:la)?{PARTNER}",
    Heading.TEAM: f"{TEAM}(?:name|na[vm]n|{NUMBER})?|{PAIR}(?:name|na[vm]n|{NUMBER})"
    f"|(?:nombre|{NUMBER}){OF}(?:la)?(?:{TEAM}|{PAIR})",
    Heading.PAIR: PAIR,
}
KNOWN = {heading: re.compile(pattern) for heading, pattern in PATTERNS.items()}
NAMING = (Heading.FULL_NAME, Heading.NAME, Heading.FIRST_NAME, Heading.LAST_NAME)
# Whose a column is, before or after what it holds: "Partner's e-mail", "Player 2 rating".
OWNER = re.compile(f"^(?:{PARTNER}s?|{PERSON})|{OF}(?:la)?(?:{PARTNER}|{PERSON}|pareja)$")
GAMES = re.compile(
    "(?:round|table|scores?|results?|winner|ronda|mesa|resultado|tantos|puntos|ganador|runde|bord"
    "|resultat|poeng|points|vinner)[ab]?"
)
TAGS = re.compile(
    "tags?|category|categories|class|division|sex|gender|age(?:group|band|bracket|category|class)"
    "|etiquetas?|categorias?|sexo|genero|(?:grupo|franja|categoria)(?:de|por)?edad|grupoetario"
    "|merkelapp(?:er)?|kategori|klasse|kjønn|kjonn|alders(?:gruppe|klasse)"
)
# Headings of columns that we do not read, or of names in languages that we do not know.
OTHERS = re.compile(
    "date|fecha|dato|(?:tele|mobile)?phone(?:number)?|mobile?|telefono?|tlf|tel|movil|celular|club"
    "|klubb|town|city|ciudad|sted|address|direccion|adresse|country|pais|paid|pagado|betalt|notes?"
    "|notas|comments?|merknad|timestamp|nom|prenom|nome|naam|vorname|nachname|joueur|spieler|who"
    "|represents|representa|representerer"
)

MAX_HEADING = 60
MAX_TITLE_ROWS = 30
MAX_TITLE_ROWS_OVER_NAMES = 3


def heading_of(cell: str) -> Heading | None:
    if not cell or len(cell) > MAX_HEADING or "@" in cell:
        return None
    letters = letters_of(cell)
    if heading := _known(letters):
        return heading
    owned = _known(OWNER.sub("", letters, count=1))
    return owned if owned not in (Heading.PERSON, Heading.NUMBER) else None


def _known(letters: str) -> Heading | None:
    return next((heading for heading, known in KNOWN.items() if known.fullmatch(letters)), None)


def is_partners(cell: str) -> bool:
    return re.search(f"{PARTNER}|pareja", letters_of(cell)) is not None


def is_second(cell: str) -> bool:
    return re.search(r"(?<!\d)2(?!\d)|[ _][Bb]\b", cell[:MAX_HEADING]) is not None


def is_about_games(cell: str) -> bool:
    return GAMES.fullmatch(letters_of(cell)) is not None


def is_other_heading(cell: str) -> bool:
    letters = letters_of(cell)
    return any(known.fullmatch(letters) for known in (GAMES, OTHERS, TAGS))


def letters_of(cell: str) -> str:
    """Less a remark in brackets, as in "Jugador(a)", and the A or B of "Player A"."""
    bare = re.sub(r"\(.*\)|(?<=\w\w)[ _][AB]\b", "", cell[:MAX_HEADING], flags=re.I)
    letters = unicodedata.normalize("NFKD", bare.replace("#", "no").casefold())
    return "".join(letter for letter in letters if letter.isalpha())


def heading_count(row: TextRow) -> int:
    return len({heading_of(cell) for cell in row.cells} - {None})


def find_header(rows: Sequence[TextRow]) -> TextRow | None:
    """The row near the top that has the most headings. A title may pass for one: "Players"."""
    headers = [
        row
        for at, row in enumerate(rows[:MAX_TITLE_ROWS])
        if _could_head(row, at) and not _is_like_its_neighbour(row, rows[max(0, at - 1) : at + 2])
    ]
    return max(headers, key=lambda row: (heading_count(row), names_a_column(row)), default=None)


def names_a_column(row: TextRow) -> bool:
    return any(heading_of(cell) in NAMING for cell in row.cells)


def _is_like_its_neighbour(row: TextRow, around: Sequence[TextRow]) -> bool:
    """Then its words are data: "Ana, Member" over "Bo, Member"."""
    own = list(map(heading_of, row.cells))
    others = (each for each in around if each.cells != row.cells)
    return len(row.filled) > 1 and any(list(map(heading_of, each.cells)) == own for each in others)


def _could_head(row: TextRow, rows_above: int) -> bool:
    if heading_count(row) > 1 or _numbers_its_people(row):
        return True
    if any(character.isdigit() or character == "@" for character in "".join(row.cells)):
        return False  # somebody called "Player 1"
    if names_a_column(row):
        return len(row.filled) > 1 or rows_above <= MAX_TITLE_ROWS_OVER_NAMES
    titles = [Heading.PERSON]
    rest = [cell for cell in row.filled if not is_other_heading(cell)]
    if len(rest) == 1 and rest[0].isascii():  # Pär is somebody
        titles += [Heading.TEAM, Heading.PAIR]
    is_title = any(heading_of(cell) in titles for cell in row.cells)
    return is_title and rows_above <= MAX_TITLE_ROWS_OVER_NAMES


def _numbers_its_people(row: TextRow) -> bool:
    return sum(heading_of(cell) in (Heading.PERSON, *NAMING) for cell in row.cells) > 1
