"""Webhooks from real processes, in both ways to run."""

from contextlib import closing

import pytest

from tests.support.programs import eventually
from tests.support.receiver import Receiver
from tests.support.stack import migrated_stack


@pytest.mark.parametrize("way", ["embedded", "production"])
def test_a_stalled_receiver_holds_up_neither_the_bots_nor_another_webhook(way, request, tmp_path):
    postgres = request.getfixturevalue("postgres") if way == "production" else None
    with (
        closing(Receiver()) as stalled,
        closing(Receiver()) as flaky,
        migrated_stack(tmp_path, postgres, BONEYARD_WEBHOOK_NETWORKS="127.0.0.1") as stack,
    ):
        stalled.answers, flaky.answers = ["drip"] * 100, [503]
        api = stack.start().organiser
        club, bots = api.new_club(*["greedy"] * 4)
        api.create(f"clubs/{club}/webhooks/", url=stalled.url)
        secret = api.create(f"clubs/{club}/webhooks/", url=flaky.url)["secret"]
        setup = {"rules": {"preset": "draw", "target": 10}, "stages": [{"format": "round_robin"}]}
        path = f"tournaments/{api.create('tournaments/', club=club, name='Cup', **setup)['id']}/"
        for bot in bots:
            api.create(f"{path}entries/", players=[bot])
        api.create(f"{path}start/")

        eventually(lambda: len(flaky.requests) == 11, seconds=120)
        a_round = ["round.published", "result.recorded", "result.recorded"]
        told = [message["type"] for message in flaky.verified(secret)]
        assert told == ["round.published", *a_round * 3, "tournament.finished"]
        assert {message["data"]["number"] for message in stalled.messages} == {
            flaky.messages[0]["data"]["number"]
        }
