"""Taking turns at a one-hex gap.

Platoons can pass through each other in the open, but three in one gap, or two long ones,
tie a knot. So one has the gap at a time: the others queue, and whoever is in it drives clear.
"""

from engine.foxtrot.hexes import NOWHERE, Hex
from engine.foxtrot.masks import Mask, highest, mask_of, members, only, ripples, union, widened
from engine.foxtrot.movement.unit import Ground, Unit

_MOUTH = 2  # a platoon in the way drives further from the gap than this
_QUEUE = 4  # the others stop this far out
_NOTICE = 7  # and keep their place in the queue if they are pushed as far as this
JAM = 6  # moves without progress
_SMALL = 3  # tanks


class _Lanes(dict[Unit, Mask]):
    """Each platoon's lane, worked out when it is first asked for."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground

    def __missing__(self, unit: Unit) -> Mask:
        return self.setdefault(unit, _lane(unit, self.ground))


def direct_traffic(units: list[Unit], ground: Ground) -> None:
    """Mark who must wait at a gap, and who must get out of one."""
    lanes = _Lanes(ground)
    for gap in ground.board.gaps:
        rings = ground.board.approaches(gap)
        near, away = ground.board.surroundings(gap, _NOTICE), {}
        for unit in units:
            for steps, ring in enumerate(rings if unit.spots & near else ()):
                if ring & unit.spots:
                    away[unit] = steps
                    break
        first = _take_turns(rings, away, lanes, ground) if _crowded(list(away)) else None
        name = highest(gap)  # a gap goes by one of its hexes
        for unit in units:
            if unit is first or unit.march.gap == name:
                unit.march.gap = name if unit is first else NOWHERE
    _break_jam(units, ground)
    for unit in units:
        unit.march.refuge, unit.march.queuing = unit.refuge, unit.queuing
        unit.march.patience += bool(unit.refuge)
        if unit.queuing and not unit.march.gap:
            ground.parked |= unit.spots


def _break_jam(units: list[Unit], ground: Ground) -> None:
    """When friends have kept a platoon from getting any nearer for a while, they all drive clear of it."""
    for unit in units:
        march = unit.march
        if not unit.may_move:
            continue
        to_go = len(ground.board.rings_round(unit.goal(ground.board), only(unit.guide_hex)))
        if march.posts or unit.rally_on is not None or to_go < march.nearest or march.stalled > 3 * JAM:
            march.nearest, march.stalled = min(to_go, march.nearest), 0
        elif march.gap or not (unit.queuing or unit.refuge) or march.stalled >= JAM:
            march.stalled += 1
    stuck = max((unit for unit in units if not unit.halted), key=lambda u: u.march.stalled, default=None)
    if not stuck or stuck.march.stalled < JAM:
        return
    stuck.queuing, stuck.refuge = False, NOWHERE
    rings = ripples(stuck.spots, ground.board.open, ground.board.open)
    for unit in units:
        if unit is not stuck and not unit.halted and unit.spots & union(rings[: _MOUTH + 1]):
            unit.march.stalled = 0
            earlier = unit.march.refuge if stuck.march.stalled > JAM else NOWHERE
            unit.refuge = earlier or _refuge(unit, stuck, rings, _lane(stuck, ground), ground, crossing=True)


def _crowded(near: list[Unit]) -> bool:
    """Two can simply change places if one is a lone tank or a small guard, or both are small."""
    small = [unit for unit in near if len(unit.tanks) <= _SMALL]
    simple = len(small) == 2 or any(len(unit.tanks) == 1 or unit.march.settled for unit in small)
    return len(near) > 2 or (len(near) == 2 and not simple)


def _take_turns(
    rings: list[Mask], away: dict[Unit, int], lanes: dict[Unit, Mask], ground: Ground
) -> Unit | None:
    """Give the gap to one platoon, and have the others keep out of its way."""
    gap = rings[0]

    def in_queue(unit: Unit) -> bool:
        if unit.halted or unit.queuing or unit.refuge:
            return False
        if away[unit] <= 1 and not unit.march.settled:
            return bool(lanes[unit])
        return _could_pass(unit, gap, away[unit], ground) and bool(lanes[unit] & gap)

    due = [
        u for u, steps in away.items() if steps <= _QUEUE or u.march.gap == highest(gap) or u.march.queuing
    ]
    if not any(map(in_queue, due)):
        return None
    queue = list(filter(in_queue, away))
    first = min(queue, key=lambda u: (u.march.gap != highest(gap), u.march.settled, away[u], not u.urgent))
    if first not in due:
        return None
    for unit, steps in away.items():
        march = unit.march
        if unit is first or unit.halted:
            continue
        blocking = unit.spots & (gap | rings[1] & lanes[first])
        if steps <= _MOUTH and (march.refuge or (blocking and not (march.settled and first.march.settled))):
            unit.refuge = march.refuge or _refuge(unit, first, rings, lanes[first], ground)
        if unit.refuge:
            first.queuing |= steps <= 1 < away[first] <= _MOUTH
        elif unit in queue:
            unit.queuing = steps <= _QUEUE or march.queuing or bool(march.refuge)
        elif march.settled and (march.refuge or march.queuing):
            unit.queuing = True
    return first


def _could_pass(unit: Unit, gap: Mask, away: int, ground: Ground) -> bool:
    """A quick test that saves most lanes: a gap on the way is at least `away` nearer the goal than the last tank."""
    if unit.march.posts:
        return True
    rings = unit.rings(ground.board)
    return any(gap & ring for ring in rings[: max(0, len(rings) - away)])


def _lane(unit: Unit, ground: Ground) -> Mask:
    """Every hex on a shortest way from the platoon's tanks to where they are going."""
    spots, posts = unit.spots, mask_of(unit.march.posts)
    if unit.rally_on is not None or spots == posts:
        return 0
    if posts:
        goal, spots = posts & ~spots, spots & ~posts
        rings = ripples(goal, spots, ground.board.open)
    else:
        rings = unit.rings(ground.board)
    lane = front = 0
    for ring in reversed(rings):
        front = (widened(front) | spots) & ring
        lane |= front
    return lane


def _refuge(
    unit: Unit, first: Unit, rings: list[Mask], lane: Mask, ground: Ground, crossing: bool = False
) -> Hex:
    """A hex several rings out and off the other platoon's way, reached without crossing it unless allowed."""
    room = ground.free if crossing else ground.free & ~first.spots
    spots = unit.spots
    aside = union(rings[4 + len(unit.tanks) // 3 :]) & room & ~widened(lane)
    nearest = next((ring & aside for ring in ripples(spots, aside, room) if ring & aside), 0)
    refuge = next(members(nearest), NOWHERE)
    return refuge if refuge and union(ripples(only(refuge), spots, room)) & spots == spots else NOWHERE
