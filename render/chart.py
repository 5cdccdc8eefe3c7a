"""A line chart of two sides by turn. Lines differ in marker and are labelled, so colour is never the only cue."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from render.canvas import FRAME, GOLD, MUTED, PAPER, Colour, Point, blend, finish, write
from render.protocol import Picture

_SIZE, _LEFT, _RIGHT, _TOP, _BOTTOM = (2200, 900), 170, 1660, 200, 750  # twice the final size
_LETTERS = 76  # which a phone shows at 10 pixels


@dataclass(frozen=True)
class Series:
    name: str
    colour: Colour
    values: Sequence[int]  # from turn 0


def chart(title: str, series: Sequence[Series], top: int, goal: tuple[int, str] | None = None) -> Picture:
    image = Image.new("RGB", _SIZE, FRAME)
    draw, last = ImageDraw.Draw(image), max(len(series[0].values) - 1, 1)

    def at(turn: float, value: float) -> Point:
        return _LEFT + (_RIGHT - _LEFT) * turn / last, _BOTTOM - (_BOTTOM - _TOP) * value / top

    write(image, (_LEFT, 86), title, 90, PAPER, "lm")
    for value in range(0, top + 1, 6):
        draw.line([at(0, value), at(last, value)], blend(FRAME, MUTED, 0.25), 3)
        write(image, (_LEFT - 36, at(0, value)[1]), str(value), _LETTERS, MUTED, "rm", bold=False)
    for turn in range(0, last + 1, -(-last // 10)):
        write(image, (at(turn, 0)[0], _BOTTOM + 85), str(turn), _LETTERS, MUTED, bold=False)
    write(image, (_RIGHT + 90, _BOTTOM + 85), "turns", _LETTERS, MUTED, "lm", bold=False)
    if goal:
        draw.line([at(0, goal[0]), at(last, goal[0])], GOLD, 5)
        write(image, (_LEFT + 20, at(0, goal[0])[1] + 48), goal[1], _LETTERS, GOLD, "lm", bold=False)
    taken: list[float] = []
    for index, each in enumerate(series):
        points = [at(turn, value) for turn, value in enumerate(each.values)]
        draw.line(points, each.colour, 10, joint="curve")
        for point in points[:: -(-last // 40)]:
            draw.regular_polygon((*point, 22 if index else 17), 3 if index else 24, 60, each.colour)
        y = points[-1][1]
        y = next((other + (80 if y > other else -80) for other in taken if abs(other - y) < 80), y)
        taken.append(y)
        write(image, (_RIGHT + 40, y), f"{each.name} {each.values[-1]}", _LETTERS, each.colour, "lm")
    alt = " ".join(
        [f"{title}, from turn 0.", *(f"{each.name}: {', '.join(map(str, each.values))}." for each in series)]
    )
    return finish(image.reduce(2), alt, "chart.png")
