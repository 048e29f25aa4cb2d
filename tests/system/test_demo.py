"""A newcomer's first minutes, as the README describes them."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.api import Api
from tests.support.programs import eventually, program
from tests.support.stack import Stack

README = Path(__file__).parents[2] / "README.md"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    # The demo must ignore both of these.
    with Stack(home, "postgres://127.0.0.1:1/none", "redis://127.0.0.1:1") as stack:
        yield stack.serve("demo")
    assert not (home / "boneyard.sqlite3").exists()


def test_the_readmes_curl_lines_make_a_move(demo):
    program("curl")
    exports = re.findall(r"export \S+", demo.output)
    lines = next(block for block in README.read_text().split("```sh") if "curl -" in block)
    script = "\n".join(["set -e", "export no_proxy=127.0.0.1", *exports, lines.split("```")[0]])
    view = json.loads(subprocess.run(["sh", "-c", script], check=True, capture_output=True).stdout)
    assert (view["history"][0]["seat"], view["history"][0]["action"]) == (0, "play")


def test_one_click_seats_a_newcomer_and_the_password_signs_in(demo, browser):
    page, link = browser.new_page(), re.search(r"http\S+/join/\S+", demo.output)[0]
    page.goto(link)
    page.wait_for_url("**/matches/*/")
    assert page.request.get(page.url.replace("/matches", "/api/v1/matches")).json()["turn"] == 0
    again = browser.new_page()
    again.goto(link)
    again.wait_for_url(page.url)
    page.goto(f"{demo.url}/admin/")
    page.fill("[name=username]", "demo")
    page.fill("[name=password]", re.search(r"password (\w+)", demo.output)[1])
    page.press("[name=password]", "Enter")
    page.get_by_text("Demo Domino Club").first.wait_for()


def test_bots_play_the_demos_knockout_through_to_a_champion(demo):
    api = Api(demo.url)
    cup = f"tournaments/{api.read('tournaments/')['results'][0]['id']}/"
    eventually(lambda: api.read(cup)["status"] == "finished", seconds=240)
    places = [row["place"] for row in api.read(cup + "standings/")["results"]]
    assert places == [1, 2, 3, 4, 5, 5, 5, 5]


def test_the_demos_league_is_three_weeks_into_its_season(demo):
    league = re.search(r"Follow a league +\S+/(tournaments/[^/]+/)", demo.output)[1]
    rows = Api(demo.url).read(f"{league}standings/")["results"]
    assert [row["played"] for row in rows] == [3] * 8
