"""Properties of whole games between players who give random orders."""

import random
from collections import Counter

import msgspec
import pytest

from engine.dice import KeyedDice
from engine.foxtrot.board import SIDES, enemy_of
from engine.foxtrot.deployment import deploy, opening
from engine.foxtrot.hexes import distance
from engine.foxtrot.links import groups
from engine.foxtrot.maps import generate
from engine.foxtrot.masks import members
from engine.foxtrot.ready_made import READY_MADE, ready_made
from engine.foxtrot.report import report
from engine.foxtrot.scenario.library import SCENARIOS
from engine.foxtrot.scenario.values import HouseRules
from engine.foxtrot.state import COMBAT_NAMES, Order, Position
from engine.foxtrot.targets import objectives
from engine.foxtrot.turn import play_turn
from tools.mirror import SYMMETRIC, SwappedDice, has_an_image, is_image, mirrored, mirrored_order


def random_game(seed, scenario):
    """Each turn as (position before, orders, position after, events)."""
    rng = random.Random(seed)
    position = opening(scenario, generate(seed), turn_limit=12)
    position, _ = deploy(
        position, {s: ready_made(position.board, s, rng.choice(list(READY_MADE))) for s in SIDES}
    )
    anywhere = list(members(position.board.open))
    while not position.outcome:
        orders = {side: {} for side in SIDES}
        for side in SIDES:
            enemies = [spot for _, spot in position.tanks(enemy_of(side))]
            for letter in position.companies[side].platoons:
                targets = [
                    None,
                    rng.choice(anywhere),
                    *rng.choices(enemies, k=2),
                    *objectives(position, side).values(),
                ]
                if rng.random() < 0.6:
                    orders[side][letter] = Order(
                        rng.choice(targets),
                        rng.choice(["tactical", "strategic"]),
                        rng.choice(("line", "column", "box")),
                        rng.choice([*COMBAT_NAMES, "evade"]),
                    )
        after, events = play_turn(position, orders, KeyedDice.seeded(f"{seed} {position.turn}"))
        yield position, orders, after, events
        position = after


def linked_pairs(tanks):
    pairs = set()
    for platoon in {tank[:2] for tank in tanks}:
        for group in groups({tank.number: spot for tank, spot in tanks.items() if tank[:2] == platoon}):
            pairs |= {(platoon, a, b) for a in group for b in group}
    return pairs


def check_turn(before, after, events):
    tanks = {tank: spot for side in SIDES for tank, spot in before.tanks(side)}
    speed = {(conduct.side, conduct.letter): conduct.speed for conduct in events.conduct}
    left = {feat.tank for feat in events.feats if feat.kind == "exited"}
    last_move = {tank: i for i, moves in enumerate(events.moves, 1) for tank, _ in moves}
    steps = Counter()
    for impulse, moves in enumerate([[], *events.moves]):
        for tank in [t for t in left if t in tanks and last_move.get(t, 0) < impulse]:
            if impulse and (speed[tank[:2]] == "strategic" or impulse % 2 == 0):
                assert tanks.pop(tank) // 100 == before.board.width
        linked, held = linked_pairs(tanks), {spot: tank.side for tank, spot in tanks.items()}
        for tank, spot in moves:
            assert distance(tanks[tank], spot) == 1
            assert before.board.is_open(spot)
            assert held.get(spot) != enemy_of(tank.side)
            assert speed[tank[:2]] == "strategic" or impulse % 2 == 0
            tanks[tank] = spot
            steps[tank] += 1
        assert len(set(tanks.values())) == len(tanks)
        assert linked <= linked_pairs(tanks)
        for fight in events.fights:
            if fight.impulse == impulse and fight.destroyed:
                del tanks[fight.destroyed]
    assert all(count <= HouseRules().hexes_a_turn(speed[tank[:2]]) for tank, count in steps.items())
    assert tanks == {tank: spot for side in SIDES for tank, spot in after.tanks(side)}


@pytest.mark.parametrize("seed", range(21))
def test_the_rules_hold_in_every_impulse(seed):
    fights = 0
    for before, _, after, events in random_game(seed, list(SCENARIOS)[seed % 7]):
        check_turn(before, after, events)
        assert report(after, events).text
        assert all(
            len(conduct.track) <= HouseRules().hexes_a_turn(conduct.speed) + 1 for conduct in events.conduct
        )
        fights += len(events.fights)
    assert fights


@pytest.mark.parametrize("seed", range(7))
def test_the_same_input_gives_the_same_result_even_from_storage(seed):
    for before, orders, after, events in random_game(seed, list(SCENARIOS)[seed]):
        stored = msgspec.json.decode(msgspec.json.encode(before), type=Position)
        assert play_turn(stored, orders, KeyedDice.seeded(f"{seed} {before.turn}")) == (after, events)
        assert stored == before


@pytest.mark.parametrize("seed", range(10))
def test_mirror_symmetry(seed):
    for before, orders, after, _ in random_game(seed, SYMMETRIC[seed % 5]):
        swapped = {
            enemy_of(s): {k: mirrored_order(o, before.board) for k, o in orders[s].items()} for s in SIDES
        }
        image, _ = play_turn(mirrored(before), swapped, SwappedDice.seeded(f"{seed} {before.turn}"))
        assert is_image(after, image)


@pytest.mark.parametrize("scenario", ["king-of-the-hill", "one-flag"])
def test_the_veteran_plays_red_as_the_mirror_image_of_blue(scenario):
    assert has_an_image({"scenario": scenario, "turn_limit": "3"}, scenario)


@pytest.mark.parametrize("name", READY_MADE)
def test_ready_made_deployments_mirror(name):
    for seed in range(5):
        empty = opening("slugfest", generate(seed))
        position, _ = deploy(empty, {side: ready_made(empty.board, side, name) for side in SIDES})
        assert is_image(position, position)
