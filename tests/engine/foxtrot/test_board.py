import math
from itertools import product

import pytest

from engine.foxtrot.board import SIDES, board_of
from engine.foxtrot.hexes import distance, neighbours, point
from engine.foxtrot.maps import DEFAULT_MAP, STOCK_MAPS, generate, terrain_named
from engine.foxtrot.masks import mask_of, members, ripples, widened
from engine.foxtrot.sight import in_sight

MAPS = [*STOCK_MAPS, *(f"generated-{seed}" for seed in range(25))]


@pytest.mark.parametrize("name", MAPS)
def test_maps_mirror_and_are_connected(name):
    board = board_of(terrain_named(name))
    assert {board.mirror(crater) for crater in board.craters} == board.craters
    assert board.reachable(board.centre) == board.open
    assert all(board.is_open(board.command_post(side)) for side in SIDES)
    assert 25 <= len(board.craters) <= 130


def test_the_default_map_leaves_the_sample_targets_open():
    assert all(board_of(terrain_named(DEFAULT_MAP)).is_open(spot) for spot in (804, 2213, 1016))


def test_a_seed_always_gives_the_same_map():
    assert generate(7) == generate(7)
    assert generate(7).craters != generate(8).craters


def test_masks_agree_with_neighbours_and_distance():
    whole = board_of(terrain_named(DEFAULT_MAP)).whole
    assert set(neighbours(804)) == {803, 805, 704, 705, 904, 905}
    for spot in (101, 804, 905, 3121):
        assert widened(1 << spot) & whole == mask_of([spot, *neighbours(spot)]) & whole
        for steps, ring in enumerate(ripples(1 << spot, whole, whole)):
            assert {distance(spot, other) for other in members(ring)} == {steps}


def passes_through(start, end, crater):
    """By sampling: some point of the line is strictly nearer the crater's centre than any other hex's."""

    def place(spot):
        x, y = point(spot)
        return x * math.sqrt(3), y

    (x0, y0), (x1, y1) = place(start), place(end)
    for step in range(201):
        at = x0 + (x1 - x0) * step / 200, y0 + (y1 - y0) * step / 200
        if all(math.dist(at, place(crater)) < math.dist(at, place(n)) - 1e-9 for n in neighbours(crater)):
            return True
    return False


@pytest.mark.parametrize("start", [1010, 1110])
def test_sight_matches_geometry_and_is_the_same_both_ways(start):
    near = [spot for spot in range(500, 1600) if 0 < distance(start, spot) <= 4]
    for end, crater in product(near, near):
        if crater != end and distance(crater, end) <= 4:
            seen = in_sight(start, end, frozenset([crater]))
            assert seen == in_sight(end, start, frozenset([crater]))
            assert seen != passes_through(start, end, crater), (end, crater)
