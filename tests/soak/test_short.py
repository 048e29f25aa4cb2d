"""Each kind of fault once. `make soak` runs the long form."""

import sys

from tests.soak.run import soak_embedded, soak_production
from tests.support.programs import missing


def test_production_keeps_its_promises_through_every_kind_of_fault(tmp_path):
    assert soak_production(tmp_path, faults=8, moves=300)["acknowledged"] >= 300


def test_the_embedded_server_keeps_them_too(tmp_path):
    if sys.platform != "linux":
        missing("limiting another process's writes needs Linux")
    assert soak_embedded(tmp_path, faults=4, moves=200)["acknowledged"] >= 200
