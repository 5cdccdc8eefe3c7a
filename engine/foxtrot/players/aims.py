"""What a scenario asks of a side, in the terms that the computer players use."""

from collections.abc import Iterable

from engine.foxtrot.board import Side, turned_east
from engine.foxtrot.hexes import Hex, distance, vector
from engine.foxtrot.state import FACINGS, Facing, Position, nearest_facing


def middle(spots: list[Hex]) -> Hex:
    return min(spots, key=lambda spot: sum(distance(spot, other) for other in spots))


def steps_between(spots: Iterable[Hex], goal: Hex) -> int:
    return min(distance(spot, goal) for spot in spots)


def facing_toward(side: Side, start: Hex, goal: Hex) -> Facing:
    """A tie is broken in the same way for both sides, as each sees the board."""
    return nearest_facing(turned_east(side, FACINGS[nearest_facing(turned_east(side, vector(start, goal)))]))


def whereabouts(position: Position, side: Side) -> list[Hex]:
    """A side's tanks, or if it has none on the board, where its next will arrive."""
    return position.spots(side) or [wave.at for wave in position.to_come(side)]


def nearest_prize(position: Position, side: Side) -> Hex | None:
    """The hex that this side must enter, and its enemy guard, if there is one."""
    spots = whereabouts(position, side)
    return min(position.definition.prizes_of(side), key=lambda at: steps_between(spots, at), default=None)


def holds_shared_out(position: Position, side: Side) -> dict[str, Hex]:
    """The scoring hex for each platoon. Each gets its nearest platoon, and then the rest join in."""
    holds = position.definition.holds
    left, shares = dict(position.companies[side].platoons), dict[str, Hex]()
    while left and holds:
        pairs = (
            (steps_between(p.tanks.values(), hold.at), -hold.points, letter, hold)
            for letter, p in left.items()
            for hold in holds
        )
        *_, letter, hold = min(pairs, key=lambda pair: pair[:3])
        shares[letter] = hold.at
        del left[letter]
        holds = [each for each in holds if each is not hold] or position.definition.holds
    return shares
