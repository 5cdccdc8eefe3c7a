"""Pictures for a phone, which shows them about 312 pixels wide."""

from collections.abc import Iterable
from math import ceil

from PIL import Image

from render.canvas import FRAME, PAPER, Colour, Point, stamp, width_of, write

SHOWN_WIDTH, SMALLEST_TYPE = 312, 9
Box = tuple[float, float, float, float]


def type_size(width: int, shown: float = 10) -> int:
    """The size of type that is `shown` pixels high on a phone, in a picture of this width."""
    return ceil(max(shown, SMALLEST_TYPE) * width / SHOWN_WIDTH)


def keyed(image: Image.Image, words: str) -> Image.Image:
    """A copy with a line of explanation underneath."""
    size = type_size(image.width)
    taller = Image.new("RGB", (image.width, image.height + 3 * size // 2), FRAME)
    taller.paste(image)
    write(taller, (image.width / 2, image.height + 3 * size // 4), words, size, PAPER, bold=False)
    return taller


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


class Labeller:
    """Puts badges and names on a picture so that none covers another."""

    def __init__(self, image: Image.Image, within: Box) -> None:
        self.image, self.within = image, within
        self.taken: list[Box] = []

    def _box(self, centre: Point, width: float, height: float) -> Box:
        left, top, right, bottom = self.within
        x = min(max(centre[0], left + width / 2), right - width / 2)
        y = min(max(centre[1], top + height / 2), bottom - height / 2)
        return x - width / 2, y - height / 2, x + width / 2, y + height / 2

    def reserve(self, centre: Point, width: float, height: float) -> None:
        x, y = centre
        self.taken.append((x - width / 2, y - height / 2, x + width / 2, y + height / 2))

    def _free_spot(self, centres: Iterable[Point], width: float, height: float) -> Point | None:
        for box in (self._box(centre, width, height) for centre in centres):
            if not any(_overlap(box, other) for other in self.taken):
                self.taken.append(box)
                return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        return None

    def badge(self, sprite: Image.Image, near: Point) -> None:
        """As near as there is room. It is moved inside the picture if need be."""
        steps = sorted(
            ((x, y) for x in range(-6, 7) for y in range(-6, 7)), key=lambda step: step[0] ** 2 + step[1] ** 2
        )
        stride = sprite.height / 3
        centres = [(near[0] + x * stride, near[1] + y * stride) for x, y in steps]
        stamp(self.image, sprite, self._free_spot(centres, sprite.width, sprite.height) or near)

    def name(self, text: str, centres: Iterable[Point], size: int, ink: Colour, halo: Colour) -> None:
        """At the first of these places that is free. It is left out if none is."""
        if spot := self._free_spot(centres, width_of(text, size) + 4, size):
            write(self.image, spot, text, size, ink, halo=halo)
