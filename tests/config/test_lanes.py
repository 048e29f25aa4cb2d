import asyncio
from threading import Event

import pytest

from config.server.lanes import Abandoned, Lane, LaneFull


def behind_a_busy_thread(queue_up, most_waiting=100):
    """The jobs that ran, in order, and each waiting request's outcome."""
    ran, free = [], Event()

    async def scene():
        lane = Lane("test", 1, most_waiting)

        def ask(address, name, gone=None):
            return asyncio.create_task(lane.run(address, lambda: ran.append(name), gone))

        busy = asyncio.create_task(lane.run("", free.wait))
        waiting = queue_up(ask)
        await asyncio.sleep(0.01)
        free.set()
        outcomes = await asyncio.gather(*waiting, busy, return_exceptions=True)
        await asyncio.wait_for(ask("", "later"), 30)  # no turn has been lost
        return [type(outcome) for outcome in outcomes[:-1] if outcome]

    failures = asyncio.run(scene())
    return ran[:-1], failures


def test_addresses_take_turns():
    ran, _ = behind_a_busy_thread(
        lambda ask: [ask(name[0], name) for name in ("a1", "a2", "a3", "b1")]
    )
    assert ran == ["a1", "b1", "a2", "a3"]


def test_a_request_whose_client_has_left_is_dropped():
    def queue_up(ask):
        return [*(ask("a", n, lambda: asyncio.sleep(0)) for n in range(39)), ask("a", "last")]

    assert behind_a_busy_thread(queue_up) == (["last"], [Abandoned] * 39)


@pytest.mark.parametrize(("addresses", "served"), [("aaaaa", 2), ("abcde", 4)])
def test_one_address_can_fill_half_the_queue(addresses, served):
    ran, failures = behind_a_busy_thread(lambda ask: [ask(each, each) for each in addresses], 4)
    assert (len(ran), failures) == (served, [LaneFull] * (5 - served))
