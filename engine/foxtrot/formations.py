"""Rules 4.2 and 4.3: the shapes of line, column and box, and how they bend to fit the ground."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from math import isqrt, sqrt

from engine.foxtrot.hexes import (
    STEPS,
    Hex,
    Mask,
    Vector,
    cross,
    crow_flight,
    distance,
    dot,
    from_centre,
    has,
    mask_of,
    members,
    neighbours,
    shifted,
    vector,
    widened,
)
from engine.foxtrot.state import Formation

Shape = tuple[Vector, ...]  # offsets from the guide, which comes first

# Twelve directions clockwise from north: the six steps, and the six that zigzag between them.
_COMPASS: Shape = (
    *((0, -2), (1, -3), (1, -1), (2, 0), (1, 1), (1, 3)),
    *((0, 2), (-1, 3), (-1, 1), (-2, 0), (-1, -1), (-1, -3)),
)
_BRIDGE = 2  # a line bends round an obstacle if the rest of it lies this close; otherwise it folds


@lru_cache(maxsize=1024)
def bearing(heading: Vector) -> int:
    """The nearest of the twelve compass directions."""
    return max(range(12), key=lambda i: dot(heading, _COMPASS[i]) / sqrt(dot(_COMPASS[i], _COMPASS[i])))


def drill(formation: Formation, count: int, heading: Vector) -> Shape:
    """The formation on open ground."""
    return _drill(formation, count, bearing(heading))


@cache
def _drill(formation: Formation, count: int, facing: int) -> Shape:
    if formation == "column":
        return ((0, 0), *_ray(facing + 6, count - 1, lean=1))
    if formation == "line":
        left, right = _ray(facing - 3, count, lean=-1), _ray(facing + 3, count, lean=1)
        return ((0, 0), *(offset for pair in zip(left, right, strict=True) for offset in pair))[:count]
    block = [(0, 0)]
    while len(block) < count:
        touching = [(x + dx, y + dy) for x, y in block for dx, dy in STEPS if (x + dx, y + dy) not in block]
        block.append(min(touching, key=lambda v: (-touching.count(v), dot(v, v), dot(v, _COMPASS[facing]))))
    return tuple(block)


def _ray(direction: int, count: int, lean: int) -> list[Vector]:
    x = y = 0
    offsets = []
    for index in range(count):
        zigzag = direction % 2 * (lean if index % 2 == 0 else -lean)
        dx, dy = _COMPASS[(direction + zigzag) % 12]
        x, y = x + dx, y + dy
        offsets.append((x, y))
    return offsets


def middles(spots: Collection[Hex]) -> list[Hex]:
    """The hex nearest the centre of these, or all that tie for it."""
    spread = {spot: dot(away := from_centre(spots, spot), away) for spot in spots}
    least = min(spread.values())
    return sorted(spot for spot in spots if spread[spot] == least)


def contacts(spots: Collection[Hex]) -> int:
    among = set(spots)
    return sum(near in among for spot in spots for near in neighbours(spot)) // 2


def single_file(spots: Collection[Hex]) -> list[Hex] | None:
    """The hexes from one end to the other, if they form one unbroken file."""
    left = set(spots)
    end = min(spots, key=lambda spot: (len(left.intersection(neighbours(spot))), spot))
    file = [end]
    left.remove(end)
    while left:
        following = left.intersection(neighbours(file[-1]))
        if len(following) != 1:
            return None
        file += following
        left -= following
    return file


def is_formed(formation: Formation, spots: Collection[Hex], heading: Vector) -> bool:
    """Whether tanks already stand in the formation, give or take 35 degrees."""
    count = len(spots)
    if count == 1:
        return True
    if formation == "box":
        # Harborth's bound: the most contacts that this many hexes can have.
        return contacts(spots) == 3 * count - isqrt(12 * count - 4) - 1
    file = single_file(spots)
    if not file or distance(file[0], file[-1]) != count - 1:
        return False
    span = vector(file[0], file[-1])
    along, whole = 3 * dot(span, heading) ** 2, dot(span, span) * dot(heading, heading)
    if formation == "column":
        return along >= 2 * whole
    straight = all(4 * cross(vector(file[0], spot), span) ** 2 <= 3 * dot(span, span) for spot in file)
    return straight and along <= whole


def fit(
    formation: Formation, shape: Shape, anchor: Hex, heading: Vector, *grounds: Mask
) -> tuple[list[Hex], bool]:
    """Adjacent hexes for a formation round `anchor`, and whether they are its exact shape.

    Each later ground is used only when the earlier ones have no room. With no room in any,
    the list is short.
    """
    ideal = [shifted(anchor, offset) for offset in shape]
    wanted = mask_of(ideal[1:])
    if wanted & grounds[0] == wanted:
        return ideal, True
    slots, placed = [anchor], 1 << anchor
    facing = _COMPASS[bearing(heading)]
    while len(slots) < len(shape):
        edge = widened(placed) & ~placed
        ground = next((ground for ground in grounds if edge & ground), 0)
        if not ground:
            break
        room, missing = edge & ground, wanted & ground & ~placed
        if formation == "column":
            slot = _next_in_column(slots, room, missing, facing)
        elif room & missing:
            slot = next(spot for spot in ideal if has(room & missing, spot))
        elif formation == "line":
            slot = _next_in_line(anchor, room, missing, facing)
        else:
            slot = min(
                members(room), key=lambda s: (crow_flight(anchor, s), dot(vector(anchor, s), facing), s)
            )
        slots.append(slot)
        placed |= 1 << slot
    return slots, False


def _next_in_line(anchor: Hex, room: Mask, missing: Mask, facing: Vector) -> Hex:
    for _ in range(_BRIDGE):
        missing = widened(missing)
        if room & missing:
            room &= missing
            break
    rank_depth = sqrt(3 * dot(facing, facing))

    def place(spot: Hex) -> tuple[int, bool, int, Hex]:
        ahead = dot(vector(anchor, spot), facing) / rank_depth
        return round(abs(ahead)) + (ahead > 0), ahead > 0, crow_flight(anchor, spot), spot

    return min(members(room), key=place)


def _next_in_column(slots: Sequence[Hex], room: Mask, missing: Mask, facing: Vector) -> Hex:
    def place(spot: Hex) -> tuple[bool, int, bool, int, Hex]:
        touching = sum(near in slots for near in neighbours(spot))
        offset = vector(slots[0], spot)
        astray = dot(offset, facing) + abs(cross(offset, facing))
        return spot not in neighbours(slots[-1]), touching, not has(missing, spot), astray, spot

    return min(members(room), key=place)


def follow(head: Hex, spots: Collection[Hex], ground: Mask) -> list[Hex]:
    """A marching column's next hexes: `head`, then the way back through its tanks, closing any gap."""
    slots = [head]
    left = set(spots) - {head}
    for slot in slots:
        if len(slots) >= len(spots):
            break
        behind = [near for near in neighbours(slot) if near in left]
        slots += behind
        left.difference_update(behind)
        if slot == slots[-1] and len(slots) < len(spots):
            gaps = widened(mask_of(slots)) & ground & ~mask_of(slots)
            bridges = gaps & widened(mask_of(left)) or gaps
            if bridges:
                slots.append(min(members(bridges), key=lambda s: (min(crow_flight(s, t) for t in left), s)))
    return slots[: len(spots)]
