"""Counters and map symbols. Government counters are square and rebel ones round."""

from functools import cache, lru_cache

from PIL import Image

from engine.fortress.components import Kind
from engine.fortress.state import Colour as RebelColour
from engine.fortress.state import Side
from render.canvas import GOLD, INK, WHITE, Colour, Point, Sketch, blend, star, write
from render.fortress.layout import COUNTER, ICON

# Bluish, since a plain green is the same as this red to many colour-blind players.
GREEN: Colour = (0, 106, 84)
BLUE: Colour = (30, 96, 214)
REBEL: dict[RebelColour, Colour] = {"red": (220, 44, 24), "yellow": (250, 196, 20)}
_SHADOW: Colour = (30, 30, 38)
_MINERAL: Colour = (150, 110, 214)
_WHEAT: Colour = (226, 164, 20)
_STALK: Colour = (120, 84, 10)
INKS = (GREEN, BLUE, GOLD, _MINERAL, _WHEAT, _STALK)

_SOLDIER: list[Point] = [
    (-6, -6),
    (6, -6),
    (7, 4),
    (4.5, 4),
    (5, 14),
    (1, 14),
    (0, 6),
    (-1, 14),
    (-5, 14),
    (-4.5, 4),
    (-7, 4),
]


def side_colour(side: Side, rebel: RebelColour) -> Colour:
    return GREEN if side == "government" else REBEL[rebel]


def readable(colour: Colour) -> Colour:
    """A side's colour, dark enough to be seen on white."""
    return blend(colour, INK, 0.45) if colour == REBEL["yellow"] else colour


def _silhouette(sketch: Sketch, kind: Kind, ink: Colour, ground: Colour) -> None:
    match kind:
        case "infantry":
            sketch.disc((0, -11), 4, ink)
            sketch.polygon(_SOLDIER, ink)
            sketch.line([(10, -12), (10, 8)], ink, 2.2)
        case "blue infantry":
            sketch.polygon([(0, -14), (12, -10), (11, 4), (0, 15), (-11, 4), (-12, -10)], ink)
            sketch.polygon(star(5, 7.5, 3, (0, -1)), ground)
        case "partisan":
            sketch.disc((0, -9), 4, ink)
            sketch.polygon(
                [(-4, -4), (4, -4), (4, 5), (7, 14), (3, 14), (0, 8), (-3, 14), (-7, 14), (-4, 5)], ink
            )
            sketch.line([(-3, -2), (-10, -10)], ink, 3)
            sketch.line([(3, -2), (10, -10)], ink, 3)
        case "special operations":
            sketch.polygon([(5, -16), (-10, 3), (-1, 3), (-5, 16), (10, -4), (1, -4)], ink)
        case "mobile":
            sketch.polygon([(-15, -8), (4, -8), (4, -4), (10, -4), (15, 1), (15, 6), (-15, 6)], ink)
            for x in (-8, 8):
                sketch.disc((x, 7), 5.2, ink, ground, 1.4)
        case "hovertank":
            sketch.polygon([(-16, 6), (-12, -1), (12, -1), (16, 6), (13, 9), (-13, 9)], ink)
            sketch.box([(-8, -9), (4, -2)], 3, ink)
            sketch.line([(2, -6), (16, -7.5)], ink, 2.6)
        case "helicopter":
            sketch.line([(-11, -9), (16, -9)], ink, 2.4)
            sketch.line([(3, -9), (3, -3)], ink, 2.4)
            sketch.ellipse((4, 1), 9.5, 6, ink)
            sketch.polygon([(-2, -2), (-13, -1), (-15, -6), (-17, -6), (-15, 2), (-2, 4)], ink)
            sketch.line([(-4, 10), (12, 10)], ink, 2)
        case "bomber":
            half: list[Point] = [
                (0, -16),
                (3, -6),
                (16, 4),
                (16, 8),
                (3, 4),
                (2.5, 9),
                (7, 13),
                (7, 15),
                (0, 13),
            ]
            sketch.polygon([*half, *((-x, y) for x, y in reversed(half))], ink)


