"""Pairs in a row, headings that are not understood, and columns that an organiser chooses."""

import pytest

from tournaments.clubs.lists import Choice, Role, UnclearColumns, UnreadableList, read_list


def entries(text, choice=None, entry_size=2, **options):
    listed = read_list(text.encode(), choice, entry_size=entry_size, **options)
    return [
        (entry.team_name, *(player.name for player in entry.players)) for entry in listed.entries
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Partner\nAda Lie,Ben Ito\nCleo Paz,Dan Vik",
        "Player 1,Player 2\nAda Lie,Ben Ito\nCleo Paz,Dan Vik",
        "Player A\tPlayer B\tPaid\nAda Lie\tBen Ito\tyes\nCleo Paz\tDan Vik\tno",
        "Nombre;Pareja\nAda Lie;Ben Ito\nCleo Paz;Dan Vik",
        "Jugador;Compañero/a\nAda Lie;Ben Ito\nCleo Paz;Dan Vik",
        "Pareja;Jugador 1;Jugador 2\n1;Ada Lie;Ben Ito\n2;Cleo Paz;Dan Vik",
        "Navn;Makker\nAda Lie;Ben Ito\nCleo Paz;Dan Vik",
        "Name,Partner's name\nAda Lie,Ben Ito\nCleo Paz,Dan Vik",
        "First name,Last name,Partner first name,Partner last name\n"
        "Ada,Lie,Ben,Ito\nCleo,Paz,Dan,Vik",
        "Nombre 1,Apellido 1,Nombre 2,Apellido 2\nAda,Lie,Ben,Ito\nCleo,Paz,Dan,Vik",
        "Ada Lie,Ben Ito\nCleo Paz,Dan Vik",
        "1,Ada Lie,Ben Ito\n2,Cleo Paz,Dan Vik",
        "Ada Lie & Ben Ito\nCleo Paz&Dan Vik",
        "Pairs\n1. Ada Lie / Ben Ito\n2. Cleo Paz + Dan Vik",
        "Name\nAda Lie and Ben Ito\nCleo Paz & Dan Vik",
        "Parejas:\nAda Lie y Ben Ito\nCleo Paz - Dan Vik",
        "Team,Phone\nAda Lie og Ben Ito,555 0101\nCleo Paz og Dan Vik,555 0102",
        "Name,Pair\nAda Lie,1\nCleo Paz,2\nBen Ito,1\nDan Vik,2",
        "Ada Lie\nBen Ito\nCleo Paz\nDan Vik",
    ],
)
def test_ways_to_list_two_pairs(text):
    assert entries(text) == [("", "Ada Lie", "Ben Ito"), ("", "Cleo Paz", "Dan Vik")]


@pytest.mark.parametrize(
    "text",
    [
        "Team name,Player 1,Player 2\nLos Tigres,Ada,Ben\nMulas,Cleo,Dan",
        "Name,Player 1,Player 2\nLos Tigres,Ada,Ben\nMulas,Cleo,Dan",
        "Pareja;Jugador 1;Jugador 2\nLos Tigres;Ada;Ben\nMulas;Cleo;Dan",
        "Spiller 1;Spiller 2;Lagnavn\nAda;Ben;Los Tigres\nCleo;Dan;Mulas",
        "Team,Players\nLos Tigres,Ada & Ben\nMulas,Cleo & Dan",
        "Los Tigres,Ada,Ben\nMulas,Cleo,Dan",
        "Los Tigres,Ada & Ben\nMulas,Cleo & Dan",
        "Los Tigres: Ada & Ben\nMulas (Cleo y Dan)",
        "Team,Name\nLos Tigres,Ada\n,Ben\nMulas,Cleo\nMulas,Dan",
    ],
)
def test_ways_to_name_the_teams(text):
    assert entries(text) == [("Los Tigres", "Ada", "Ben"), ("Mulas", "Cleo", "Dan")]


def test_a_team_may_be_called_this_and_that():
    text = "Salt & Pepper,Ada,Ben\nMulas,Cleo,Dan"
    assert entries(text) == [("Salt & Pepper", "Ada", "Ben"), ("Mulas", "Cleo", "Dan")]


@pytest.mark.parametrize(
    "text",
    [
        "Nombre,Apellido 1,Apellido 2,Pareja\nAna,Ruiz,Paz,Ben Ito Vik",
        "Nombre,Apellido 1,Apellido 2,Nombre,Apellido 1,Apellido 2\nAna,Ruiz,Paz,Ben,Ito,Vik",
    ],
)
def test_a_second_surname_is_not_the_partners(text):
    assert entries(text) == [("", "Ana Ruiz Paz", "Ben Ito Vik")]


def test_a_surname_keeps_its_y():
    assert entries("José Ortega y Gasset & Ben") == [("", "José Ortega y Gasset", "Ben")]
    assert entries("José Ortega y Gasset\nBen") == [("", "José Ortega y Gasset", "Ben")]


