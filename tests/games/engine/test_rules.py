import json

import pytest

from games.engine import OPTIONS, PRESETS, BadRules, describe_rules, resolve_rules, rules_json
from games.engine.bonuses import BONUS_OPTIONS
from games.engine.variants import options_of
from tests.games.engine.test_properties import is_playable


@pytest.mark.parametrize(
    ("raw", "sizes"),
    [
        ({"preset": "block"}, [7, 5, 5]),
        ({"preset": "draw", "set": 9}, [10, 10, 10, 7, 7, 7]),
        ({"preset": "draw", "set": 18}, [10, 10, 10, 7, 7, 7, 7, 7, 7]),
        ({"preset": "partnership"}, [7]),
        ({"preset": "cuban"}, [10]),
        ({"preset": "mexican-train", "set": 6}, [5, 5, 5]),
        ({"preset": "mexican-train", "set": 9}, [10, 10, 10]),
        ({"preset": "mexican-train"}, [15, 15, 15, 12, 12, 10, 10, 8, 8]),
        ({"preset": "fives-and-threes"}, [9, 7, 6]),
        ({"preset": "fives-and-threes", "partners": True}, [6]),
        ({"preset": "six-love"}, [7]),
        ({"preset": "cut-throat"}, [14, 9, 7]),
        ({"preset": "chickenfoot", "set": 6}, [5] * 3),
        ({"preset": "chickenfoot"}, [7] * 6),
        ({"preset": "chickenfoot", "set": 12}, [7] * 9),
    ],
)
def test_the_usual_hand_at_each_size_of_table(raw, sizes):
    assert [
        resolve_rules(raw, seats).tiles_each(seats) for seats in resolve_rules(raw).seat_counts
    ] == sizes


