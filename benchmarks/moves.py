"""The server's CPU for one move over HTTP, on PostgreSQL and Redis."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from benchmarks.rig import People, Table, Wire, cpu_clock, production

PARTNERSHIP = {"preset": "partnership", "target": 1000}
ENDLESS = {"preset": "block", "count": "net", "target": 1000, "hand_size": 7}


def spent(clock: Callable[[], float], work: Callable[[], object], times: int) -> float:
    start = clock()
    for _ in range(times):
        work()
    return clock() - start


def beside_a_bare_view(people: People, wire: Wire, clock: Callable[[], float]) -> None:
    cpu: Counter[str] = Counter()
    for turn in range(11):
        table = Table(people, PARTNERSHIP, wire)
        works = {
            "bare": partial(wire.post, "bare/", {"action": "play", "tile": "3-5"}, {}),
            "plain": partial(table.move, with_key=False),
            "keyed": table.move,
        }
        for name, work in works.items():
            seconds = spent(clock, work, 100)
            cpu[name] += seconds if turn else 0  # the first turn warms up
    print(f"A bare DRF view with one INSERT: {cpu['bare']:.2f} ms")
    for name, label in (("plain", "A move"), ("keyed", "A move with an idempotency key")):
        ratio = cpu[name] / cpu["bare"]
        print(f"{label}: {cpu[name]:.2f} ms, {ratio:.2f} times the bare view (target 2.1)")


def late_beside_early(people: People, wire: Wire, clock: Callable[[], float]) -> None:
    """Moves 1,981 to 2,020 beside moves 1 to 40, over three matches of each."""
    early = late = 0.0
    for _ in range(3):
        old, new = Table(people, ENDLESS, wire), Table(people, ENDLESS, wire)
        spent(clock, old.move, 1980)
        for _ in range(4):
            early += spent(clock, new.move, 10)
            late += spent(clock, old.move, 10)
    print(f"Move 2,000: {late / early:.2f} times move 20 (target 1.2)")


def main() -> None:
    with production(DJANGO_SETTINGS_MODULE="benchmarks.bare.settings") as stack:
        server = stack.serve()
        stack.url = server.url
        rig = People(stack, 4), Wire(stack), cpu_clock(server.popen.pid)
        beside_a_bare_view(*rig)
        late_beside_early(*rig)


if __name__ == "__main__":
    main()
