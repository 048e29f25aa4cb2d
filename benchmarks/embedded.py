"""A person's move in the embedded server, while eight tables of experts think."""

import time
from statistics import median

from benchmarks.moves import PARTNERSHIP
from benchmarks.rig import People, Table, Wire, embedded


def latency(people: People) -> float:
    table, latencies = Table(people, PARTNERSHIP, Wire(people.stack)), []
    for _ in range(200):
        time.sleep(0.03)
        latencies.append(table.move())
    return median(latencies)


def main() -> None:
    with embedded() as stack:
        api, people = stack.organiser, People(stack, 4)
        idle = latency(people)
        club, experts = api.new_club(*["expert"] * 4)
        for _ in range(8):
            api.create("matches/", club=club, rules=PARTNERSHIP, seats=experts)
        time.sleep(3)
        busy = latency(people)
        tables = api.read(f"clubs/{club}/matches/?status=playing")["results"]
        assert len(tables) == 8, "the experts finished too soon"
        print(
            f"A person's move, embedded: {idle * 1000:.1f} ms idle, and {busy * 1000:.1f} ms while "
            f"eight expert tables think, {busy / idle:.1f} times (target 5); "
            f"the experts made {sum(table['seq'] for table in tables):,} events meanwhile"
        )


if __name__ == "__main__":
    main()
