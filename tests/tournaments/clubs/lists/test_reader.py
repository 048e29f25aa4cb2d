import pytest

from games.base.refusals import Malformed, TooLarge
from tests.tournaments.clubs.lists.files import details, names, players
from tournaments.clubs.lists import MAX_BYTES, MAX_ROWS, UnreadableList, read_list


@pytest.mark.parametrize(
    "text",
    [
        "Ana Ruiz\nBo Lie",
        "Name\nAna Ruiz\nBo Lie",
        "Players\nName\nAna Ruiz\nBo Lie",
        "Jugadores:\n- Ana Ruiz\n- Bo Lie",
        "Torneo de otoño\n\nAna Ruiz\nBo Lie\nTotal: 2",
        "Who is coming?\n1. Ana Ruiz\nReserves:\n2) Bo Lie\n3.",
        "1.\u2060 \u2060Ana Ruiz\n2.\u2060 \u2060Bo Lie",
        "1 Ana Ruiz\n2 Bo Lie",
        "1.- Ana Ruiz\n2.- Bo Lie",
        "1.\tAna Ruiz\n2.\tBo Lie\n3.\t",
        "1,Ana Ruiz\n2,Bo Lie",
        "Nr;Navn\n1;Ana Ruiz\n2;Bo Lie\n3;",
        "Ana,Ruiz\nBo,Lie",
        "Ana Ruiz,Oslo\nBo Lie,Bergen",
        "Ana Ruiz,,\nBo Lie,,",
        "Ana Ruiz,Socio\nBo Lie,Socio",
        "03-07,Ana Ruiz\n03-14,Bo Lie",
        "Name,Team,Score\nAna Ruiz,Tigers,3\nBo Lie,Lions,4",
        "Nombre,Apellido 1,Apellido 2\nAna,Ruiz,\nBo,,Lie",
        "Surname|Given name\nRuiz|Ana\nLie|Bo",
        "Nombre completo;Apellidos\nAna Ruiz;Ruiz\nBo Lie;Lie",
        "Jugador(a),Pagado\nAna Ruiz,sí\n,no\nBo Lie,no",
        "Name,Club\nAna Ruiz,A\nName,Club\nBo Lie,B\nTotal,2",
        'Name, Club\n"Ana Ruiz", "A, B"\nBo\xa0Lie, C',
        "```csv\nName\nAna Ruiz\nBo Lie\n```",
    ],
)
def test_ways_to_list_two_names(text):
    assert details(text) == [("Ana Ruiz", "", "", None), ("Bo Lie", "", "", None)]


@pytest.mark.parametrize(
    "listed",
    [
        ["Ruiz, Ana", "Lie, Bo"],
        ['"Tranca" Pérez', "50 Cent", "Bo  Lie"],
        ["Player 1", "Player 2", "Player 3"],
        ["Ana"],
    ],
)
@pytest.mark.parametrize("header", ["", "Name\n"])
def test_names_are_kept_as_typed(header, listed):
    assert names(header + "\n".join(listed)) == listed


@pytest.mark.parametrize(
    "text",
    [
        "Ana,ana@example.org,17,1500",
        "17;Ana;1500;ana@example.org",
        "Players\nAna,ana@example.org,17,1500",
        "Socio,Nombre,Correo,Elo\n17,Ana,ana@example.org,1500",
        "ID,Player,E-mail address,Rating\n17.0,Ana,ana@example.org,1.5E+03",
        "#,Name,Member #,Mail,Rating\n1,Ana,１７,ana@example.org,1 500",
        'Name,Member no,Rating\nAna <ana@example.org>,="17",1500',
    ],
)
def test_ways_to_give_details(text):
    assert details(text) == [("Ana", "17", "ana@example.org", 1500)]


@pytest.mark.parametrize(
    ("cells", "ratings"),
    [
        (["1.512,5", "1,512.5", "-", "0"], [1512.5, 1512.5, None, 0]),
        (["1.520", "980"], [1520, 980]),
        (["1.520", "2.5"], [1.52, 2.5]),
    ],
)
def test_ratings(cells, ratings):
    text = "Name;Rating\n" + "\n".join(f"Ana;{cell}" for cell in cells)
    assert [player.rating for player in players(text)] == ratings


@pytest.mark.parametrize("encoding", ["mac_roman", "cp1252"])
@pytest.mark.parametrize(
    "listed",
    [
        ["José Núñez"],
        ["María García", "Ramón Peña"],
        ["Ángel Ruiz", "Inés Sáez"],
        ["Åse Sørensen", "Kåre Næss"],
        ["Øystein Lie"],
        ["JOSÉ MUÑOZ"],
        ["Síle O’Neill", "Zoë Müller"],
        ["François “Tranca” Lefèvre"],
    ],
)
def test_the_old_encodings_of_macs_and_of_windows_are_told_apart(listed, encoding):
    assert names("\n".join(listed).encode(encoding)) == listed


