"""Where platoons stand once they arrive or hold (rules 3.3 and 4.3).

Posts are chosen once and kept, and no two platoons share one. That is what stops
neighbours from shuffling round each other for ever.
"""

from collections.abc import Collection

from engine.foxtrot.formations import Shape, drill, fit, is_formed, middles, single_file
from engine.foxtrot.hexes import Hex, crow_flight, dot, from_centre, point, shifted, vector
from engine.foxtrot.masks import Mask, has, mask_of, members, only, ripples, widened
from engine.foxtrot.movement.unit import Ground, Unit
from engine.foxtrot.state import UNSTARTED, Order


def set_off(unit: Unit, previous: Order, units: list[Unit], ground: Ground) -> None:
    """Start on a new target or formation."""
    march, order, spots = unit.march, unit.order, list(unit.tanks.values())
    new_target = order.target != previous.target
    new_shape = (order.formation, order.facing) != (previous.formation, previous.facing)
    if not (new_target or new_shape):
        return
    _assign(unit, ())
    march.aim, march.guide, march.under_way, march.paused, march.home = unit.aim, 0, 0, False, ()
    if order.target == "exit":
        march.heading = unit.way_out
    elif unit.aim and (new_target or unit.aim not in spots):
        heading = from_centre(spots, unit.aim)
        if heading != (0, 0) and unit.aim not in middles(spots):
            march.heading = heading
    elif order.target is None and unit.facing:
        march.heading = unit.facing  # so that it stays so turned if a later order leaves the facing out
        _reform(unit, units, ground)
    elif order.target is None and order.formation != previous.formation:
        _reform(unit, units, ground)


