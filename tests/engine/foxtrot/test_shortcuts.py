"""The planner's quick methods give what the plain ones do."""

import random
from itertools import product

import pytest

from engine.foxtrot.board import board_of
from engine.foxtrot.drafts import canonical, orders_in
from engine.foxtrot.formations import drill, is_formed, single_file
from engine.foxtrot.hexes import (
    STEPS,
    apart,
    cross,
    crow_flight,
    distance,
    dot,
    shifted,
    vector,
)
from engine.foxtrot.maps import generate
from engine.foxtrot.masks import (
    covered_by,
    highest,
    lowest,
    mask_of,
    members,
    only,
    ring_of,
    ripples,
    widened,
    within,
)
from engine.foxtrot.movement.routes import downhill
from engine.foxtrot.movement.walks import FAR, Walks
from engine.foxtrot.state import COMBAT_NAMES, Order
from tools.marches import FORMATIONS

LARGEST = board_of(generate(1, 61, 41))
CORNERS_AND_MIDDLES = (101, 201, 141, 6101, 6041, 6141, 3020, 3121)


@pytest.mark.parametrize("spot", CORNERS_AND_MIDDLES)
def test_tables_and_stencils_agree_with_geometry(spot):
    everywhere = list(members(LARGEST.whole))
    assert all(apart(other - spot, spot // 100 % 2) == vector(spot, other) for other in everywhere)
    for steps in range(6):
        near = mask_of(other for other in everywhere if distance(spot, other) <= steps)
        assert within(steps, spot) & LARGEST.whole == near
    assert (lowest(near), highest(near)) == (min(members(near)), max(members(near)))
    for formation, count, heading in product(FORMATIONS, (1, 7, 24), STEPS):
        shape = drill(formation, count, heading)
        placed = mask_of(shifted(spot, offset) for offset in shape)
        assert covered_by(shape, spot) & LARGEST.whole == placed & LARGEST.whole


def test_walks_are_those_of_a_search_from_each_slot():
    rng, strayed = random.Random(1), []
    for size in [(25, 17), (31, 21), (61, 41)] * 100:
        board = board_of(generate(2, *size))
        edge = board.whole & widened(widened(board.whole ^ widened(board.whole)))
        middle = rng.choice(list(members(rng.choice((edge, board.whole)))))
        around = list(members(within(rng.randint(2, 5), middle) & board.open))
        spots, slots = (rng.sample(around, min(len(around), 12)) for _ in range(2))
        nearby = widened(mask_of(spots + slots)) & board.open
        grounds = (nearby & ~mask_of(rng.sample(around, min(len(around), 2))), nearby, board.open)
        walks = Walks(slots, spots, board, *grounds)
        strayed.append(bool(walks.strayed))
        costs = walks.costs()
        for place, slot in enumerate(slots):
            rings = ripples(only(slot), mask_of(spots), *grounds)
            for tank, spot in enumerate(spots):
                walk = ring_of(rings, spot)
                assert walks.moves(tank, place) == (moves := FAR if walk is None else walk)
                assert costs[tank][place] == 1000 * moves**2 + crow_flight(spot, slot)
                assert walks.nearer(tank, place, moves) == downhill(rings, walk or 0, spot, slot)
    assert 30 < sum(strayed) < 270


def plainly_formed(formation, spots, heading):
    file = single_file(spots)
    if not file or distance(file[0], file[-1]) != len(spots) - 1:
        return False
    span = vector(file[0], file[-1])
    along, whole = 3 * dot(span, heading) ** 2, dot(span, span) * dot(heading, heading)
    straight = all(4 * cross(vector(file[0], spot), span) ** 2 <= 3 * dot(span, span) for spot in file)
    return along >= 2 * whole if formation == "column" else straight and along <= whole


def test_every_short_file_is_judged_as_by_walking_it():
    verdicts = set()
    for steps in product(STEPS, repeat=4):
        spots = [1010]
        for step in steps:
            spots.append(shifted(spots[-1], step))
        for formation, heading in product(("line", "column"), ((2, 0), (1, 1), (0, -2))):
            if len(distinct := set(spots)) > 1:
                verdicts.add(formed := is_formed(formation, distinct, heading))
                assert formed == plainly_formed(formation, distinct, heading)
    assert verdicts == {True, False}


def test_every_stored_order_reads_back():
    for parts in product(
        (None, "flag", "exit", 101, 6141), ("tactical", "strategic"), FORMATIONS, COMBAT_NAMES
    ):
        assert orders_in((canonical("E", Order(*parts)),)) == {"E": Order(*parts)}
