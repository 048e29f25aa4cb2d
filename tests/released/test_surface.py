from pathlib import Path

import pytest

from tests.released.surface import surface

RELEASES = sorted(Path(__file__).parent.glob("*.txt"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda file: file.stem)
def test_nothing_that_was_released_has_gone(release):
    released = set(release.read_text("utf-8").splitlines())
    assert sorted(released.difference(surface())) == []