def _reform(unit: Unit, units: list[Unit], ground: Ground) -> None:
    spots = list(unit.tanks.values())
    if is_formed(unit.order.formation, spots, unit.front):
        return
    anchor = middles(spots)[0]
    if unit.order.formation == "column":
        # A column forms both ways from the middle, so that the platoon as a whole stays put.
        for x, y in drill("column", len(spots), unit.front)[: (len(spots) + 1) // 2]:
            if has(ground.free, head := shifted(middles(spots)[0], (-x, -y))):
                anchor = head
            else:
                break
    _post_near(unit, anchor, units, ground)


def shape_of(unit: Unit) -> tuple[Shape, bool]:
    """The shape to take round the guide, and whether the platoon already has it."""
    spots, guide, formation = list(unit.tanks.values()), unit.guide_hex, unit.order.formation
    if is_formed(formation, spots, unit.front):
        leads = _heads(spots, unit) if formation == "column" else middles(spots)
        if guide in leads or unit.carrier:
            return ((0, 0), *[vector(guide, spot) for spot in spots if spot != guide]), True
    return drill(formation, len(spots), unit.front), False


def _heads(spots: Collection[Hex], unit: Unit) -> list[Hex]:
    return [max(spots, key=lambda spot: dot(point(spot), unit.front))]


def review_posts(units: list[Unit], ground: Ground) -> None:
    """Bring every platoon's guide and posts up to date with the last impulse."""
    for unit in units:
        _drop_stale_posts(unit, units)
        _choose_guide(unit, ground)
    for unit in units:
        if not unit.march.posts and unit.rally_on is None and unit.order.target != "exit":
            _take_posts(unit, units, ground)
    ground.parked = mask_of(
        spot for unit in units if unit.march.posts for spot in unit.tanks.values() if spot in unit.march.posts
    )


def _drop_stale_posts(unit: Unit, units: list[Unit]) -> None:
    march, spots = unit.march, unit.tanks.values()
    if march.aim != unit.aim:
        march.aim = unit.aim
        _assign(unit, ())
    if not march.posts:
        return
    short_of_aim = unit.aim and march.posts[0] != unit.aim and not _holder(unit, units)
    if len(march.posts) != len(spots) or short_of_aim or unit.rally_on is not None:
        _assign(unit, ())
        if unit.aim in spots:
            march.guide = 0
    elif len(march.home) == len(spots) and not mask_of(march.home) & _wanted_by_others(unit, units):
        _assign(unit, march.home)
        march.home, march.settled = (), True
    elif set(march.posts) == set(spots):
        march.settled, march.under_way = True, 0
        # Two that keep pushing each other off their posts must run out of patience.
        if all(set(other.march.posts) <= set(other.tanks.values()) for other in units):
            _assign(unit, march.posts)
    elif march.patience <= 0:
        # Hemmed in for good: make do with this ground rather than mill about.
        _stand_still(unit)


def _stand_still(unit: Unit) -> None:
    _assign(unit, sorted(unit.tanks.values(), key=lambda spot: (spot != unit.aim, spot)))


def _assign(unit: Unit, posts: Collection[Hex]) -> None:
    march = unit.march
    march.posts, march.patience = tuple(posts), 3 * len(posts) + 16
    march.nearest, march.stalled = UNSTARTED, 0
    march.settled = set(posts) == set(unit.tanks.values())
    if march.settled:
        march.under_way = 0


def _choose_guide(unit: Unit, ground: Ground) -> None:
    if unit.carrier:
        unit.march.guide = unit.carrier
    if unit.march.guide in unit.tanks:
        return
    spots = list(unit.tanks.values())
    if unit.aim in spots:
        leads = [unit.aim]
    elif unit.order.formation == "column" and unit.order.target is not None:
        nearest = next((met for ring in unit.rings(ground.board) if (met := ring & unit.spots)), 0)
        leads = list(members(nearest)) or spots
        if is_formed("column", spots, unit.front) and _heads(spots, unit)[0] in leads:
            leads = _heads(spots, unit)
    else:
        leads = middles(spots)
    guide = min(leads, key=lambda spot: (crow_flight(spot, unit.aim) if unit.aim else 0, spot))
    unit.march.guide = next(number for number, spot in unit.tanks.items() if spot == guide)


def _holder(unit: Unit, units: list[Unit]) -> Unit | None:
    """The friend with the better claim to this platoon's target hex."""
    if unit.urgent:
        return None
    for other in units:
        sitting = other.aim == unit.aim and other.march.posts[:1] == (unit.aim,)
        escorted = unit.order.target == "flag" and other.carrier
        if other is not unit and (sitting or escorted):
            return other
    return None


def _take_posts(unit: Unit, units: list[Unit], ground: Ground) -> None:
    split = len(unit.groups) > 1
    if not unit.aim or (split and unit.aim in unit.tanks.values()):
        _stand_still(unit)
    elif split:
        return
    elif holder := _holder(unit, units):
        crowd = [spot for other in units if other.aim == unit.aim for spot in other.march.posts]
        if has(widened(mask_of([*crowd, *(holder.march.posts or holder.tanks.values())])), unit.guide_hex):
            _post_near(unit, unit.guide_hex, units, ground)
    elif unit.guide_hex == unit.aim:
        _post_on_target(unit, units, ground)


def _posts_of_others(unit: Unit, units: list[Unit]) -> Mask:
    return mask_of(spot for other in units if other is not unit for spot in other.march.posts)


def _wanted_by_others(unit: Unit, units: list[Unit]) -> Mask:
    return _posts_of_others(unit, units) | mask_of(
        other.aim for other in units if other is not unit and other.aim != unit.aim
    )


def _post_on_target(unit: Unit, units: list[Unit], ground: Ground) -> None:
    spots, taken = list(unit.tanks.values()), _posts_of_others(unit, units)
    targets = mask_of(other.aim for other in units if other is not unit)
    spare = ground.free & ~targets
    grounds = (spare & ~taken, spare, ground.board.open)
    posts, exact = fit(unit.order.formation, shape_of(unit)[0], unit.aim, unit.front, *grounds)
    if not exact and unit.order.formation == "column" and single_file(spots) and not taken & mask_of(spots):
        posts = sorted(spots, key=lambda spot: spot != unit.aim)  # no room to straighten: stay in file
    _assign(unit, posts)
    if len(posts) < len(spots):
        _stand_still(unit)
    for other in units:
        if other is not unit and not set(other.march.posts).isdisjoint(unit.march.posts):
            _make_way(other, units, ground)


def _make_way(unit: Unit, units: list[Unit], ground: Ground) -> None:
    """Give up the posts that a friend needs, keeping as many of the rest as hang together."""
    room = ground.free & ~_posts_of_others(unit, units)
    unit.march.home = unit.march.home or (() if unit.aim else unit.march.posts)
    kept = [post for post in unit.march.posts if has(room, post)]
    anchor = kept[0] if kept else unit.march.posts[0]
    _post_near(unit, anchor, units, ground, tuple(vector(anchor, post) for post in unit.march.posts))


def _post_near(unit: Unit, spot: Hex, units: list[Unit], ground: Ground, shape: Shape = ()) -> None:
    """Take the nearest ground with room for the whole platoon, and nobody else's posts."""
    room = ground.free & ~_posts_of_others(unit, units)
    formation, count = unit.order.formation, len(unit.tanks)
    if shape:
        formation, shape = "box", tuple(sorted(shape, key=lambda offset: offset != (0, 0)))
    else:
        shape = drill(formation, count, unit.front)
    for ring in ripples(only(spot), room, ground.board.open):
        for anchor in members(ring & room):
            posts, _ = fit(formation, shape, anchor, unit.front, room)
            if len(posts) == count:
                _assign(unit, posts)
                return
    _stand_still(unit)
