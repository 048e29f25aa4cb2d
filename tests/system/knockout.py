"""The main job, from an empty installation to a champion."""

import json

from tests.support.programs import eventually


def crown_a_champion(stack):
    """Five bots and one player, over HTTP."""
    api = stack.organiser
    club, players = api.new_club(None, "greedy", "greedy", "random", "random", "greedy")
    person = api.as_player(players[0])
    setup = {
        "rules": {"preset": "draw", "target": 30},
        "stages": [{"format": "single_elimination"}],
    }
    cup = f"tournaments/{api.create('tournaments/', club=club, name='Cup', **setup)['id']}/"
    for player in players:
        api.create(cup + "entries/", players=[player])
    assert api.post(cup + "start/").status_code == 202

    def is_finished():
        for match in person.read("me/matches/?status=playing")["results"]:
            person.move_if_due(match["id"])
        return api.read(cup)["status"] == "finished"

    eventually(is_finished, seconds=180)
    places = [row["place"] for row in api.read(cup + "standings/")["results"]]
    assert places == [1, 2, 3, 3, 5, 5]
    verified = json.loads(stack.run("verify", "--json").stdout)
    assert verified == {"ok": True, "matches": 5, "differences": []}
