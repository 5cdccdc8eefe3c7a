"""A server's own map: reading its file, checking that it can be played, and keeping it in a game's settings."""

import re

from engine.foxtrot.board import SIDES, Board, Terrain
from engine.foxtrot.deployment import READY_MADE, ready_made
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.masks import has, members
from engine.foxtrot.state import COMPANY_SIZE
from engine.protocol import SettingError
from engine.text import quoted

WIDTHS, HEIGHTS = range(25, 62, 2), range(17, 42)
_OPEN, _CRATER = ".·_-", "Oo0#Xx"
_MOST_FAULTS = 8
_FORM = (
    "Each row is a line, with `.` for open ground and `O` for a crater. `/map` gives a file to start from."
)


def read(name: str, text: str) -> Terrain:
    """Raises SettingError, with each fault under its line number."""
    rows = []
    if text.startswith("PK\x03\x04"):
        _refuse(["That is a spreadsheet's own format. Save it as CSV, and send that."])
    for number, line in enumerate(_from_spreadsheet(text.replace("…", "...").splitlines()), 1):
        cells = "".join(char for char in line.partition("//")[0] if char.isprintable() and not char.isspace())
        if cells and not cells.startswith("```"):
            rows.append((number, cells))
    _refuse(_misshapen(rows))
    craters = [
        100 * column + row
        for row, (_, cells) in enumerate(rows, 1)
        for column, c in enumerate(cells, 1)
        if c in _CRATER
    ]
    terrain = Terrain(name, tuple(sorted(craters)), len(rows[0][1]), len(rows))
    _refuse([f"Line {rows[spot % 100 - 1][0]}: {fault}" for spot, fault in _unplayable(Board(terrain))])
    return terrain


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


def _refuse(faults: list[str]) -> None:
    if faults:
        more = [f"And {len(faults) - _MOST_FAULTS} more."] if len(faults) > _MOST_FAULTS else []
        raise SettingError("\n".join(["I can't use that map.", *faults[:_MOST_FAULTS], *more, f"-# {_FORM}"]))


def _misshapen(rows: list[tuple[int, str]]) -> list[str]:
    lengths = [len(cells) for _, cells in rows[: HEIGHTS[-1]]]
    width, faults = max(lengths, key=lengths.count, default=0), []
    for number, cells in rows:
        if odd := re.search(f"[^{_CRATER}{_OPEN}]", cells):
            faults.append(
                f"Line {number}: {quoted(odd[0])} in column {odd.start() + 1} is neither ground nor a crater."
            )
        elif len(cells) != width:
            faults.append(f"Line {number}: it has {len(cells)} hexes, and most rows have {width}.")
    if len(rows) not in HEIGHTS:
        faults.insert(0, f"It has {len(rows)} rows, and needs {HEIGHTS[0]} to {HEIGHTS[-1]}.")
    if rows and width not in WIDTHS:
        faults.insert(
            0,
            f"Line {rows[0][0]}: its rows are {width} long, and need an odd number from {WIDTHS[0]} to {WIDTHS[-1]}.",
        )
    return faults


def _unplayable(board: Board) -> list[tuple[Hex, str]]:
    landmarks = {
        board.centre: "the centre",
        **{board.command_post(s): f"{s.title()}'s command post" for s in SIDES},
    }
    if buried := [
        (spot, f"{label(spot)} is {what}, so it can't be a crater.")
        for spot, what in landmarks.items()
        if spot in board.craters
    ]:
        return buried
    faults, cut_off = [], board.open & ~board.reachable(board.centre)
    while cut_off:
        pocket = board.reachable(next(members(cut_off)))
        spot = next((spot for spot in landmarks if has(pocket, spot)), min(members(pocket)))
        faults.append(
            (spot, f"craters cut {landmarks.get(spot, 'the ground')} at {label(spot)} off from the centre.")
        )
        cut_off &= ~pocket
    if not board.east_edge:
        faults.append((101, "the east edge is all craters, so nobody could break through."))
    for side in () if faults else SIDES:
        if any(
            sum(len(p.spots) for p in ready_made(board, side, name).values()) < COMPANY_SIZE
            for name in READY_MADE
        ):
            first, last = board.home_columns(side)
            faults.append(
                (board.centre, f"{side.title()} has too little room to deploy in columns {first} to {last}.")
            )
    return faults


def written(terrain: Terrain) -> list[str]:
    craters = set(terrain.craters)
    return [
        "".join(".O"[100 * column + row in craters] for column in range(1, terrain.width + 1))
        for row in range(1, terrain.height + 1)
    ]
