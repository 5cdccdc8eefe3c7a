"""Quick estimates: how a battle would go, how safe a city is, and how good a position is. The unit is a city."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.fortress.combat import CARD_ROLLS, KILL, KILL_IN_COVER
from engine.fortress.components import CITIES, CONVENTIONAL, IRREGULAR, SPACES, UNITS, ZONES, Code, Kind
from engine.fortress.events import Terrain
from engine.fortress.geography import distances
from engine.fortress.state import CITIES_TO_WIN, Position, Side, enemy_of
from engine.players import payoff

PIECE: dict[Kind, float] = {
    "partisan": 0.16,
    "infantry": 0.25,
    "blue infantry": 0.27,
    "special operations": 0.35,
    "mobile": 0.32,
    "hovertank": 0.42,
    "helicopter": 0.5,
    "bomber": 0.65,
}
CARD = 0.3
VICTORY = 100


class Odds(NamedTuple):
    clears: float
    gain: float  # from the enemy's losses, less the cards given away
    cost: float  # the attacker's losses


@lru_cache(maxsize=20_000)
def odds(
    side: Side,
    terrain: Terrain,
    attackers: tuple[Kind, ...],
    defenders: tuple[Kind, ...],
    firepower: bool,
    card: float = CARD,
) -> Odds:
    """A sketch of rule 7, good enough to rank attacks. The engine then tries the best plans in full."""

    def die(kind: Kind, force: Sequence[Kind], green: bool) -> int:
        sides = (len(force) == 1 and UNITS[kind].die_alone) or UNITS[kind].die
        return sides + 2 if firepower and green and kind in CONVENTIONAL else sides

    def cards(kind: Kind, sides: int) -> float:
        return sum(roll <= sides for roll in CARD_ROLLS) / sides if kind in CONVENTIONAL else 0

    no_blue = "blue infantry" not in (*attackers, *defenders)
    first = (
        no_blue
        and all(kind in IRREGULAR for kind in attackers)
        and not all(kind in IRREGULAR for kind in defenders)
    )
    their_dice = [die(kind, defenders, side == "rebel") for kind in defenders]
    kills = sum((sides - KILL + 1) / sides for sides in their_dice)
    firing = (
        1.0 if first else max(0.15, 1 - (kills + sum(1 / sides for sides in their_dice)) / len(attackers))
    )
    combined = len({UNITS[kind].unit_class for kind in attackers}) == 3
    needs = KILL if terrain == "open" else KILL_IN_COVER - (firing if combined else 0)
    hits, slain, given = [1.0] + [0.0] * len(attackers), 0.0, float(firepower)
    for kind in attackers:
        sides = die(kind, attackers, side == "government")
        hit = firing * (sides - needs + 2) / sides  # a 1 clears a defender out too
        hits = [
            chance * (1 - hit) + (hits[index - 1] * hit if index else 0) for index, chance in enumerate(hits)
        ]
        slain += (hit - 0.6 * firing / sides) / hit / len(attackers)
        if side == "government":
            given += firing * cards(kind, sides)
    removed = sum(min(count, len(defenders)) * chance for count, chance in enumerate(hits))
    reply = 1 - removed / len(defenders) if first else 1
    losses = min(kills * reply, len(attackers)) * sum(map(PIECE.__getitem__, attackers)) / len(attackers)
    earned = 0.0
    if side == "rebel":
        earned = sum(cards(kind, sides) for kind, sides in zip(defenders, their_dice, strict=True)) * reply
    spoils = removed * slain * sum(map(PIECE.__getitem__, defenders)) / len(defenders)
    return Odds(sum(hits[len(defenders) :]), spoils + card * (earned - given), losses)


def threats(position: Position, enemy: Side, cards: int) -> dict[Code, float]:
    """For each city, roughly how many enemy units could fall on it next turn."""
    threat: dict[Code, float] = defaultdict(float)
    for unit in position.units_of(enemy):
        moves, steps = UNITS[unit.kind].moves[0], distances(unit.at)
        reach = 4 if unit.kind == "bomber" else moves + 1
        targets = [
            city
            for city in CITIES
            if (steps[city] <= reach and position.holder(city) != enemy) or city == unit.at
        ]
        for city in targets:
            threat[city] += UNITS[unit.kind].die / 6 / len(targets) ** 0.5
    arriving = enemy == "government" and any(position.reserve.get(kind) for kind in CONVENTIONAL)
    recruits = min(0.2 * cards, 1.2, 0.3 + 0.1 * position.spare("partisan") if enemy == "rebel" else 0.5)
    for city in CITIES:
        exposed = arriving and any(code in ZONES for code in SPACES[city].borders)
        threat[city] += recruits + 1.5 if exposed else recruits
    return threat


def holds(threat: float, garrison: int) -> float:
    """The chance that a city is still ours after the enemy's turn."""
    return 1 / (1 + math.pow(max(threat, 0) / (0.45 + 2.2 * math.pow(garrison, 1.4)), 2.5))


def thrift(position: Position, side: Side) -> float:
    """How much a side minds its losses, up to 1. Less as a game drags, or neither side would ever attack."""
    replaceable = side == "rebel" and position.hand_sizes[side] > 2 and position.spare("partisan") < 6
    return max(0.2, 1 - 0.05 * position.turn) * (0.4 if replaceable else 1)


def worth(position: Position, side: Side, cards: dict[Side, int], thrift: float) -> float:
    """For a side that has just ended its turn."""
    if position.outcome:
        return VICTORY * payoff(position.outcome, side)
    enemy = enemy_of(side)
    threat = threats(position, enemy, cards[enemy])
    held = [city for city in CITIES if position.holder(city) == side]
    kept = sum(holds(threat[city], len(position.open_units(side, city))) for city in held)
    pieces = sum(PIECE[unit.kind] * (thrift if unit.side == side else -1) for unit in position.units)
    closing = max(0, kept - CITIES_TO_WIN + 2) if side == "rebel" else 0
    return 0.3 * len(held) + 0.7 * kept + closing + pieces + CARD * (cards[side] - cards[enemy])
