import pytest

from games.engine import PRESETS, Preset
from tests.games.squares import Squares, registered


class Unlisted(Squares, frozen=True):
    bonus: int


class NoDefault(Squares, frozen=True):
    presets = (Preset("bare", PRESETS["block"].title, "line", {}),)


class Namesake(Squares, frozen=True):
    presets = (Preset("block", PRESETS["block"].title, "line", {"square": 1}),)


@pytest.mark.parametrize(
    ("variant", "mistake"),
    [(Unlisted, "one option for each"), (NoDefault, "one default"), (Namesake, "already a preset")],
)
def test_a_variant_that_is_declared_wrongly_is_not_registered(variant, mistake):
    with pytest.raises(TypeError, match=mistake), registered(variant):
        pass
