"""Where things go on the map. tools/usmap makes shapes.json from us-atlas; see US-ATLAS-LICENSE.txt."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import msgspec

from engine.fortress.components import SPACES, BadData, Code
from render.canvas import Point, font

Box = tuple[int, int, int, int]

LABEL_WIDTH, LABEL_HEIGHT = 132, 116
NAME_HEIGHT = 32
COUNTER = 41
SLOTS = 6
ICON = 24


class Shape(msgspec.Struct, frozen=True):
    label: tuple[int, int]
    outline: list[Point]


SHAPES = msgspec.json.decode((files("render.fortress") / "shapes.json").read_bytes(), type=dict[Code, Shape])
if set(SHAPES) != set(SPACES):
    raise BadData(f"shapes.json and board.toml differ over {', '.join(sorted(set(SHAPES) ^ set(SPACES)))}")


def bounds(codes: Iterable[Code], margin: int = 0) -> Box:
    xs, ys = zip(*(point for code in codes for point in SHAPES[code].outline), strict=True)
    return int(min(xs)) - margin, int(min(ys)) - margin, int(max(xs)) + margin + 1, int(max(ys)) + margin + 1


WIDTH, HEIGHT = (edge + 24 for edge in bounds(SHAPES)[2:])


def name_spot(code: Code) -> Point:
    x, y = SHAPES[code].label
    return x, y - (LABEL_HEIGHT - NAME_HEIGHT) / 2


@cache
def name_size(code: Code) -> int:
    """The largest type in which the name fits its label, beside its resource if it has one."""
    space = SPACES[code]
    room = LABEL_WIDTH - (8 if space.city else ICON if resource_of(code) else 0)
    return next((size for size in range(28, 17, -1) if font(size).getlength(space.name) <= room), 17)


def resource_of(code: Code) -> str | None:
    return next((f for f in SPACES[code].features if f in ("oil", "mineral", "agricultural")), None)


def slots(code: Code, count: int) -> list[Point]:
    """Centred rows of three under the name."""
    x, y = SHAPES[code].label
    top = y - LABEL_HEIGHT / 2 + NAME_HEIGHT + COUNTER / 2 + 1
    return [
        (
            x + (index % 3 - (min(3, count - index // 3 * 3) - 1) / 2) * (COUNTER + 2),
            top + index // 3 * (COUNTER + 1),
        )
        for index in range(count)
    ]
