"""A league's table, and a knockout's bracket."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw

from render.canvas import FRAME, GOLD, MUTED, PAPER, blend, drawable_name, finish, shortened, star, write
from render.protocol import Picture

_TOP, _ROW = 150, 68
_PANEL = blend(FRAME, MUTED, 0.14)


@dataclass(frozen=True)
class Row:
    name: str
    figures: tuple[int, int, int, int]  # won, drawn, lost and points
    withdrawn: bool
    label: str = ""  # drawn in place of the name
    note: str = ""  # a sign after it


@dataclass(frozen=True)
class Slot:
    name: str
    points: str
    through: bool
    label: str = ""


def _page(width: int, height: int, title: str, stage: str) -> Image.Image:
    image = Image.new("RGB", (width, height), FRAME)
    write(image, (40, 62), shortened(drawable_name(title, "League"), 56, width - 360), 56, PAPER, "lm")
    write(image, (width - 40, 62), stage, 40, MUTED, "rm", bold=False)
    return image


def standings(title: str, stage: str, rows: Sequence[Row], over: bool) -> Picture:
    image = _page(1100, _TOP + _ROW * len(rows) + 70, title, stage)
    draw, columns = ImageDraw.Draw(image), (640, 760, 880, 1000)
    for x, heading in zip(columns, ("Won", "Drawn", "Lost", "Points"), strict=True):
        write(image, (x, _TOP), heading, 32, MUTED, bold=False)
    for place, row in enumerate(rows, 1):
        y, crowned = _TOP + _ROW * place, over and place == 1 and not row.withdrawn
        colour = MUTED if row.withdrawn else GOLD if crowned else PAPER
        draw.rounded_rectangle((30, y - 30, 1070, y + 30), 10, _PANEL)
        if crowned:
            draw.polygon(star(5, 22, 10, (72, y)), GOLD)
        else:
            write(image, (72, y), str(place), 38, MUTED)
        note = " (withdrawn)" if row.withdrawn else row.note
        write(
            image,
            (124, y),
            shortened(row.label or drawable_name(row.name, "Player"), 40, 460 - 18 * len(note)) + note,
            40,
            colour,
            "lm",
        )
        for x, figure in zip(columns, row.figures, strict=True):
            write(image, (x, y), str(figure), 40, colour, bold=x == columns[-1])
    told = "; ".join(f"{place}. {row.name}, {row.figures[-1]} points" for place, row in enumerate(rows, 1))
    return finish(image, f"Standings of {title}. {stage}. {told}.", "standings.png")


def bracket(title: str, stage: str, rounds: Sequence[Sequence[Sequence[Slot]]]) -> Picture:
    wide, tall = 400, 150
    image = _page(max(len(rounds) * wide + 20, 900), 130 + tall * len(rounds[0]), title, stage)
    draw, told = ImageDraw.Draw(image), []
    for number, ties in enumerate(rounds):
        for index, tie in enumerate(ties):
            x, y = 40 + number * wide, 115 + tall * 2**number * (index + 0.5)
            if number + 1 < len(rounds):
                onward = 115 + tall * 2 ** (number + 1) * (index // 2 + 0.5)
                draw.line([(x + 340, y), (x + 370, y), (x + 370, onward), (x + wide, onward)], MUTED, 3)
            draw.rounded_rectangle((x, y - 58, x + 340, y + 58), 12, _PANEL)
            for slot, row in zip(tie, (y - 27, y + 27), strict=True):
                colour = GOLD if slot.through else PAPER if slot.name != "bye" else MUTED
                if slot.through:
                    draw.polygon(star(5, 13, 6, (x + 24, row)), GOLD)
                write(
                    image,
                    (x + 46, row),
                    shortened(slot.label or drawable_name(slot.name, "Player" if slot.name else ""), 36, 240),
                    36,
                    colour,
                    "lm",
                    slot.through,
                )
                write(image, (x + 322, row), slot.points, 36, colour, "rm")
            if all(slot.name for slot in tie):
                told.append(
                    f"Round {number + 1}: "
                    + " v ".join(slot.name + (" (through)" if slot.through else "") for slot in tie)
                )
    return finish(image, f"Bracket of {title}. {stage}. {'. '.join(reversed(told))}.", "bracket.png")