@cache
def counter(side: Side, kind: Kind, covert: bool, rebel: RebelColour, count: int = 1) -> Image.Image:
    """A covert unit is dark, with its side's colour as the outline."""
    colour = BLUE if kind == "blue infantry" else side_colour(side, rebel)
    fill, ink, edge = colour, INK if colour == REBEL["yellow"] else WHITE, blend(colour, INK, 0.6)
    if kind == "partisan":  # pale, so that it is never taken for the rebel's infantry
        fill, ink, edge = WHITE, readable(colour), readable(colour)
    if covert:
        fill, ink, edge = _SHADOW, blend(colour, WHITE, 0.35), blend(colour, WHITE, 0.35)
    sketch, half = Sketch(COUNTER + 1), COUNTER / 2
    if side == "government":
        sketch.box([(-half, -half), (half, half)], 5, fill, edge, 2)
    else:
        sketch.disc((0, 0), half, fill, edge, 3 if fill == WHITE else 2)
    _silhouette(sketch, kind, ink, fill)
    sprite = sketch.done()
    if count > 1:
        write(sprite, (COUNTER - 7, COUNTER - 10), str(count), 22, INK, halo=WHITE)
    return sprite


@cache
def resource(kind: str) -> Image.Image:
    sketch = Sketch(ICON + 2)
    if kind == "oil":
        sketch.polygon([(0, -11), (6.5, 1), (-6.5, 1)], INK)
        sketch.disc((0, 3.5), 7, INK)
    elif kind == "mineral":
        sketch.polygon([(-6, -8), (6, -8), (10, -2), (0, 10), (-10, -2)], _MINERAL, INK, 1.4)
    else:
        sketch.line([(0, 11), (0, -8)], _STALK, 2)
        for y in (-6, 0, 6):
            for x in (-1, 1):
                sketch.polygon(
                    [(0, y + 3), (2.5 * x, y - 3), (8 * x, y - 5), (6 * x, y + 1)],
                    _WHEAT,
                    _STALK,
                    0.8,
                )
    return sketch.done()


@cache
def peak(ground: Colour, size: int = 34) -> Image.Image:
    sketch, half = Sketch(size + 2), size / 2
    sketch.polygon(
        [(-half, half * 0.6), (0, -half * 0.7), (half, half * 0.6)], blend(ground, (70, 52, 40), 0.16)
    )
    sketch.polygon(
        [(half * 0.2, half * 0.6), (0, -half * 0.7), (half, half * 0.6)], blend(ground, (70, 52, 40), 0.4)
    )
    return sketch.done()


@cache
def burst() -> Image.Image:
    sketch = Sketch(72)
    sketch.polygon(star(10, 34, 20), GOLD, INK, 2)
    for flip in (-1, 1):
        sketch.line([(-12 * flip, 13), (13 * flip, -14)], INK, 4.5)
        sketch.line([(-13 * flip, 4), (-3 * flip, 13)], INK, 3)
    return sketch.done()


@cache
def plate(width: int, fill: Colour, round_ends: bool, height: int = 32) -> Image.Image:
    sketch = Sketch(width + 2, height + 2)
    sketch.box(
        [(-width / 2, -height / 2), (width / 2, height / 2)], height / 2 if round_ends else 3, fill, INK, 1.5
    )
    return sketch.done()


@lru_cache(maxsize=256)
def stack_badge(side: Side, count: int, look: str, rebel: RebelColour, size: int) -> Image.Image:
    """A whole stack as its number. It looks `pale` if all are partisans, `dark` if all are covert, or `plain`."""
    colour = side_colour(side, rebel)
    fill, ink, edge = {
        "plain": (colour, INK if colour == REBEL["yellow"] else WHITE, WHITE),
        "pale": (WHITE, readable(colour), readable(colour)),
        "dark": (_SHADOW, blend(colour, WHITE, 0.5), blend(colour, WHITE, 0.35)),
    }[look]
    half = 0.6 * size
    sketch = Sketch(2 * round(half) + 2)
    if side == "government":
        sketch.box([(-0.9 * half, -0.9 * half), (0.9 * half, 0.9 * half)], 4, fill, edge, 2)
    else:
        sketch.disc((0, 0), half, fill, edge, 2.5)
    sprite = sketch.done()
    write(sprite, (sprite.width / 2, sprite.height / 2), str(count), size, ink)
    return sprite


@cache
def cross(size: int = 56) -> Image.Image:
    """Where a card has destroyed a unit."""
    sketch, arm = Sketch(size), 0.32 * size
    for colour, width in ((WHITE, 0.3 * size), (INK, 0.17 * size)):
        for flip in (-1, 1):
            sketch.line([(-arm, -arm * flip), (arm, arm * flip)], colour, width)
    return sketch.done()