@pytest.mark.parametrize(
    ("raw", "seats", "reason"),
    [
        ("draw", 2, "must be an object"),
        ({}, 2, "need a preset"),
        ({"preset": ["draw"]}, 2, "need a preset"),
        ({"preset": "chess"}, 2, "one of: block, draw"),
        ({"preset": "draw", "jokers": 2}, 2, 'no option "jokers"'),
        ({"preset": "mexican-train", "target": 100}, 2, 'no option "target"'),
        ({"preset": "draw", "target": "150"}, 2, "whole number from 1 to 1000"),
        ({"preset": "draw", "target": 0}, 2, "from 1 to 1000"),
        ({"preset": "draw", "target": 1001}, 2, "from 1 to 1000"),
        ({"preset": "draw", "target": None}, 2, "from 1 to 1000"),
        ({"preset": "draw", "hand_size": True}, 2, "1 or more"),
        ({"preset": "draw", "hand_size": 0}, 2, "1 or more"),
        ({"preset": "draw", "set": 6.0}, 2, "one of: 6, 9"),
        ({"preset": "draw", "set": 7}, 2, "one of: 6, 9"),
        ({"preset": "draw", "draw": 1}, 2, "true or false"),
        ({"preset": "draw", "announce": True}, 2, "needs fives"),
        ({"preset": "mexican-train", "set": 6, "hands": 8}, 2, "7 doubles"),
        ({"preset": "partnership"}, 2, "exactly four seats"),
        ({"preset": "draw"}, 1, "2 to 4 seats, not 1"),
        ({"preset": "draw", "hand_size": 1}, 5, "2 to 4 seats, not 5"),
        ({"preset": "draw", "hand_size": 8}, 4, "at most 7 each"),
        ({"preset": "draw", "hand_size": 15}, None, "at most 14 each"),
        ({"preset": "partnership", "hand_size": 8}, None, "at most 7 each"),
        ({"preset": "mexican-train", "set": 6, "hand_size": 7}, 4, "27 tiles to deal"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_with_the_reason(raw, seats, reason):
    with pytest.raises(BadRules, match=reason) as refused:
        resolve_rules(raw, seats)
    assert refused.value.code == "bad_rules"


@pytest.mark.parametrize(
    ("preset", "one", "other"),
    [
        ("block", {"count": "hands"}, {"fives": True}),
        ("all-fives", {"first_score": 10}, {"announce": True}),
        *(("block", {bonus.name: 100}, {"fives": True}) for bonus in BONUS_OPTIONS),
        ("block", {"bonus_all_pass": 1}, {"draw": True}),
        ("block", {"bonus_first_pass": 1}, {"draw": True}),
        ("chickenfoot", {"first_hub": 7}, {"set": 6}),
    ],
)
def test_options_that_do_not_go_together_are_both_named(preset, one, other):
    resolve_rules({"preset": preset, **one})
    resolve_rules({"preset": preset, **other})
    with pytest.raises(BadRules) as refused:
        resolve_rules({"preset": preset, **one, **other})
    assert all(name in str(refused.value) for name in one | other)


def test_a_long_six_love_needs_the_wipe_off():
    assert resolve_rules({"preset": "six-love", "target": 7, "wipe": False}).target == 7
    with pytest.raises(BadRules, match="With wipe, target can be at most 6"):
        resolve_rules({"preset": "six-love", "target": 7})


def test_stored_rules_can_be_given_another_set():
    stored = rules_json(resolve_rules({"preset": "mexican-train", "hands": 3}))
    hubs = [resolve_rules(stored | {"set": top}).hub(0, 2).name for top in (9, 15)]
    assert hubs == ["9-9", "15-15"]


def test_a_large_hand_narrows_the_table():
    assert resolve_rules({"preset": "draw", "hand_size": 9}).seat_counts == range(2, 4)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("seats", [None, 4])
def test_resolved_rules_read_back_unchanged(preset, seats):
    rules = resolve_rules({"preset": preset}, seats)
    if "hand_size" in PRESETS[preset].defaults:
        assert (rules.hand_size is None) == (seats is None)
    assert resolve_rules(json.loads(json.dumps(rules_json(rules)))) == rules
    assert set(rules_json(rules)) - {"preset"} == set(PRESETS[preset].defaults) <= set(OPTIONS)


def test_frozen_rules_do_not_follow_a_changed_preset(monkeypatch):
    frozen = rules_json(resolve_rules({"preset": "draw"}, 2))
    monkeypatch.setitem(PRESETS["draw"].defaults, "target", 250)
    assert resolve_rules({"preset": "draw"}).target == 250
    assert resolve_rules(frozen).target == 100


def described(**raw):
    return " ".join(map(str, describe_rules(resolve_rules(raw))))


@pytest.mark.parametrize(("target", "ending"), [(1, "to score wins"), (5, "to 5 chalks wins")])
def test_a_short_match_in_plain_words(target, ending):
    assert ending in described(preset="block", count="hands", target=target)


def test_the_rules_in_plain_words():
    text = described(preset="all-fives", target=150)
    assert text.startswith(
        "All Fives, with a double-6 set of 28 tiles. 2 players take 7 tiles each. "
        "3–4 players take 5 tiles each."
    )
    assert text.endswith("The first side to reach 150 points wins the match.")


@pytest.mark.parametrize(
    "raw",
    [
        {"preset": "all-fives"},
        {"preset": "block"},
        {"preset": "mexican-train"},
        {"preset": "fives-and-threes", "partners": True},
        {"preset": "six-love"},
        {"preset": "chickenfoot"},
    ],
)
def test_every_option_that_applies_changes_the_description(raw):
    usual = rules_json(resolve_rules(raw))
    for name, option in options_of(raw["preset"]).items():
        if any(usual[other] != wanted for other, wanted in option.applies_when.items()):
            continue
        values = option.choices or ([True, False] if option.type == "boolean" else [3])
        for value in set(values) - {usual[name]}:
            changed = raw | {name: value}
            assert not is_playable(changed) or described(**changed) != described(**raw)
