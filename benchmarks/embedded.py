"""A person's move in the embedded server, beside a review or eight tables of thinking experts."""

import time
from statistics import median

from benchmarks.moves import PARTNERSHIP
from benchmarks.rig import People, Table, Wire, embedded
from tests.support.programs import eventually


def latency(people: People) -> float:
    table, latencies = Table(people, PARTNERSHIP, Wire(people.stack)), []
    for _ in range(200):
        time.sleep(0.03)
        latencies.append(table.move())
    return median(latencies)


def latency_beside_a_review(people: People) -> float:
    api = people.stack.organiser
    club, bots = api.new_club(*["greedy"] * 4)
    rules = {"preset": "partnership", "target": 300}
    match = f"matches/{api.create('matches/', club=club, rules=rules, seats=bots)['id']}/"
    eventually(lambda: api.read(match)["status"] == "finished", seconds=300)
    eventually(lambda: api.read(f"{match}review/")["progress"])
    found = latency(people)
    assert api.read(f"{match}review/")["status"] == "working", "the review was done too soon"
    eventually(lambda: api.read(f"{match}review/")["status"] == "done", seconds=600)
    return found


def main() -> None:
    with embedded() as stack:
        api, people = stack.organiser, People(stack, 4)
        idle = latency(people)
        reviewing = latency_beside_a_review(people)
        print(f"Beside a review: {reviewing * 1000:.1f} ms, {reviewing / idle:.2f} times idle")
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
