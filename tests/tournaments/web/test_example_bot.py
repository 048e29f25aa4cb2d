import subprocess
import sys
from pathlib import Path

from tests.support.programs import eventually
from tests.support.stack import Process

BOT = Path(__file__).parents[3] / "docs" / "example_bot.py"


def command(stack):
    return [sys.executable, "-I", "-S", BOT, stack.url]  # with no packages but the standard ones


def test_the_example_bot_plays_a_match_to_its_end(stack, tmp_path):
    api = stack.organiser
    club, players = api.new_club("external", "greedy")
    token = api.as_player(players[0]).token
    bot = Process(command(stack), {"TOKEN": token}, tmp_path / "bot.log")
    try:
        rules = {"preset": "draw", "target": 5}
        match = api.create("matches/", club=club, rules=rules, seats=players)["id"]

        def is_over():
            assert bot.popen.poll() is None, bot.output
            return api.read(f"matches/{match}/")["status"] == "finished"

        eventually(is_over)
    finally:
        bot.kill()
    hands = api.read(f"matches/{match}/record/")["hands"]
    own = [move for hand in hands for move in hand["moves"] if move["seat"] == 0]
    assert own
    assert not any("by" in move for move in own)


def test_with_a_bad_token_it_stops_and_says_why(stack):
    done = subprocess.run(
        command(stack), env={"TOKEN": "wrong"}, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 1
    assert "This token is unknown" in done.stderr