def test_two_single_words_are_a_pair_unless_the_club_knows_them_as_one_name():
    assert entries("Ada,Lie\nBen,Ito") == [("", "Ada", "Lie"), ("", "Ben", "Ito")]
    assert entries("Ada,Lie\nBen,Ito", is_member="Ben Ito".__eq__) == [("", "Ada Lie", "Ben Ito")]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Rating,Partner,Partner rating,Team e-mail\nAda,1500,Ben,1600,x@example.org",
        "Player 2,Rating 1,Rating 2,Player 1,E-mail\nBen,1500,1600,Ada,x@example.org",
        "Player 1,Player 2,Rating 1,Rating 2,E-mail\nAda,Ben,1500,1600,x@example.org",
        "Player 1,Player 1 rating,Player 2,Player 2 rating,Mail\nAda,1500,Ben,1600,x@example.org",
    ],
)
def test_each_partner_gets_their_own_details(text):
    listed = read_list(text.encode())
    assert [(each.name, each.rating, each.email) for each in listed.players] == [
        ("Ada", 1500, ""),
        ("Ben", 1600, ""),
    ]
    assert listed.layout.ignored == [text.splitlines()[0].split(",")[-1]]


def test_a_club_gets_the_players_of_a_list_of_pairs_and_not_the_teams():
    text = "Team name,Player 1,Player 2\nLos Tigres,Ada,Ben\nMulas,Cleo,"
    assert entries(text, entry_size=None) == [("", "Ada", "Ben"), ("", "Cleo")]
    assert read_list(text.encode()).layout.ignored == ["Team name"]


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("Name,Partner\nAda,Ben\nCleo,", "Row 3: Cleo has no partner"),
        ("Name,Partner\nAda,?", "Row 2: Ada has no partner"),
        ("Ada & Ben\nCleo\nDan", "Row 2: Cleo has no partner"),
        ("Ada & Ben\nCleo & Dan & Eve", "Row 2: There are more than two players"),
        ("Name,Team\nAda,A\nBen,A\nCleo,A", "Row 4: The team “A” has more than two"),
    ],
)
def test_a_pair_is_two_players(text, sentence):
    with pytest.raises(UnreadableList, match=sentence):
        entries(text)


@pytest.mark.parametrize(
    ("text", "entry_size", "sentence"),
    [
        ("Date,Round,Table,Player 1,Player 2,Score A\n03-07,1,1,Ada,Ben,200", None, "of games"),
        ("Date,Round,Table\n03-07,1,1", None, "headings “Date, Round, Table” are not understood"),
        ("Quay Club\nWer;Verein;Seit\nAda;Oslo;2019", None, "headings “Wer, Verein, Seit”"),
        ("Equipe,Jouer 1,Jouer 2\nMulas,Ada,Ben", 2, "are not understood"),
        ("Nom\nAda\nBen", None, "are not understood"),
        ("03-07,1\n03-14,2", None, "No column looks like names"),
        ("Name,Plays with\nAda,Ben\nCleo,Dan", 2, "“Plays with” may hold the partners"),
        ("Ada Lie,Oslo\nBen Ito,Bergen", 2, "not clear which columns hold the pairs"),
        ("Ada, Ben\nCleo, Dan", 2, "A comma could part two partners"),
        ("Name,Partner\nAda,Ben", 1, "an entry here is one player"),
        ("Ada & Ben\nCleo & Dan", 1, "an entry here is one player"),
    ],
)
def test_the_organiser_is_asked_to_choose(text, entry_size, sentence):
    with pytest.raises(UnclearColumns, match=f"{sentence}.* Choose the columns") as refusal:
        entries(text, entry_size=entry_size)
    assert refusal.value.layout.columns


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        (
            "Date,Player 1,Player 2,Score A\n03-07,Ada,Ben,9",
            Choice([None, Role.NAME, Role.PARTNER]),
        ),
        ("Title\nUn,Deux\nBen,Ada", Choice([Role.PARTNER, Role.NAME], first_row=3)),
        ("Ada, Ben", Choice([Role.NAME, Role.PARTNER])),
        ("Ada, Ben", Choice([Role.PAIR])),
    ],
)
def test_chosen_columns_are_followed(text, choice):
    assert entries(text, choice) == [("", "Ada", "Ben")]


def test_a_chosen_name_is_never_split():
    assert entries("Tom & Jerry", Choice([Role.NAME]), entry_size=1) == [("", "Tom & Jerry")]


@pytest.mark.parametrize(
    ("roles", "sentence"),
    [
        ([None, Role.RATING], "Choose either"),
        ([Role.NAME, Role.PAIR], "Choose either"),
        ([Role.NAME, Role.NAME], "Only one column can be “Name”"),
        ([None, None, Role.NAME], "More columns are chosen"),
    ],
)
def test_a_choice_that_cannot_be_followed_says_why(roles, sentence):
    with pytest.raises(UnclearColumns, match=sentence):
        entries("Ada,Ben", Choice(roles))


def test_ignored_columns_are_named_by_heading_or_letter():
    assert read_list(b"Name,Town,Empty,Paid\nAda,Oslo,,yes").layout.ignored == ["Town", "Paid"]
    assert read_list(b"Ada Lie,Oslo\nBen Ito,Bergen").layout.ignored == ["B"]
