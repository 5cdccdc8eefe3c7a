"""The way that a platoon's guide takes. The whole platoon follows it round the same side of an obstacle."""

from engine.foxtrot.formations import Shape
from engine.foxtrot.hexes import (
    Hex,
    Mask,
    Vector,
    cross,
    crow_flight,
    dot,
    footprint,
    has,
    mask_of,
    members,
    neighbours,
    ripples,
    vector,
    widened,
)
from engine.foxtrot.movement.unit import Ground, Unit

ROUND_ENEMIES = 6  # extra hexes that a fighting platoon will go; an evading one goes any distance
ROUND_FRIENDS = 3  # any further, and it passes through them instead
_LOOK_AHEAD = 4
_Route = tuple[int, int, tuple[Hex, ...]]  # how cramped, how bent, and its hexes


def way_to(goal: Mask, start: Hex, unit: Unit, ground: Ground) -> list[Mask] | None:
    """Rings of distance from `goal`, the last of which holds `start`. None if craters cut it off."""
    here = 1 << start
    best = ground.board.rings_round(goal, here)
    if not best[-1] & here:
        return None
    clear = ground.free
    if ground.enemies & sum(best):
        detour = ripples(goal & clear or goal, here, clear)
        worth_it = unit.order.combat == "evade" or len(detour) <= len(best) + ROUND_ENEMIES
        if detour[-1] & here and worth_it:
            best = detour
        else:
            clear = ground.board.open
    parked = ground.parked & ~mask_of(unit.tanks.values())
    if parked & sum(best):
        detour = ripples(best[0], here, clear & ~parked)
        if detour[-1] & here and len(detour) <= len(best) + ROUND_FRIENDS:
            best = detour
    return best


def next_hexes(way: list[Mask], start: Hex, unit: Unit, shape: Shape, clear: Mask) -> list[Hex]:
    """The guide's next few hexes: of the shortest ways, the one with most room, then the straightest."""
    heading, blocked, last = unit.march.heading, ~clear, max(0, len(way) - 1 - _LOOK_AHEAD)

    def astray(spot: Hex) -> int:
        if unit.aim:
            return abs(cross(vector(unit.aim, spot), heading))
        return abs(spot % 100 - start % 100)

    def best_from(spot: Hex, left: int) -> _Route:
        if left <= last:
            return 0, 0, ()
        onward = members(widened(1 << spot) & way[left - 1])
        return min([known.get(near) or by_way_of(near, left - 1) for near in onward])

    def by_way_of(spot: Hex, left: int) -> _Route:
        cramped, bent, rest = best_from(spot, left)
        # The board's edge is not counted: edging away from it would only bend the march.
        cramped += (footprint(spot, shape) & blocked).bit_count()
        known[spot] = cramped, bent + astray(spot), (spot, *rest)
        return known[spot]

    known: dict[Hex, _Route] = {}
    return list(best_from(start, len(way) - 1)[2])


def downhill(rings: list[Mask], steps_away: int, spot: Hex, toward: Hex | Vector) -> list[Hex]:
    """The neighbours of `spot` in the next ring in, those that lie most `toward` a hex or direction first."""
    if steps_away == 0:
        return []
    nearer = [near for near in neighbours(spot) if has(rings[steps_away - 1], near)]
    if isinstance(toward, int):
        return sorted(nearer, key=lambda near: crow_flight(near, toward))
    return sorted(nearer, key=lambda near: -dot(vector(spot, near), toward))
