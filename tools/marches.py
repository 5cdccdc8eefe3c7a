"""March random platoons over generated maps, and count jams, gaps and jitter.

    python -m tools.marches [FIRST_SEED] [COUNT] [KIND...]

The tests run a few of the same marches.
"""

import random
import sys
from collections import Counter
from dataclasses import dataclass, field

from engine.dice import KeyedDice
from engine.foxtrot.board import Terrain, board_of
from engine.foxtrot.deployment import opening
from engine.foxtrot.formations import drill, fit
from engine.foxtrot.links import groups
from engine.foxtrot.maps import generate
from engine.foxtrot.masks import mask_of, members, only, ripples
from engine.foxtrot.state import Order, Platoon
from engine.foxtrot.turn import play_turn

FORMATIONS = ("line", "column", "box")
KINDS = ("alone", "gap", "crowd", "crowd-gap")


@dataclass
class Result:
    faults: list = field(default_factory=list)
    turns: int = 0
    steps: int = 0
    reversals: int = 0
    positions: list = field(default_factory=list)


def walled(rng):
    """A wall one to three columns thick, with a single way through, usually one hex wide."""
    row = rng.randint(2, 20)
    way = range(row, row + rng.choice((1, 1, 1, 2)))
    columns = range(15, 15 + rng.randint(1, 3))
    return Terrain("Wall", tuple(100 * c + r for c in columns for r in range(1, 22) if r not in way))


def place(position, side, letter, count, anchor, formation, heading):
    taken = mask_of(spot for s in position.companies for _, spot in position.tanks(s))
    room = position.board.open & ~taken
    spots, _ = fit(
        formation, drill(formation, count, heading), position.board.nearest(anchor, room), heading, room
    )
    position.companies[side].platoons[letter] = Platoon(dict(enumerate(spots, 1)), Order(combat="evade"))


def random_march(seed, kind):
    """A position and Blue's orders. Red is one tank in a corner that keeps out of it."""
    rng = random.Random(f"{kind} {seed}")
    terrain = walled(rng) if "gap" in kind else generate(seed)
    position = opening("slugfest", terrain)
    position.turn = 1
    position.companies["red"].platoons["A"] = Platoon({1: 3121}, Order(combat="evade"))
    spots = [spot for spot in members(board_of(terrain).open) if spot != 3121]
    cuts = sorted(rng.sample(range(1, 24), rng.randint(1, 4)))
    sizes = (
        [b - a for a, b in zip([0, *cuts], [*cuts, 24], strict=True)] if "crowd" in kind else [1 + seed % 24]
    )
    orders = {}
    for letter, size in zip("ABCDE", sizes, strict=False):
        start = rng.choice(spots)
        if kind == "crowd-gap" and rng.random() < 0.3:
            start = next(spot for spot in spots if spot // 100 == 15)
        heading = (rng.randint(-3, 3) or 1, rng.randint(-5, 5))
        place(position, "blue", letter, size, start, rng.choice(FORMATIONS), heading)
        across = [
            s for s in spots if (s < 1600) != (start < 1600) and all(s != o.target for o in orders.values())
        ]
        if letter == "A" or rng.random() < 0.7:
            orders[letter] = Order(
                rng.choice(across), rng.choice(["tactical", "strategic"]), rng.choice(FORMATIONS), "evade"
            )
    return position, orders


def allowance(position, orders):
    """Turns allowed: half pace all the way, and time for every tank to file through a gap and form up."""
    turns = 0
    for letter, order in orders.items():
        tanks = position.companies["blue"].platoons[letter].tanks
        way = ripples(only(order.target), mask_of(tanks.values()), position.board.open)
        turns = max(turns, 2 * len(way) // 4)
    return turns + position.companies["blue"].strength // 2 + 2


def march(position, orders):
    """Play until every tank is still, noting each way in which the march fell short."""
    result, limit = Result(), allowance(position, orders)
    trails = {tank: [spot] for tank, spot in position.tanks("blue")}
    for result.turns in range(limit + 1):
        position, events = play_turn(position, {"blue": orders}, KeyedDice.seeded(0))
        result.positions.append((position, events))
        for moves in events.moves:
            for tank, spot in moves:
                trail = trails[tank]
                result.steps += 1
                result.reversals += trail[-2:-1] == [spot]
                trail.append(spot)
                if len(trail) >= 7 and len(set(trail[-7:])) == 2:
                    result.faults.append("jitter")
            if len({trail[-1] for trail in trails.values()}) < len(trails):
                result.faults.append("stacked")
            for letter in position.companies["blue"].platoons:
                if (
                    len(groups({t.number: trail[-1] for t, trail in trails.items() if t.letter == letter}))
                    > 1
                ):
                    result.faults.append("gap")
        if not any(events.moves):
            break
    else:
        result.faults.append("still moving")
    platoons = position.companies["blue"].platoons
    if any(order.target not in platoons[letter].tanks.values() for letter, order in orders.items()):
        result.faults.append("short of target")
    if any(set(platoon.march.posts) != set(platoon.tanks.values()) for platoon in platoons.values()):
        result.faults.append("out of formation")
    return result


def main(first=0, count=1000, *kinds):
    first, count = int(first), int(count)
    for kind in kinds or KINDS:
        faults, failed, steps, reversals = Counter(), [], 0, 0
        for seed in range(first, first + count):
            result = march(*random_march(seed, kind))
            faults.update(set(result.faults))
            if result.faults:
                failed.append(seed)
            steps, reversals = steps + result.steps, reversals + result.reversals
        print(f"{kind}: {count - len(failed)} of {count} clean, {reversals / steps:.2%} of steps turn back")
        if failed:
            print(f"  {dict(faults)}, seeds {failed[:12]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
