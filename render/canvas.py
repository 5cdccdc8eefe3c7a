"""Fonts, smooth shapes and PNG encoding, for every game's board."""

import heapq
import io
import math
import threading
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from render.protocol import Part, Picture

Point = tuple[float, float]
Colour = tuple[int, int, int]

FRAME: Colour = (24, 27, 34)
PAPER: Colour = (240, 238, 230)
MUTED: Colour = (166, 172, 184)
WHITE: Colour = (255, 255, 255)
INK: Colour = (22, 22, 28)
GOLD: Colour = (255, 203, 54)

MAX_ALT = 1024
MOST_BYTES = 400_000
_FLAT_COLOURS, _SHADED_COLOURS = 33, 96
SMOOTH = 3  # shapes are drawn this much too large and shrunk, since Pillow does not antialias


def font(size: int, bold: bool = True) -> ImageFont.FreeTypeFont:
    return _font(size, bold, threading.get_ident())


_LARGEST_SMOOTHED = 400 * 400


@lru_cache(maxsize=256)
def _font(size: int, bold: bool, thread: int) -> ImageFont.FreeTypeFont:
    """One for each drawing thread: FreeType faces are not safe to share."""
    name = "FiraSansCondensed_700Bold.ttf" if bold else "FiraSansCondensed_500Medium.ttf"
    return ImageFont.truetype(
        str(files("render") / "fonts" / name), size, layout_engine=ImageFont.Layout.BASIC
    )


def drawable_name(name: str, otherwise: str) -> str:
    """A player's name without the symbols that the font lacks, or `otherwise` if it lacks the letters."""
    kept = []
    for char in unicodedata.normalize("NFKC", name)[:40]:
        if char == " " or (char.isprintable() and _has_glyph(char)):
            kept.append(char)
        elif char.isalnum():
            return otherwise
    return " ".join("".join(kept).split()) or otherwise


@lru_cache(maxsize=2048)
def _has_glyph(char: str) -> bool:
    return bytes(font(24).getmask(char)) != bytes(font(24).getmask("\uffff"))


def shortened(text: str, size: int, width: float, bold: bool = True) -> str:
    if font(size, bold).getlength(text) <= width:
        return text
    while text and font(size, bold).getlength(text + "…") > width:
        text = text[:-1]
    return text.rstrip() + "…"


