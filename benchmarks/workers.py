"""A knockout of 64 bots on two worker processes, beside one."""

import time

import psutil

from benchmarks.rig import production
from tests.support.stack import Stack

SETUP = {"rules": {"preset": "draw", "target": 50}, "stages": [{"format": "single_elimination"}]}


def knockout(stack: Stack, bot: str, processes: int) -> tuple[float, float]:
    """Events a second, since no two knockouts are as long, and the share of all cores in use."""
    api, worker = stack.organiser, stack.launch("worker", "--concurrency", str(processes))
    club, bots = api.new_club(*[bot] * 64)
    cup = f"tournaments/{api.create('tournaments/', club=club, name='Cup', **SETUP)['id']}/"
    for player in bots:
        api.create(cup + "entries/", players=[player])
    time.sleep(5)  # for the worker to start
    start, _ = time.monotonic(), psutil.cpu_percent()
    api.create(cup + "start/")
    while api.read(cup)["status"] != "finished":
        assert time.monotonic() < start + 900, "the knockout does not end"
        time.sleep(0.5)
    seconds, busy = time.monotonic() - start, psutil.cpu_percent()
    worker.kill()
    events = sum(match["seq"] for match in api.read(f"clubs/{club}/matches/")["results"])
    return events / seconds, busy


def main() -> None:
    with production() as stack:
        stack.url = stack.serve().url
        stack.launch("beat")
        for bot in ("expert", "greedy"):
            (one, busy_one), (two, busy_two) = (knockout(stack, bot, count) for count in (1, 2))
            print(
                f"64 {bot} bots: two workers are {two / one:.2f} times as fast (target 1.6), "
                f"{two:.0f} events a second against {one:.0f}; "
                f"the cores were {busy_two:.0f}% and {busy_one:.0f}% busy"
            )


if __name__ == "__main__":
    main()
