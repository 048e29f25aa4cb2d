"""What an earlier version left in mid-play is finished in this one, and joins the history."""

import json

import pytest

from tests.support.api import Api
from tests.support.programs import eventually
from tests.system.versions import VERSIONS, WAYS, opened


def finish_the_friendly(players, path):
    match = path.split("/")[1]
    while players[0].read(path)["status"] == "playing":
        for player in players:
            player.move_if_due(match)


def finish_the_night(organiser):
    """Returns its id, and the winner of a table whose pad the earlier version had begun."""
    (night,) = (
        each
        for each in organiser.read("tournaments/")["results"]
        if (each["name"], each["status"]) == ("Friday", "running")
    )
    path = f"tournaments/{night['id']}/"
    tables = [
        each for each in organiser.read(path + "pairings/")["results"] if each["status"] == "ready"
    ]
    assert organiser.read(f"pairings/{tables[0]['id']}/hands/")["hands"] == [[12, 0]]
    for table in tables:
        organiser.create(f"pairings/{table['id']}/results/", scores=[100, 40])
    eventually(lambda: organiser.read(path)["status"] == "finished")
    return night["id"], organiser.read(path + "standings/")["results"][0]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("version", VERSIONS, ids=lambda folder: folder.name)
def test_play_goes_on_and_old_events_get_their_seasons_and_ratings(request, tmp_path, version, way):
    facts = json.loads((version / "facts.json").read_text())
    with opened(request, tmp_path, version, way) as stack:
        url = stack.serve().url
        organiser, ada, ben = (Api(url, token) for token in facts["tokens"].values())
        finish_the_friendly([ada, ben], facts["friendly"])
        night, winner = finish_the_night(organiser)
        season = organiser.create("clubs/harbour/seasons/", name="Spring", points="wins")["id"]
        organiser.patch(f"tournaments/{night}/", json={"season": season}).raise_for_status()

        leader = eventually(lambda: organiser.read(f"seasons/{season}/standings/")["results"])[0]
        assert leader["total"] == winner["wins"] == 2
        (event,) = organiser.read(f"players/{leader['player']}/history/")["results"]
        assert (event["tournament"], event["wins"]) == (night, 2)
        rated = organiser.read("clubs/harbour/ratings/")["results"]
        assert {each["player"]: each["rating"] for each in rated}[leader["player"]] > 1500
        assert json.loads(stack.run("verify", "--json").stdout)["ok"]
