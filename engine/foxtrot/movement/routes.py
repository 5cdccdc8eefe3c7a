"""The way that a platoon's guide takes. The whole platoon follows it round the same side of an obstacle."""

from engine.foxtrot.formations import Shape
from engine.foxtrot.hexes import Hex, Vector, crow_flight, dot, neighbours, point, vector
from engine.foxtrot.masks import Mask, count, covered_by, has, only, ripples, union
from engine.foxtrot.movement.unit import Ground, Unit

ROUND_ENEMIES = 6  # extra hexes that a fighting platoon will go; an evading one goes any distance
ROUND_FRIENDS = 3  # any further, and it passes through them instead
_LOOK_AHEAD = 4
_Route = tuple[int, int, tuple[Hex, ...]]  # how cramped, how bent, and its hexes


def way_to(goal: Mask, start: Hex, unit: Unit, ground: Ground) -> list[Mask] | None:
    """Rings of distance from `goal`, the last of which holds `start`. None if craters cut it off."""
    here = only(start)
    best = ground.board.rings_round(goal, here)
    if not best[-1] & here:
        return None
    clear = ground.free
    if ground.enemies & union(best):
        detour = ground.rings_round_enemies(goal, here)
        worth_it = unit.order.combat == "evade" or len(detour) <= len(best) + ROUND_ENEMIES
        if detour[-1] & here and worth_it:
            best = detour
        else:
            clear = ground.board.open
    parked = ground.parked & ~unit.spots
    if parked and parked & union(best):
        detour = ripples(best[0], here, clear & ~parked)
        if detour[-1] & here and len(detour) <= len(best) + ROUND_FRIENDS:
            best = detour
    return best


def next_hexes(way: list[Mask], start: Hex, unit: Unit, shape: Shape, clear: Mask) -> list[Hex]:
    """The guide's next few hexes: of the shortest ways, the one with most room, then the straightest."""
    (a, b), (east, south) = point(unit.aim), unit.march.heading
    blocked = ~clear
    routes: dict[Hex, _Route] = {start: (0, 0, ())}  # the best to each hex of the ring reached
    for ring in way[-2 : -2 - _LOOK_AHEAD : -1]:
        onward: dict[Hex, _Route] = {}
        for spot, route in routes.items():
            for near in neighbours(spot):
                if has(ring, near) and route < onward.setdefault(near, route):
                    onward[near] = route
        routes = onward
        for spot, (cramped, bent, so_far) in routes.items():
            x, y = point(spot)
            # The board's edge is not counted: edging away from it would only bend the march.
            cramped += count(blocked & covered_by(shape, spot))
            if unit.aim:
                bent += abs((x - a) * south - (y - b) * east)
            else:  # it is leaving the map, and keeps to its row or its column
                bent += abs(spot % 100 - start % 100 if unit.way_out[0] else spot // 100 - start // 100)
            routes[spot] = cramped, bent, (*so_far, spot)
    return list(min(routes.values())[2])


def downhill(rings: list[Mask], steps_away: int, spot: Hex, toward: Hex | Vector) -> list[Hex]:
    """The neighbours of `spot` in the next ring in, those that lie most `toward` a hex or direction first."""
    if steps_away == 0:
        return []
    nearer = [near for near in neighbours(spot) if has(rings[steps_away - 1], near)]
    if isinstance(toward, int):
        return sorted(nearer, key=lambda near: crow_flight(near, toward))
    return sorted(nearer, key=lambda near: -dot(vector(spot, near), toward))
