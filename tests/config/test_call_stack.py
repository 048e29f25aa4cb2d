import asyncio
import resource

import pytest

from config.server.lanes import Lane
from config.server.streams.reading import Reader

CALLS, DEEPEST = 2000, 300


def page_faults():
    return resource.getrusage(resource.RUSAGE_SELF).ru_minflt


def faults_of_a_loop_at(depth):
    if depth:
        return faults_of_a_loop_at(depth - 1)
    before = page_faults()
    return max(page_faults() for _ in range(CALLS)) - before


@pytest.mark.parametrize(
    "run",
    [lambda job: Lane("test", 1, 1).run("", job), lambda job: Reader().run(job)],
    ids=["request", "stream"],
)
def test_a_loop_maps_no_memory_for_its_calls_however_deep_it_is(run):
    faults = asyncio.run(run(lambda: [faults_of_a_loop_at(depth) for depth in range(DEEPEST)]))
    assert max(faults) < CALLS / 2