def write(
    image: Image.Image,
    at: Point,
    text: str,
    size: int,
    colour: Colour,
    anchor: str = "mm",
    bold: bool = True,
    halo: Colour | None = None,
) -> float:
    """Draw text, and give its width."""
    passes = [(halo, max(2, size // 10))] if halo else []
    for ink, stroke in (*passes, (colour, 0)):
        mask, left, top = _lettering(text, size, bold, anchor, stroke)
        ImageDraw.Draw(image).bitmap((round(at[0]) + left, round(at[1]) + top), mask, ink)
    return width_of(text, size, bold)


@lru_cache(maxsize=1024)
def _lettering(text: str, size: int, bold: bool, anchor: str, stroke: int) -> tuple[Image.Image, int, int]:
    """Setting type costs more than the rest of a board, and most words recur."""
    face = font(size, bold)
    left, top, right, bottom = map(int, face.getbbox(text, stroke_width=stroke, anchor=anchor))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, face, anchor, stroke_width=stroke)
    return mask, left, top


@lru_cache(maxsize=4096)
def width_of(text: str, size: int, bold: bool = True) -> float:
    return font(size, bold).getlength(text)


def stamp(image: Image.Image, sprite: Image.Image, centre: Point) -> None:
    corner = round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)
    image.paste(sprite, corner, sprite)


def blend(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


class Sketch:
    """A smooth transparent sprite, drawn about its centre."""

    def __init__(self, width: int, height: int = 0) -> None:
        # A long arrow drawn large would take up to 100 MB, and is only ever seen made smaller.
        self.smooth = SMOOTH if width * (height or width) <= _LARGEST_SMOOTHED else 1
        # Its colours are opaque, so it can be kept premultiplied, which is how Pillow must have it to shrink it.
        self.image = Image.new("RGBa", (width * self.smooth, (height or width) * self.smooth))
        self._draw = ImageDraw.Draw(self.image)

    def _at(self, points: Sequence[Point]) -> list[Point]:
        return [
            (self.image.width / 2 + x * self.smooth, self.image.height / 2 + y * self.smooth)
            for x, y in points
        ]

    def polygon(
        self, points: Sequence[Point], fill: Colour | None, edge: Colour | None = None, width: float = 2
    ) -> None:
        if fill:
            self._draw.polygon(self._at(points), fill)
        if edge:
            self.line([*points, *points[:2]], edge, width)

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        self._draw.line(self._at(points), colour, round(width * self.smooth), joint="curve")

    def ellipse(
        self,
        centre: Point,
        across: float,
        down: float,
        fill: Colour | None,
        edge: Colour | None = None,
        width: float = 2,
    ) -> None:
        x, y = centre
        box = self._at([(x - across, y - down), (x + across, y + down)])
        self._draw.ellipse(box, fill, edge, round(width * self.smooth))

    def disc(
        self, centre: Point, radius: float, fill: Colour | None, edge: Colour | None = None, width: float = 2
    ) -> None:
        self.ellipse(centre, radius, radius, fill, edge, width)

    def box(
        self,
        corners: Sequence[Point],
        radius: float,
        fill: Colour,
        edge: Colour | None = None,
        width: float = 2,
    ) -> None:
        self._draw.rounded_rectangle(
            self._at(corners), radius * self.smooth, fill, edge, round(width * self.smooth)
        )

    def done(self, turned: float = 0) -> Image.Image:
        image = self.image.rotate(-turned, Image.Resampling.BICUBIC) if turned else self.image
        return image.reduce(self.smooth).convert("RGBA")


def star(points: int, outer: float, inner: float, centre: Point = (0, 0)) -> list[Point]:
    corners = []
    for index in range(2 * points):
        angle, radius = math.pi * index / points, inner if index % 2 else outer
        corners.append((centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)))
    return corners


def arrow(
    image: Image.Image, path: Sequence[Point], colour: Colour, width: float, edge: Colour = WHITE
) -> None:
    """An arrow along `path`, with its corners rounded off."""
    for _ in range(2):
        cuts = [_between(a, b, share) for a, b in pairwise(path) for share in (0.25, 0.75)]
        path = [path[0], *cuts, path[-1]]
    tip, head = path[-1], 2.3 * width
    shaft = [point for point in path if math.dist(point, tip) > head] or [path[0]]
    neck = _between(tip, shaft[-1], head / max(math.dist(tip, shaft[-1]), 1e-6))
    across = (tip[1] - neck[1]) * 0.62, (neck[0] - tip[0]) * 0.62
    barbs = [tip, (neck[0] + across[0], neck[1] + across[1]), (neck[0] - across[0], neck[1] - across[1])]
    xs, ys = zip(*path, *barbs, strict=True)
    centre = round((min(xs) + max(xs)) / 2), round((min(ys) + max(ys)) / 2)
    sketch = Sketch(
        2 * round((max(xs) - min(xs)) / 2 + width + 4), 2 * round((max(ys) - min(ys)) / 2 + width + 4)
    )
    shaft, barbs = ([(x - centre[0], y - centre[1]) for x, y in part] for part in ([*shaft, neck], barbs))
    for ink, extra in ((edge, 5), (colour, 0)):
        sketch.line(shaft, ink, width + extra)
        sketch.disc(shaft[0], (width + extra) / 2, ink)
        sketch.polygon(barbs, ink, ink, extra + 0.5)
    stamp(image, sketch.done(), centre)


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def short_of(start: Point, end: Point, by: float) -> Point:
    return _between(end, start, by / math.dist(start, end))


def alt_text(alt: str) -> str:
    return alt if len(alt) <= MAX_ALT else alt[: MAX_ALT - 1] + "…"


def finish(
    image: Image.Image, alt: str, name: str = "board.png", inks: Sequence[Colour] = (), quick: bool = False
) -> Picture:
    """A palette PNG: a third of the size of a full-colour one.

    A picture in flat colours gets a shorter palette if it names the `inks` that matter however little they cover.
    `quick` packs it less tightly, for a picture that is small anyway.
    """
    return Picture(_png([(image, (0, 0))], inks, quick), alt_text(alt), name)


def finish_parts(parts: Sequence[Part], alt: str, inks: Sequence[Colour] = ()) -> Picture:
    """Like `finish`. Parts are joined after they get their palette, which spares a large full-colour copy."""
    return Picture(_png(parts, inks), alt_text(alt))


def joined(parts: Sequence[Part]) -> Image.Image:
    """The parts must cover the picture between them."""
    size = max(x + part.width for part, (x, _) in parts), max(y + part.height for part, (_, y) in parts)
    image = parts[0][0].crop((0, 0, *size))
    for part, corner in parts:
        image.paste(part, corner)
    return image


def _png(parts: Sequence[Part], inks: Sequence[Colour], quick: bool = False) -> bytes:
    # Choosing the palette is the slow part, and a sample of the pixels is enough for that.
    every = 4 if quick else 8
    sample = joined([(_sampled(part, every), (x // every, y // every)) for part, (x, y) in parts])
    palette = (
        _commonest(sample, inks) if inks else sample.quantize(_SHADED_COLOURS, Image.Quantize.FASTOCTREE)
    )
    image = joined([(part.quantize(palette=palette, dither=Image.Dither.NONE), at) for part, at in parts])
    png = _encoded(image, 1 if quick else 4 if inks else 2)
    # A tenth smaller and much slower, so only for a crowded board.
    return png if len(png) < MOST_BYTES else _encoded(image, 7)


def compact(image: Image.Image) -> Image.Image:
    """A picture in flat colours, with a palette and so in a quarter of the memory. Convert it to RGB for use."""
    palette = _commonest(_sampled(image, 4), (), most=256, apart=7)
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def _sampled(image: Image.Image, every: int) -> Image.Image:
    return image.resize((image.width // every + 1, image.height // every + 1), Image.Resampling.NEAREST)


def _encoded(image: Image.Image, level: int) -> bytes:
    image.save(out := io.BytesIO(), "PNG", compress_level=level)
    return out.getvalue()


def _commonest(
    image: Image.Image, inks: Sequence[Colour], most: int = _FLAT_COLOURS, apart: int = 12
) -> Image.Image:
    """A short palette of the exact colours that cover most, leaving out near twins."""
    counted: Any = image.getcolors(image.width * image.height)
    kept = list(inks)
    for _, colour in heapq.nlargest(8 * most, counted):
        if len(kept) < most and all(math.dist(colour, other) > apart for other in kept):
            kept.append(colour)
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for colour in kept for channel in colour])
    return palette