@pytest.mark.parametrize("error", ["#DIV/0!", "#¡DIV/0!", "#N/A", "#I/T", "#VERDI!", "Err:502"])
@pytest.mark.parametrize("header", ["Name;Rating\n", "Quay Club\n"])
def test_a_spreadsheets_error_for_a_rating_is_a_warning(header, error):
    listed = read_list(f"{header}Ana;{error}\nBo;1500".encode())
    assert [(each.name, each.rating) for each in listed.players] == [("Ana", None), ("Bo", 1500)]
    assert list(map(str, listed.warnings)) == [
        f"Row 2: “{error}” is a spreadsheet's error, and is left out."
    ]


def test_what_was_skipped_is_reported():
    listed = read_list(b"Quay Club\n\nName,Rating\nAna,1500\nTotal,1")
    assert [(row.row, row.text) for row in listed.skipped] == [(1, "Quay Club"), (5, "Total 1")]


@pytest.mark.parametrize(
    ("data", "sentence"),
    [
        (b"Name,Email\n\n,ana@example.org", "Row 3: The name is missing"),
        (b"Name,Member number\nAna,1\n,2", "Row 3: The name is missing"),
        (b"Ana\n" + b"x" * 101, "Row 2: A name has 1 to 100 characters"),
        (b"Ana\nBo\x00", "Row 2: A name cannot hold"),
        (b'Name,Rating\n"Ana\nRuiz",1', "Row 2: A name cannot hold"),
        (b"Name\n#NAME?", "Row 2: The name “#NAME.” was damaged"),
        (b"Name\nana@example.org", "Row 2: “ana@example.org” is an e-mail address"),
        (b"Name,Rating\nAna,good", "Row 2: The rating “good” is not a number"),
        (b"Name,Rating\nAna,inf", "Row 2: The rating “inf” is not a number"),
        (b"Name,Rating\nAna,1.520", "Row 2: .* thousands or decimals"),
        (b"Name,Email\nAna,none given", "Row 2: “none given” is not an e-mail"),
        (b"Name,Member number\nAna,1.2E+11", "Row 2: The member number .* was damaged"),
        (b"Name,Member number\nAna," + b"7" * 41, "Row 2: .* up to 40 characters"),
        (b"Name,Rating\nRuiz, Ana,1500", "Row 2: There are more cells"),
        (b'Name,Rating\nAna,1\n"Bo,2\nCy,3', "Row 3: .* must close with one"),
        (b"Email,Rating\nana@example.org,1500", "Row 1: No column is headed as the name"),
        (b"Player 1,Player 2,Player 3\nAna,Bo,Cy", "Row 1: More than two columns hold names"),
        (b"Nom;Classement\nAna;1500\nBo;1400", "Row 1: The headings “Nom, Classement” are not"),
        (b"S\xc3\xb8lvi\nS\xf8lvi", "Row 2: A letter is damaged"),
        ("María García".encode("mac_roman"), "Row 1: .* in another encoding"),
        ("Ana\nИван Петров".encode("cp1251"), "Row 2: .* in another encoding"),
        ("José Muñoz".encode("cp850"), "Row 1: .* in another encoding"),
        ("Ana\n\u200d\u3164".encode(), "Row 2: A name needs a character that can be seen"),
        ("Name,Member number\nAna,1\u20282".encode(), "Row 2: A member number is one line"),
        (b"Ana\nBo\x81", "Row 2: A letter is damaged"),
        (b"", "no players"),
        (b"Name,Email\n,\n", "no players"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"old Office file \(.xls"),
        (b"%PDF-1.7", "A PDF or a picture"),
        (b"<html><table>", "web page"),
        (b"{\\rtf1 Ana}", "formatted document"),
        ("Ana Ruiz".encode("utf-16-le"), "not readable text"),
    ],
)
def test_refusals_name_the_row_and_the_cause(data, sentence):
    with pytest.raises(Malformed, match=sentence) as refusal:
        read_list(data)
    assert refusal.value.code == "unreadable_list"


def test_every_faulty_row_is_named_at_once():
    with pytest.raises(UnreadableList, match=r"Row 2: .* Other rows to mend: 4\.") as refusal:
        read_list(b"Name,Rating\nAna,x\nBo,1\n,2")
    assert refusal.value.facts == {"rows": [2, 4]}
    assert str(refusal.value.problems[1]).startswith("Row 4: The name is missing")


def test_the_limits():
    assert len(players(b"Ana\n" * MAX_ROWS)) == MAX_ROWS
    for data in (b"Ana\n" * (MAX_ROWS + 1), b"\r" * (MAX_BYTES - 3) + b"Ana"):
        with pytest.raises(TooLarge, match="20000 rows"):
            read_list(data)
    with pytest.raises(TooLarge, match="5 MB"):
        read_list(b"A" * (MAX_BYTES + 1))
