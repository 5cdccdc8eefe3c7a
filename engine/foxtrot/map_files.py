"""A map as rows of text: reading its shape, and writing it."""

import re

from engine.foxtrot.board import Terrain
from engine.text import quoted

Fault = tuple[int, str]  # its line, or 0, and its cause

WIDTHS, HEIGHTS = range(25, 62, 2), range(17, 42)
_OPEN, _CRATER = ".·_-", "Oo0#Xx"


def shape_of(name: str, text: str) -> tuple[Terrain | None, list[Fault]]:
    """The map that the rows draw, whether or not it can be played on, or else why they draw none."""
    rows = rows_in(text)
    if faults := _misshapen(rows):
        return None, faults
    craters = [
        100 * column + row
        for row, (_, cells) in enumerate(rows, 1)
        for column, c in enumerate(cells, 1)
        if c in _CRATER
    ]
    return Terrain(name, tuple(sorted(craters)), len(rows[0][1]), len(rows)), []


def rows_in(text: str) -> list[tuple[int, str]]:
    """Each row's cells, with the number of its line."""
    rows = []
    for number, line in enumerate(_from_spreadsheet(text.replace("…", "...").splitlines()), 1):
        cells = "".join(char for char in line.partition("//")[0] if char.isprintable() and not char.isspace())
        if cells and not cells.startswith("```"):
            rows.append((number, cells))
    return rows


def _from_spreadsheet(lines: list[str]) -> list[str]:
    """A sheet's rows as plain lines, without any numbering. Its empty cells are open ground."""
    lines = ["" if line.startswith("sep=") else line.partition("//")[0].replace('"', "") for line in lines]
    separator = max(",;\t", key="".join(lines).count)
    if not any(line.count(separator) >= WIDTHS[0] - 1 for line in lines):  # each row is in one cell
        return [line.strip(f"{separator} ") for line in lines]
    rows = [[cell.strip() for cell in line.split(separator)] if separator in line else [] for line in lines]
    rows = [[] if _is_heading(row) else row for row in rows]
    if all(row[0].isdecimal() and int(row[0][:3]) for row in rows if any(row)):
        rows = [row[1:] for row in rows]
    if any(
        cell and cell in _OPEN for row in rows for cell in row
    ):  # then empty cells at the edge are outside the map
        width = max(column for row in rows for column, cell in enumerate(row, 1) if cell)
        rows = [row[:width] if any(row) else [] for row in rows]
    return ["".join(cell or "." for cell in row) for row in rows]


def _is_heading(row: list[str]) -> bool:
    """A title, or the columns' numbers."""
    filled = [cell.lstrip("0") for cell in row if cell]
    return {"1", "2", "3"} <= set(filled) or (len(filled) == 1 and len(filled[0]) > 3)


def _misshapen(rows: list[tuple[int, str]]) -> list[Fault]:
    lengths = [len(cells) for _, cells in rows[: HEIGHTS[-1]]]
    width, faults = max(lengths, key=lengths.count, default=0), []
    if rows and width not in WIDTHS:
        needed = f"an odd number from {WIDTHS[0]} to {WIDTHS[-1]}"
        faults.append((rows[0][0], f"its rows are {width} long, and need {needed}."))
    if len(rows) not in HEIGHTS:
        faults.append((0, f"It has {len(rows)} rows, and needs {HEIGHTS[0]} to {HEIGHTS[-1]}."))
    for number, cells in rows:
        if odd := re.search(f"[^{_CRATER}{_OPEN}]", cells):
            faults.append(
                (number, f"{quoted(odd[0])} in column {odd.start() + 1} is neither ground nor a crater.")
            )
        elif len(cells) != width:
            faults.append((number, f"it has {len(cells)} hexes, and most rows have {width}."))
    return faults


def written(terrain: Terrain) -> list[str]:
    craters = set(terrain.craters)
    return [
        "".join(".O"[100 * column + row in craters] for column in range(1, terrain.width + 1))
        for row in range(1, terrain.height + 1)
    ]
