"""A test in this process meets the same draws, deals and bots every time."""

from django.db import transaction

from games.models import MatchEvent
from tests.support import chance
from tests.support.shell import Shell


def test_a_seed_settles_a_whole_knockout(cast, capsys, settle):
    boneyard = Shell(capsys)

    def knockout(seed):
        with chance.seeded(seed), transaction.atomic():
            boneyard("tournament add harbour Cup --preset block -o target=5")
            boneyard("tournament add-bots cup 5 --bot random")
            boneyard("tournament start cup")
            settle()
            events = set(MatchEvent.objects.values_list("match", "seq", "payload"))
            standings = boneyard("tournament standings cup")
            transaction.set_rollback(True)
        return events, standings

    assert knockout(1) == knockout(1) != knockout(2)
