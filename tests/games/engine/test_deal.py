import copy
import hashlib
import hmac
import pickle
from random import Random

import pytest

from games.base.refusals import Conflict, Malformed
from games.engine import Deal, parse_tile
from games.engine.deal import shuffle
from games.engine.tiles import names, rack_of, tile_set, tiles_in
from tests.games.engine.tables import Table


@pytest.mark.parametrize(("top", "size"), [(6, 28), (9, 55), (12, 91), (15, 136), (18, 190)])
def test_a_set_holds_each_tile_once(top, size):
    tiles = tile_set(top)
    assert len(tiles) == len(set(names(tiles))) == size
    assert sorted(tiles_in(rack_of(tiles))) == list(tiles)


def test_a_tile_is_one_object_however_it_is_come_by():
    tile = parse_tile("3-5")
    assert tile is parse_tile("5-3") is copy.deepcopy(tile) is pickle.loads(pickle.dumps(tile))
    with pytest.raises(AttributeError):
        tile.low = 4


@pytest.mark.parametrize("text", ["", "35", "3-", "3-5-1", "-3-5", "3-5\n", "٣-٥", "100-1", 35, []])
def test_other_text_is_not_a_tile(text):
    with pytest.raises(Malformed, match='such as "3-5"'):
        parse_tile(text)


def test_the_deal_of_the_all_zero_seed():
    table = Table("block").do(Deal(bytes(32)))
    assert names(table.log[0].deal[0]) == ["0-3", "3-3", "4-6", "2-5", "0-2", "3-5", "4-4"]
    assert table.view()["commitment"] == hashlib.sha256(bytes(32)).hexdigest()


def test_the_shuffle_is_the_standard_hmac():
    for number in range(20):
        seed, tiles = Random(number).randbytes(32), tile_set(18)
        due = sorted(tiles, key=lambda tile: hmac.digest(seed, tile.name.encode(), "sha256"))
        assert list(shuffle(tiles, seed)) == due


def test_a_hand_is_dealt_only_once():
    with pytest.raises(Conflict):
        Table("partnership", 4).do(Deal(bytes(32)), Deal(bytes(32)))


def test_a_short_seed_is_refused():
    with pytest.raises(ValueError, match="32 bytes"):
        Table("block").do(Deal(b"lucky"))
