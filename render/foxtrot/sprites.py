"""Hovertanks and markers. The sides differ in shape as well as colour: Blue is round, Red is a wedge."""

from functools import cache, lru_cache

from PIL import Image, ImageFilter

from engine.foxtrot.board import Side
from render.canvas import GOLD, INK, WHITE, Colour, Sketch, blend, font, star, write

COLOURS: dict[Side, Colour] = {"blue": (28, 104, 226), "red": (214, 44, 36)}
_GLOW: dict[Side, Colour] = {"blue": (150, 240, 255), "red": (255, 226, 120)}
_STEEL: Colour = (46, 50, 60)
_SIZE = 92


def dark(side: Side) -> Colour:
    return blend(COLOURS[side], INK, 0.55)


def light(side: Side) -> Colour:
    return blend(COLOURS[side], WHITE, 0.45)


@cache
def hull(side: Side, degrees: int) -> Image.Image:
    """A hovertank from above, floating on its shadow. At 0 degrees it faces east."""
    sketch, colour = Sketch(_SIZE), COLOURS[side]
    for y in (-13, 13):
        sketch.polygon([(-30, y - 5), (-41, y), (-30, y + 5)], _GLOW[side], dark(side), 1)
    if side == "blue":
        sketch.box([(-30, -27), (30, 27)], 21, _STEEL, INK)
        sketch.box([(-26, -22.5), (26, 22.5)], 18, colour, light(side), 2)
    else:
        sketch.polygon([(35, -5), (35, 5), (-6, 29), (-30, 29), (-26, 0), (-30, -29), (-6, -29)], _STEEL, INK)
        sketch.polygon(
            [(30, -2), (30, 2), (-7, 24), (-25, 24), (-22, 0), (-25, -24), (-7, -24)], colour, light(side)
        )
    for y in (-13, 13):
        sketch.box([(-33, y - 6), (-22, y + 6)], 3, _STEEL, INK, 1.5)
    sketch.box([(10, -4), (42, 4)], 2, (222, 226, 234), INK, 2)
    body = sketch.done(degrees)
    sprite = Image.new("RGBA", body.size)
    shadow = body.getchannel("A").filter(ImageFilter.GaussianBlur(2)).point(lambda alpha: alpha * 0.45)
    sprite.paste((40, 26, 12, 255), (3, 5), shadow)
    sprite.alpha_composite(body)
    return sprite


@lru_cache(maxsize=256)
def turret(side: Side, letter: str, number: int | None) -> Image.Image:
    """Upright whichever way the hull faces, so that the name can be read."""
    sketch = Sketch(64)
    sketch.disc((0, 0), 19, dark(side))
    sprite, digits = sketch.done(), str(number or "")
    small = 21 if len(digits) < 2 else 17
    left = 32 - (font(35).getlength(letter) + font(small).getlength(digits)) / 2
    left += write(sprite, (left, 44), letter, 35, WHITE, "ls", halo=dark(side))
    write(sprite, (left, 44), digits, small, WHITE, "ls")
    return sprite


@cache
def wreck(side: Side, size: int = 60) -> Image.Image:
    sketch, scale = Sketch(size + 4), size / 60
    sketch.polygon(star(9, 29 * scale, 17 * scale), (255, 214, 92), (120, 62, 14), 1.5)
    if side == "blue":
        sketch.disc((0, 0), 14 * scale, COLOURS[side], INK, 1.5)
    else:
        sketch.polygon(
            [(x * scale, y * scale) for x, y in ((-17, -12), (17, -12), (0, 19))], COLOURS[side], INK, 1.5
        )
    for flip in (-1, 1):
        sketch.line([(-7 * scale, -7 * flip * scale), (7 * scale, 7 * flip * scale)], WHITE, 4 * scale)
    return sketch.done()


