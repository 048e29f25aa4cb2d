from textwrap import dedent

import pytest

from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.management.tournament.bracket import bracket_lines


@pytest.fixture
def cup(boneyard, harbour):
    """Five seeds, with real tiles."""
    boneyard("tournament add harbour Cup --play table --auto-pair")
    boneyard("tournament enter cup Dag Elin Finn Gus Hana")
    boneyard("tournament seed cup Dag Elin Finn Gus Hana")
    boneyard("tournament start cup")


def test_bots_play_a_knockout_to_its_end_with_no_server(boneyard):
    boneyard("club add Machines")
    boneyard("tournament add machines Cup --preset block -o target=5 --stage double-elimination")
    boneyard("tournament add-bots cup 3")
    assert boneyard.json("tournament start cup")["status"] == "running"
    assert boneyard.json("tournament play-bots cup")["status"] == "finished"
    champion, *others = boneyard.json("tournament standings cup")
    assert [(row["place"], row["losses"]) for row in others] == [(2, 2), (3, 2)]
    assert champion["name"] in boneyard("tournament bracket cup").splitlines()[-2]


def test_a_worker_plays_a_knockout_that_commands_started(boneyard, cast, settle):
    boneyard("tournament add harbour Cup --preset block -o target=5")
    boneyard("tournament add-bots cup 3 --bot random")
    boneyard("tournament start cup")
    settle()
    assert [row["place"] for row in boneyard.json("tournament standings cup")] == [1, 2, 3]


def test_the_bracket_leaves_out_byes(boneyard, cup):
    boneyard("tournament score cup w1-2 40 100")
    assert boneyard("tournament bracket cup") == dedent("""\
        Bracket
                       1 Dag      ─┐
                              W2-1 ├─ ?          ─┐
        4 Gus   40 ─┐              │              │
               W1-2 ├─ 5 Hana     ─┘              │
        5 Hana 100 ─┘                             │
                                               F1 ├─ ?
                       2 Elin     ─┐              │
                              W2-2 ├─ ?          ─┘
                       3 Finn     ─┘
        """)


def test_a_correction_that_voids_later_matches_needs_its_own_flag(boneyard, cup):
    boneyard("tournament score cup W1-2 40 100")
    boneyard("tournament score cup W2-1 100 70")
    shown, how = boneyard.previewed("tournament correct cup W1-2 100 40 --yes")
    assert "Would be void: Round 2, table 1 (W2-1): Dag v Hana, 100–70" in shown
    assert how.endswith("add --void-dependants.")
    assert "Made void" in boneyard("tournament correct cup W1-2 100 40 --yes --void-dependants")
    assert "Dag v Gus, missing" in boneyard("tournament table cup W2-1")


def test_a_later_match_that_is_open_shows_with_the_round(boneyard, cup):
    assert "Also open: Round 2, table 2 (W2-2): Elin v Finn" in boneyard("tournament round cup")


def test_seeds_that_have_not_played_change_places(boneyard, cup):
    boneyard("tournament swap cup Hana Finn")
    assert boneyard.json("tournament table cup W1-2")["names"] == ["Gus", "Finn"]
    assert "cannot end level" in boneyard.refused("tournament score cup W1-2 90 90")


@pytest.mark.parametrize("format", ["single_elimination", "double_elimination"])
@pytest.mark.parametrize(("size", "width"), [(2, 80), (3, 80), (23, 80), (23, 200)])
def test_a_bracket_fits_and_shows_each_match_once(cast, format, size, width):
    stage = {"format": format, "third_place": format == "single_elimination" and size > 3}
    event = services.create_tournament(
        OPERATOR, cast.club, "Cup", {"preset": "draw"}, [stage], play="table"
    )
    players = [cast.player(f"霧沢 Player{number:02}") for number in range(size)]
    services.add_entries(OPERATOR, event, [services.NewEntry([each.id]) for each in players])
    services.start_tournament(OPERATOR, event)
    services.catch_up(event.id)
    lines = bracket_lines(selectors.draft_bracket(OPERATOR, event), width)
    text = "\n".join(lines)
    matches = 2 * size - 1 if format == "double_elimination" else size - 1 + stage["third_place"]
    assert text.count("├─") == matches
    assert all(text.count(player.name) == 1 for player in players)
    assert max(len(line) + line.count("霧") * 2 for line in lines) <= width


def test_a_number_means_the_match_that_is_at_that_table_now(boneyard, cup):
    assert boneyard.json("tournament score cup 2 100 40")["table"]["key"] == "W2-2"
    assert boneyard.json("tournament score cup 1 100 40")["table"]["key"] == "W1-2"
    assert boneyard.json("tournament table cup 1")["key"] == "W2-1"
    assert boneyard.json("tournament correct cup 1 100 45 --yes")["table"]["key"] == "W1-2"


@pytest.mark.parametrize(
    ("scores", "doubt"),
    [("20 90", "Nobody has reached the target of 100"), ("100 40", "had the same scores")],
)
def test_unusual_scores_stop_a_person_and_warn_a_script(boneyard, cup, monkeypatch, scores, doubt):
    boneyard("tournament score cup 1 100 40")
    with monkeypatch.context() as terminal:
        terminal.setattr("sys.stdin.isatty", lambda: True)
        assert doubt in boneyard.refused(f"tournament score cup 1 {scores}")
    assert doubt in boneyard(f"tournament score cup 1 {scores}")


def test_commands_show_all_that_is_open_and_then_the_winner(boneyard, cup):
    seats = {seat["name"]: seat["table"] for seat in boneyard.json("tournament seating cup")}
    assert seats == {"Dag": None, "Elin": 2, "Finn": 2, "Gus": 1, "Hana": 1}
    assert [each["table"] for each in boneyard.json("tournament score-sheets cup")] == [1, 2]
    for table, lost_with in [(1, 10), (2, 20), (1, 30)]:
        boneyard(f"tournament score cup {table} 100 {lost_with}")
    assert "Finished. Winner: Dag." in boneyard("tournament score cup 1 100 40")
    assert boneyard("tournament standings cup").endswith("Winner: Dag.\n")


def test_nobody_is_still_in_once_it_is_closed(boneyard, cup):
    assert boneyard("tournament why cup Dag").startswith("Dag is still in.")
    boneyard("tournament close cup --void-open")
    assert boneyard("tournament why cup Dag").startswith("Dag was still in at the close.")
    standings = boneyard("tournament standings cup")
    assert standings.count("still in") == standings.count("still in at the close") == 5
