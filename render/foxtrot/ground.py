"""The hexes and craters of a map, drawn once and kept."""

import math
import random
from collections.abc import Iterable
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFilter

from engine.foxtrot.board import Terrain, board_of
from engine.foxtrot.hexes import Hex, label, point
from engine.foxtrot.masks import members
from render.canvas import FRAME, Colour, Point, Sketch, blend, font, stamp

RADIUS = 38
COLUMN, HALF_ROW = 57, 33

_SAND: Colour = (224, 203, 163)
_DUST: Colour = (205, 178, 134)
_GRID: Colour = (170, 146, 108)
_NUMBER: Colour = (116, 96, 66)
_SCORCHED: Colour = (138, 112, 84)
_FOG: Colour = (50, 62, 92)
_FOG_STRENGTH = 105  # of 255


def centre(spot: Hex) -> Point:
    column, half_rows = point(spot)
    return RADIUS + (column - 1) * COLUMN, (half_rows - 1) * HALF_ROW


def corners(scale: float = 1) -> list[Point]:
    outline = ((1, 0), (0.5, 1), (-0.5, 1), (-1, 0), (-0.5, -1), (0.5, -1))
    return [(x * RADIUS * scale, y * HALF_ROW * scale) for x, y in outline]


@cache
def tile(fill: Colour | None, edge: Colour = _GRID, width: float = 1.7, scale: float = 1) -> Image.Image:
    sketch = Sketch(round(2 * RADIUS * scale) + 16)
    sketch.polygon(corners(scale), fill, edge, width)
    return sketch.done()


@cache
def wash(colour: Colour, strength: float) -> Image.Image:
    sketch = Sketch(2 * RADIUS + 4)
    sketch.polygon(corners(), colour)
    sprite = sketch.done()
    sprite.putalpha(sprite.getchannel("A").point(lambda alpha: alpha * strength))
    return sprite


def shade(image: Image.Image, centres: Iterable[Point], scale: float = 1) -> None:
    """Darken the hexes at these points, for ground that the fog hides."""
    cover = Image.new("L", image.size)
    draw, outline = ImageDraw.Draw(cover), corners(scale)
    for x, y in centres:
        draw.polygon([(x + across, y + down) for across, down in outline], _FOG_STRENGTH)
    image.paste(_FOG, mask=cover)


@lru_cache(maxsize=1)  # 12 MB each
def ground(terrain: Terrain) -> Image.Image:
    image = _numbered_sand(terrain.width, terrain.height)
    for spot in terrain.craters:
        stamp(image, tile(_SCORCHED, blend(_SCORCHED, FRAME, 0.2)), centre(spot))
    for spot in terrain.craters:
        stamp(image, _crater(spot * 7 % 11), centre(spot))
    return image


def bare_ground(terrain: Terrain, box: tuple[int, int, int, int], shrink: int) -> Image.Image:
    """Part of the map with no hex numbers, `shrink` times smaller. `box` is measured on the smaller map."""
    image = _smaller_sand(terrain.width, terrain.height, shrink).crop(box)
    for spot in terrain.craters:
        x, y = centre(spot)
        stamp(image, _small_crater(spot * 7 % 11, shrink), (x / shrink - box[0], y / shrink - box[1]))
    return image


@cache
def _small_crater(variant: int, shrink: int) -> Image.Image:
    sprite = tile(_SCORCHED, blend(_SCORCHED, FRAME, 0.2)).copy()
    sprite.alpha_composite(_crater(variant), (4, 4))
    return sprite.reduce(shrink)


@lru_cache(maxsize=4)
def _smaller_sand(width: int, height: int, shrink: int) -> Image.Image:
    return _sand(width, height).reduce(shrink)


def _numbered_sand(width: int, height: int) -> Image.Image:
    image = _sand(width, height)
    draw = ImageDraw.Draw(image)
    for spot in members(board_of(Terrain("", (), width, height)).whole):
        x, y = centre(spot)
        draw.text((x, y - 21), label(spot), _NUMBER, font(17, bold=False), "mm")
    return image


def _sand(width: int, height: int) -> Image.Image:
    image = Image.new("RGB", (2 * RADIUS + (width - 1) * COLUMN, (2 * height + 1) * HALF_ROW), FRAME)
    draw, chance = ImageDraw.Draw(image), random.Random(1)
    for spot in members(board_of(Terrain("", (), width, height)).whole):
        x, y = centre(spot)
        dunes = math.sin(x / 210 + 2 * math.sin(y / 260)) + math.sin(y / 150 + x / 400)
        stamp(
            image, tile(blend(_SAND, _DUST, round(2 + 0.7 * dunes + chance.uniform(-0.6, 0.6)) / 5)), (x, y)
        )
        for _ in range(chance.choice((0, 0, 1, 2))):
            px, py, size = x + chance.uniform(-18, 18), y + chance.uniform(-4, 22), chance.uniform(1.5, 3.5)
            draw.ellipse((px - size, py - size * 0.7, px + size, py + size * 0.7), blend(_DUST, _GRID, 0.5))
    return image


@cache
def _crater(variant: int) -> Image.Image:
    """A bowl lit from the north-west."""
    chance, sketch = random.Random(variant), Sketch(2 * RADIUS + 8)
    size = chance.uniform(28, 32)
    lumps = [(chance.uniform(0.015, 0.04), chance.uniform(0, 6.3), waves) for waves in (3, 5, 8)]

    def ring(scale: float, shift: float) -> list[Point]:
        angles = [math.tau * step / 48 for step in range(48)]
        radii = [size * scale * (1 + sum(h * math.sin(n * a + p) for h, p, n in lumps)) for a in angles]
        return [
            (shift + r * math.cos(a), shift + r * math.sin(a)) for a, r in zip(angles, radii, strict=True)
        ]

    sketch.polygon(ring(1.04, 2), (96, 76, 58))
    sketch.polygon(ring(1, -1), (204, 178, 138))
    sketch.polygon(ring(0.95, 0.5), (170, 142, 106))
    sketch.polygon(ring(0.8, 0), (48, 38, 36))
    for step in range(4):
        sketch.polygon(ring(0.66 - 0.11 * step, 3 + 1.6 * step), blend((70, 55, 47), (118, 94, 72), step / 3))
    sketch.image = sketch.image.filter(ImageFilter.SMOOTH)
    return sketch.done()
