import pytest

from tournaments.pairing import Contender, Field, Note, NoteCode, draw_notes, explain

NAMES = {"a": "Ana", "b": "Bjørn", "c": "Carla", "d": "Dag"}


def told(field, tables, byes=()):
    return [str(explain(note, NAMES)) for note in draw_notes(field, tables, byes)]


def test_an_edited_draw_of_two_sides_is_explained():
    ranked = [Contender("a", 1.5), Contender("b", 1, byes=1), Contender("c")]
    field = Field(ranked, played=[(("a",), ("c",))], apart=[{"a", "c"}])
    assert told(field, [(("c",), ("a",))], byes=["b"]) == [
        "Table 1 is a rematch: Carla and Ana have met before.",
        "Carla and Ana were to be kept apart, but are both at table 1.",
        "At table 1, Ana has more wins than Carla.",
        "Bjørn has a bye, and has had one before.",
        "Bjørn has a bye, although it was another entry's turn.",
    ]


def test_an_edited_draw_of_rotating_partners_is_explained():
    ranked = [Contender("a", 1), Contender("b", 1), Contender("c"), Contender("d")]
    field = Field(ranked, played=[(("a", "b"), ("c", "gone"))], rotating=True)
    assert told(field, [(("c", "d"), ("a", "b"))]) == [
        "At table 1, Ana and Bjørn have been partners before.",
        "At table 1, Carla and Ana have been opponents before.",
        "At table 1, Carla and Bjørn have been opponents before.",
        "At table 1, Ana and Bjørn have more wins between them than their opponents.",
    ]


def test_a_volunteers_bye_needs_no_excuse():
    ranked = [Contender("a", byes=1), Contender("b"), Contender("c")]
    field = Field(ranked, played=[(("a",), ("b",))], volunteers=["a"])
    assert told(field, [(("b",), ("c",))], byes=["a"]) == []


def test_a_table_may_hold_someone_who_has_since_withdrawn():
    assert told(Field([Contender("a", 1)]), [(("a",), ("b",))], byes=["c"]) == []


@pytest.mark.parametrize("code", NoteCode)
def test_every_stored_code_has_a_sentence(code):
    assert "Ana" in str(explain(Note(NoteCode(code.value), ("a", "b"), 1), NAMES))
