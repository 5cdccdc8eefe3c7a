"""The map without anything on it, drawn once and kept."""

from collections import Counter
from functools import cache
from itertools import pairwise

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from engine.fortress.components import SECTORS, SPACES, TERRITORIES, ZONES, Code, Sector
from engine.fortress.state import Colour as RebelColour
from render.canvas import INK, WHITE, Colour, Point, blend, compact
from render.fortress import sprites
from render.fortress.layout import HEIGHT, LABEL_HEIGHT, LABEL_WIDTH, SHAPES, WIDTH, bounds

SEA: Colour = (28, 50, 76)
SECTOR_COLOURS: dict[Sector, Colour] = {
    "west": (238, 226, 190),
    "rockies": (216, 212, 226),
    "plains": (218, 232, 188),
    "south": (198, 226, 214),
    "east": (204, 220, 238),
}
ZONE_COLOURS: dict[str, Colour] = {"yellow": (232, 200, 70), "blue": (90, 160, 250), "red": (236, 100, 96)}
REBEL_TINTS: dict[RebelColour, tuple[Colour, Colour]] = {
    "red": ((255, 166, 150), (246, 132, 118)),
    "yellow": ((255, 240, 176), (240, 200, 96)),
}
_BORDER: Colour = (96, 96, 100)
_STRIPE = 22  # half the spacing of the peaks: a pattern that repeats makes a smaller file

_BAND = 300


def fill_of(code: Code) -> Colour:
    space = SPACES[code]
    return SECTOR_COLOURS[space.sector] if space.sector else blend(SEA, ZONE_COLOURS[str(space.zone)], 0.36)


def mask_of(code: Code) -> Image.Image:
    left, top, right, bottom = bounds([code])
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).polygon([(x - left, y - top) for x, y in SHAPES[code].outline], 255)
    return mask


def _edges(codes: list[Code]) -> list[tuple[Point, Point]]:
    """The outline of several spaces together: the edges that only one of them has."""
    edges = Counter(
        (min(edge), max(edge))
        for code in codes
        for edge in pairwise([*SHAPES[code].outline, SHAPES[code].outline[0]])
    )
    return [edge for edge, count in edges.items() if count == 1]


def _stroke(image: Image.Image, edges: list[tuple[Point, Point]], colour: Colour, width: int) -> None:
    """Drawn at twice the size to smooth it, and so a band at a time to spare memory."""
    for top in range(0, HEIGHT, _BAND):
        mask = Image.new("L", (2 * WIDTH, 2 * _BAND))
        draw = ImageDraw.Draw(mask)
        for (x0, y0), (x1, y1) in edges:
            x, y = 2 * x0, 2 * (y0 - top)
            draw.line((x, y, 2 * x1, 2 * (y1 - top)), 255, 2 * width)
            draw.ellipse((x - width + 1, y - width + 1, x + width - 1, y + width - 1), 255)
        image.paste(colour, (0, top), mask.reduce(2))


def _mountains(image: Image.Image, code: Code) -> None:
    left, top, right, bottom = bounds([code])
    patch = Image.new("RGB", (right - left, bottom - top), fill_of(code))
    peak, (x, y) = sprites.peak(fill_of(code)), SHAPES[code].label
    for row, down in enumerate(range(-10, patch.height, 28)):
        for across in range(-10 - row % 2 * 22, patch.width, 44):
            behind_name = (
                abs(left + across + 18 - x) < LABEL_WIDTH / 2
                and abs(top + down + 18 - y + LABEL_HEIGHT / 2 - 16) < 24
            )
            if not behind_name:
                patch.paste(peak, (across, down), peak)
    image.paste(patch, (left, top), mask_of(code))


def ground(box: tuple[int, int, int, int] | None = None) -> Image.Image:
    """A fresh copy of the empty map, or of a part of it."""
    return (_ground().crop(box) if box else _ground()).convert("RGB")


@cache
def _ground() -> Image.Image:
    shore = Image.new("L", (WIDTH // 4, HEIGHT // 4))
    for code in TERRITORIES:
        ImageDraw.Draw(shore).polygon([(x / 4, y / 4) for x, y in SHAPES[code].outline], 255)
    shallows = shore.filter(ImageFilter.GaussianBlur(7)).resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC)
    image = Image.new("RGB", (WIDTH, HEIGHT), SEA)
    image.paste((70, 120, 160), mask=shallows.point(lambda depth: min(depth // 24, 3) * 34))
    for code in SHAPES:
        ImageDraw.Draw(image).polygon(SHAPES[code].outline, fill_of(code))
        if "mountain" in SPACES[code].features:
            _mountains(image, code)
    for colour, ink in ZONE_COLOURS.items():
        _stroke(
            image, [edge for code in ZONES if SPACES[code].zone == colour for edge in _edges([code])], ink, 3
        )
    _stroke(image, [edge for code in TERRITORIES for edge in _edges([code])], _BORDER, 3)
    sectors = [[code for code in TERRITORIES if SPACES[code].sector == sector] for sector in SECTORS]
    _stroke(image, [edge for sector in sectors for edge in _edges(sector)], blend(INK, WHITE, 0.12), 6)
    return compact(image)


def stripes(size: tuple[int, int], rebel: RebelColour, phase: int = 0) -> Image.Image:
    """Rebel ground is striped, so that colour is not the only cue."""
    light, dark = REBEL_TINTS[rebel]
    image = Image.new("RGB", size, light)
    for x in range(-phase % _STRIPE - _STRIPE, sum(size) + _STRIPE, _STRIPE):
        ImageDraw.Draw(image).line((x + 10, -10, x - size[1] - 10, size[1] + 10), dark, 6)
    return image


@cache
def hard_mask(code: Code) -> Image.Image:
    """Pasting through it blends nothing, and so is quicker."""
    return mask_of(code).convert("1")


def mark_rebel(image: Image.Image, code: Code, rebel: RebelColour) -> None:
    patch, corner = rebel_ground(code, rebel)
    image.paste(patch, corner, hard_mask(code))


@cache
def rebel_ground(code: Code, rebel: RebelColour) -> tuple[Image.Image, tuple[int, int]]:
    box = bounds([code])
    # Brightened to grey first, so that every sector takes the same tint and borders stay dark.
    lightest = sum(fill_of(code)) / 3
    grey = ground(box).convert("L").point(lambda value: min(255, round(value * 255 / lightest)))
    tint = stripes(grey.size, rebel, box[0] + box[1])
    if SPACES[code].zone:
        tint = Image.blend(tint, Image.new("RGB", tint.size, SEA), 0.5)
    return ImageChops.multiply(grey.convert("RGB"), tint), box[:2]