@cache
def target(side: Side, letters: str = "") -> Image.Image:
    sketch = Sketch(64)
    for colour, width in ((WHITE, 8), (COLOURS[side], 4)):
        if side == "blue":
            sketch.disc((0, 0), 21 + width / 2, None, colour, width)
        else:
            sketch.polygon([(0, -26), (26, 0), (0, 26), (-26, 0)], None, colour, width)
    sprite = sketch.done()
    write(sprite, (32, 32), letters, 28 if len(letters) < 3 else 18, dark(side), halo=WHITE)
    return sprite


@cache
def flag(colour: Colour = GOLD) -> Image.Image:
    sketch = Sketch(68)
    sketch.line([(-14, 29), (-14, -29)], WHITE, 8)
    sketch.polygon([(-14, -28), (30, -13), (-14, 3)], colour, WHITE, 7)
    sketch.polygon([(-14, -28), (30, -13), (-14, 3)], colour, INK, 2.5)
    sketch.line([(-14, 28), (-14, -30)], INK, 4)
    return sketch.done()


@cache
def hill() -> Image.Image:
    sketch = Sketch(64)
    sketch.polygon([(-25, 18), (-6, -20), (5, 0), (12, -9), (26, 18)], (126, 92, 40), INK)
    sketch.polygon([(-13, -6), (-6, -20), (1, -7), (-5, -10)], WHITE)
    return sketch.done()


@cache
def command_post(side: Side) -> Image.Image:
    sketch = Sketch(64)
    sketch.box([(-24, -18), (24, 18)], 14 if side == "blue" else 0, COLOURS[side], WHITE, 3)
    sprite = sketch.done()
    write(sprite, (32, 32), "CP", 30, WHITE)
    return sprite


@cache
def objective() -> Image.Image:
    sketch = Sketch(64)
    sketch.polygon([(x, y + 2) for x, y in star(5, 27, 12)], (126, 92, 40), INK)
    return sketch.done()


@cache
def chevron(side: Side = "blue", degrees: int = 0) -> Image.Image:
    """It points east, turned anticlockwise by so many degrees."""
    sketch = Sketch(40)
    sketch.polygon([(-14, -14), (2, -14), (16, 0), (2, 14), (-14, 14), (0, 0)], COLOURS[side], WHITE)
    return sketch.done().rotate(degrees)


def _outline(sketch: Sketch, side: Side, radius: float, fill: Colour, edge: Colour, width: float) -> None:
    if side == "blue":
        sketch.disc((0, 0), radius, fill, edge, width)
    else:
        reach = 1.25 * radius
        sketch.polygon([(0, -reach), (reach, 0), (0, reach), (-reach, 0)], fill, edge, width)


@cache
def contact(side: Side) -> Image.Image:
    """An enemy tank seen through fog. It has no name, and faces no way."""
    sketch = Sketch(_SIZE)
    _outline(sketch, side, 28, COLOURS[side], WHITE, 4)
    sprite = sketch.done()
    write(sprite, (_SIZE / 2, _SIZE / 2), "?", 42, WHITE)
    return sprite


@lru_cache(maxsize=64)
def sighting(side: Side, turn: int) -> Image.Image:
    """Where a contact was last seen, and in which turn. It is hollow, so as not to pass for one."""
    sketch = Sketch(_SIZE)
    _outline(sketch, side, 25, blend(COLOURS[side], WHITE, 0.88), COLOURS[side], 4)
    sprite = sketch.done()
    write(sprite, (_SIZE / 2, _SIZE / 2), f"T{turn}", 29 if turn < 10 else 22, dark(side))
    return sprite


@lru_cache(maxsize=64)
def arrival(side: Side, tanks: int) -> Image.Image:
    sketch = Sketch(68)
    sketch.box([(-29, -21), (29, 21)], 16 if side == "blue" else 0, WHITE, COLOURS[side], 5)
    sprite = sketch.done()
    write(sprite, (34, 34), f"+{tanks}", 30, dark(side))
    return sprite
