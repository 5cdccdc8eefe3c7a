from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.dice import KeyedDice
from engine.foxtrot.board import Terrain
from engine.foxtrot.deployment import opening
from engine.foxtrot.formations import contacts, drill, is_formed, single_file
from engine.foxtrot.hexes import distance, shifted
from engine.foxtrot.movement.matching import cheapest_matching
from engine.foxtrot.scenario.values import HouseRules
from engine.foxtrot.state import Order, Platoon
from engine.foxtrot.turn import play_turn
from tools.marches import FORMATIONS, march, place, random_march

WIDE = Terrain("Wide open", (), 61, 41)
WALL = Terrain("Wall", tuple(1500 + row for row in range(1, 22) if row != 9))


def empty(terrain):
    position = opening("slugfest", terrain)
    position.turn = 1
    position.companies["red"].platoons["A"] = Platoon({1: 100 * terrain.width + 1}, Order(combat="evade"))
    return position


def spots(position, letter="A"):
    return set(position.companies["blue"].platoons[letter].tanks.values())


@pytest.mark.parametrize("kind", ["alone", "gap"])
@pytest.mark.parametrize("seed", range(48))
def test_every_size_of_platoon_reaches_its_target_with_no_gap_or_jitter(kind, seed):
    assert march(*random_march(seed, kind)).faults == []


@pytest.mark.parametrize("kind", ["crowd", "crowd-gap"])
@pytest.mark.parametrize("seed", range(30))
def test_friendly_platoons_never_lock_each_other_up(kind, seed):
    # A tank in a crush may be jostled back and forth; docs/movement.md gives the rate.
    assert set(march(*random_march(seed, kind)).faults) <= {"jitter"}


@given(
    size=st.integers(1, 24),
    formation=st.sampled_from(FORMATIONS),
    speed=st.sampled_from(["tactical", "strategic"]),
    heading=st.sampled_from([(20, 0), (-20, 0), (12, 12), (14, -14), (-12, -12), (16, 6), (18, -4)]),
)
def test_a_formed_platoon_makes_its_full_move_and_keeps_its_shape(size, formation, speed, heading):
    position = empty(WIDE)
    place(position, "blue", "A", size, 3121, formation, heading)
    target = shifted(3121, heading)
    after, events = play_turn(position, {"blue": {"A": Order(target, speed, formation)}}, KeyedDice.seeded(0))
    assert sum(map(len, events.moves)) == size * HouseRules().hexes_a_turn(speed)
    assert (
        min(distance(s, target) for s in spots(position)) - min(distance(s, target) for s in spots(after))
        >= HouseRules().hexes_a_turn(speed) - 1
    )
    assert is_formed(formation, spots(after), after.companies["blue"].platoons["A"].march.heading)


@pytest.mark.parametrize(("start", "formation"), list(permutations(FORMATIONS, 2)))
@pytest.mark.parametrize("size", [2, 5, 8, 12])
def test_a_platoon_forms_up_on_the_way(start, formation, size):
    position = empty(WIDE)
    place(position, "blue", "A", size, 1521, start, (2, 0))
    began = sum(spot // 100 for spot in spots(position))
    for _ in range(5):
        position, _ = play_turn(
            position, {"blue": {"A": Order(5921, "tactical", formation)}}, KeyedDice.seeded(0)
        )
    assert is_formed(formation, spots(position), (2, 0))
    # Half pace at worst, which over five turns is ten hexes.
    assert sum(spot // 100 for spot in spots(position)) >= began + 10 * size


@pytest.mark.parametrize("formation", FORMATIONS)
def test_a_platoon_files_through_a_gap_and_forms_again(formation):
    position = empty(WALL)
    place(position, "blue", "A", 7, 1111, formation, (2, 0))
    result = march(position, {"A": Order(2711, "tactical", formation, "evade")})
    assert result.faults == []
    assert is_formed(formation, spots(result.positions[-1][0]), (2, 0))


def test_a_whole_company_queues_through_one_gap():
    position, orders = empty(WALL), {}
    for index, (letter, size) in enumerate(zip("ABCDE", (5, 5, 5, 5, 4), strict=True)):
        place(position, "blue", letter, size, 603 + 4 * index, "box", (2, 0))
        orders[letter] = Order(2403 + 4 * index, "strategic", "line", "evade")
    assert march(position, orders).faults == []


@pytest.mark.parametrize("size", [1, 3, 8])
def test_a_platoon_holding_a_gap_lets_a_friend_through_and_goes_back(size):
    position = empty(WALL)
    place(position, "blue", "B", size, 1509, "box", (2, 0))
    place(position, "blue", "A", 6, 909, "line", (2, 0))
    result = march(position, {"A": Order(2309, "tactical", "line", "evade")})
    assert result.faults == []
    assert spots(result.positions[-1][0], "B") == spots(position, "B")


@pytest.mark.parametrize("size", range(1, 25))
def test_drill_shapes(size):
    line, column, box = ([shifted(3030, step) for step in drill(f, size, (2, 0))] for f in FORMATIONS)
    assert {spot // 100 for spot in line} == {30} and single_file(line)
    assert sorted(spot // 100 for spot in column) == list(range(31 - size, 31)) and single_file(column)
    most_contacts = [0, 1, 3, 5, 7, 9, 12, 14, 16, 19, 21, 24, 26, 29, 31, 34, 36, 39, 42, 44, 47, 49, 52, 55]
    assert contacts(box) == most_contacts[size - 1]


@given(
    st.integers(1, 6).flatmap(
        lambda n: st.lists(st.lists(st.integers(0, 30), min_size=n, max_size=n), min_size=n, max_size=n)
    )
)
def test_matching_is_the_cheapest(costs):
    def total(rows):
        return sum(costs[row][column] for column, row in enumerate(rows))

    rows = cheapest_matching(costs)
    assert sorted(rows) == list(range(len(costs)))
    assert total(rows) == min(map(total, permutations(range(len(costs)))))


def test_neighbours_that_push_each_other_off_their_posts_come_to_rest():
    position = empty(Terrain("Wall", tuple(1400 + row for row in range(1, 22) if row != 3)))
    for letter, hexes in {
        "A": (1504, 1604, 1704, 1503, 1605),
        "B": (1509, 1508),
        "C": (1209, 1109, 1210, 1110),
    }.items():
        position.companies["blue"].platoons[letter] = Platoon(dict(enumerate(hexes, 1)))
    orders = {
        "A": Order(1509, "strategic", "line", "evade"),
        "C": Order(1616, "strategic", "column", "evade"),
    }
    assert "still moving" not in march(position, orders).faults
