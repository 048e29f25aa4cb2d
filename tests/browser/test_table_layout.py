"""Measures what Chromium really draws, for positions that the engine reaches."""

import json
from itertools import combinations, count, pairwise
from math import dist

import pytest

from tests.browser.positions import laid, views_of_a_hand
from tests.browser.tables import LAPTOP, PHONE

# Rules, seats, how many deals, and every how many moves to look.
GAMES = [
    ({"preset": "draw", "hand_size": 14}, 2, 6, 5),
    ({"preset": "all-fives"}, 2, 12, 4),
    ({"preset": "all-fives", "set": 12}, 4, 3, 25),
    ({"preset": "draw", "set": 18}, 6, 1, 40),
    ({"preset": "mexican-train"}, 2, 2, 15),
    ({"preset": "mexican-train"}, 8, 2, 15),
    ({"preset": "mexican-train", "set": 18}, 10, 1, 50),
    ({"preset": "chickenfoot"}, 4, 4, 12),
    ({"preset": "chickenfoot", "set": 15}, 8, 1, 40),
]

MEASURE = """async (views) => {
    const { Board } = await import("/static/matches/board.js");
    const old = document.getElementById("board");
    const frame = old.cloneNode();
    old.replaceWith(frame);
    const board = new Board(frame);
    const box = (element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        return [left, top, right, bottom];
    };
    // The middle of each half, lower first, wherever the tile has been turned.
    const halves = (tile) => [-50, 50].map((x) => {
        const point = new DOMPoint(x, 0).matrixTransform(tile.getScreenCTM());
        return [point.x, point.y];
    });
    return JSON.stringify(JSON.parse(views).map((view) => {
        board.show(view);
        const tiles = [...frame.querySelectorAll(".tile")];
        return {
            frame: box(frame),
            boxes: [...frame.querySelectorAll(".bone, .outline, .plate")].map(box),
            points: [...frame.querySelectorAll(".scored")].map(box),
            halves: Object.fromEntries(tiles.map((tile) => [tile.dataset.tile, halves(tile)])),
            folded: [...frame.querySelectorAll(".folded")].map((text) => +text.textContent),
        };
    }));
}"""


@pytest.fixture(scope="module")
def views():
    found = []
    for rules, seats, deals, stride in GAMES:
        for seed in range(deals):
            hand = list(views_of_a_hand(rules, seats, seed))
            found += [*hand[:-2:stride], *hand[-2:]]
    return found


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def neighbours(view):
    """Each pair of tiles that must touch. Trains and toes begin at a rail instead."""
    line = view["line"]
    roots = {"left": line["centre"], "right": line["centre"]}
    roots |= {"up": view["spinner"], "down": view["spinner"]}
    for end in line.keys() - {"centre"}:
        yield from pairwise([roots.get(end), *line[end]])


def pips(tile):
    return [int(half) for half in tile.split("-")]


def check_the_join(one, other, halves):
    """The halves with the shared number touch, and a double lies across its inner neighbour."""
    [shared] = set(pips(one)) & set(pips(other))
    square = dist(*halves[one])
    facing = [
        [at for at, half in zip(halves[tile], pips(tile), strict=True) if half == shared]
        for tile in (one, other)
    ]
    gap = min(dist(a, b) for a in facing[0] for b in facing[1])
    assert gap < 1.13 * square, (one, other)  # a crosswise double is half a square off the axis
    if len(facing[1]) == 2:
        flat = [abs(halves[tile][0][1] - halves[tile][1][1]) < 0.1 for tile in (one, other)]
        assert flat[0] != flat[1], (one, other)


def test_the_positions_include_the_hard_ones(views):
    def longest(rules):
        return max(len(laid(view)) for view in views if rules.items() <= view["rules"].items())

    arms = ("left", "right", "up", "down")
    assert longest({"preset": "draw", "set": 6}) >= 26
    assert longest({"preset": "draw", "set": 18}) >= 100
    assert any(all(len(view["line"].get(arm, ())) >= 8 for arm in arms) for view in views)


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_tiles_join_up_and_never_overlap_or_leave_the_screen(club, views, device):
    players = [club.player("Ada"), club.player("Ben")]
    ada = club.visitor(players[0], device)
    ada.open(club.deal({"preset": "draw"}, players).url)

    drawings = json.loads(ada.page.evaluate(MEASURE, json.dumps(views)))

    assert any(drawing["points"] for drawing in drawings)
    for view, drawing in zip(views, drawings, strict=True):
        boxes, halves = drawing["boxes"], drawing["halves"]
        left, top, right, bottom = drawing["frame"]
        assert 0 <= left < right <= device["viewport"]["width"]
        assert 0 <= top < bottom <= device["viewport"]["height"]
        assert len(halves) + sum(drawing["folded"]) == len(laid(view))
        for b in boxes + drawing["points"]:
            assert left < b[0] < b[2] < right
            assert top < b[1] < b[3] < bottom
        assert not any(overlap(*pair) for pair in combinations(boxes, 2)), view["line"]
        for one, other in neighbours(view):
            if one in halves and other in halves:
                check_the_join(one, other, halves)


def test_the_fullest_table_needs_no_sideways_scrolling_on_a_phone(club):
    players = [club.player(f"{'W' * 40} {number}") for number in range(10)]
    ada = club.visitor(players[0])
    ada.open(club.deal({"preset": "mexican-train", "set": 18, "hand_size": 18}, players).url)

    assert ada.page.evaluate("document.documentElement.scrollWidth") == 360
    edges = ada["#rack button, .seat"].evaluate_all(
        "all => all.flatMap(each => ['left', 'right'].map(x => each.getBoundingClientRect()[x]))"
    )
    assert 0 < min(edges) < max(edges) < 360


def test_the_points_for_a_double_do_not_cover_the_ends_beside_it(club):
    players = [club.player("Ada"), club.player("Ben")]
    ada = club.visitor(players[0])
    ada.open(club.deal({"preset": "all-fives"}, players).url)
    hands = (list(views_of_a_hand({"preset": "all-fives"}, 2, seed)) for seed in count())
    led = next(hand[1] for hand in hands if laid(hand[1]) == ["5-5"])

    [drawing] = json.loads(ada.page.evaluate(MEASURE, json.dumps([led])))

    [points] = drawing["points"]
    assert not any(overlap(points, box) for box in drawing["boxes"])
