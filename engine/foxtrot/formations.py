"""Rules 4.2 and 4.3: the shapes of line, column and box, and how they bend to fit the ground."""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import isqrt, sqrt
from operator import itemgetter

from engine.foxtrot.hexes import (
    STEPS,
    Hex,
    Vector,
    apart,
    cross,
    crow_flight,
    dot,
    length,
    neighbours,
    point,
    shifted,
    vector,
)
from engine.foxtrot.masks import Mask, has, mask_of, members, only, widened, within
from engine.foxtrot.state import Formation

Shape = tuple[Vector, ...]  # offsets from the guide, which comes first

# Twelve directions clockwise from north: the six steps, and the six that zigzag between them.
_COMPASS: Shape = (
    *((0, -2), (1, -3), (1, -1), (2, 0), (1, 1), (1, 3)),
    *((0, 2), (-1, 3), (-1, 1), (-2, 0), (-1, -1), (-1, -3)),
)
_STEPS = frozenset(STEPS)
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
    count, across, down = len(spots), 0, 0
    for x, y in map(point, spots):
        across, down = across + x, down + y
    spread = [3 * (count * x - across) ** 2 + (count * y - down) ** 2 for x, y in map(point, spots)]
    least = min(spread)
    return sorted([spot for spot, away in zip(spots, spread, strict=True) if away == least])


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
    # A straight file runs through every column, or else always downward.
    file = sorted(map(point, spots))
    if file[-1][0] - file[0][0] != count - 1:
        file.sort(key=itemgetter(1))
    (x0, y0), (x1, y1) = file[0], file[-1]
    span = x1 - x0, y1 - y0
    if length(span) != count - 1 or not {(a - x, b - y) for (x, y), (a, b) in pairwise(file)} <= _STEPS:
        return False
    along, whole = 3 * dot(span, heading) ** 2, dot(span, span) * dot(heading, heading)
    if formation == "column":
        return along >= 2 * whole
    bulge = max([abs((x - x0) * span[1] - (y - y0) * span[0]) for x, y in file])
    return 4 * bulge**2 <= 3 * dot(span, span) and along <= whole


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
    slots, placed = [anchor], only(anchor)
    edge = within(1, anchor) & ~placed
    facing = _COMPASS[bearing(heading)]
    while len(slots) < len(shape):
        for ground in grounds:
            if room := edge & ground:
                break
        else:
            break
        missing = wanted & ground
        if formation == "column":
            slot = _next_in_column(slots, room, missing, facing)
        elif fitting := room & missing:
            slot = min(members(fitting), key=ideal.index)
        elif formation == "line":
            slot = _next_in_line(anchor, room, missing, facing)
        else:
            slot = min(
                members(room), key=lambda s: (crow_flight(anchor, s), dot(vector(anchor, s), facing), s)
            )
        slots.append(slot)
        placed |= only(slot)
        edge = (edge | within(1, slot)) & ~placed
        wanted &= ~placed
    return slots, False


def _next_in_line(anchor: Hex, room: Mask, missing: Mask, facing: Vector) -> Hex:
    for _ in range(_BRIDGE if missing else 0):
        missing = widened(missing)
        if room & missing:
            room &= missing
            break
    odd_column = anchor // 100 % 2
    return min([(_rank(spot - anchor, odd_column, facing), spot) for spot in members(room)])[1]


@lru_cache(maxsize=4096)
def _rank(offset: int, odd_column: int, facing: Vector) -> tuple[int, bool, int]:
    """How well a hex suits a line, from its number less the guide's: abreast is best, then behind."""
    away = apart(offset, odd_column)
    ahead = dot(away, facing) / sqrt(3 * dot(facing, facing))
    return round(abs(ahead)) + (ahead > 0), ahead > 0, dot(away, away)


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
