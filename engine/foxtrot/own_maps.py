"""A server's own map, which must suit all of the author's scenarios."""

from engine.foxtrot.board import SIDES, Board, Terrain
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.map_files import Fault, rows_in, shape_of
from engine.foxtrot.masks import has, members
from engine.foxtrot.ready_made import READY_MADE, ready_made
from engine.foxtrot.scenario.values import COMPANY_SIZE
from engine.protocol import SettingError

_MOST_FAULTS = 8
_FORM = (
    "Each row is a line, with `.` for open ground and `O` for a crater. `/map` gives a file to start from."
)


def read(name: str, text: str) -> Terrain:
    """Raises SettingError, with each fault under its line number."""
    if text.startswith("PK\x03\x04"):
        _refuse([(0, "That is a spreadsheet's own format. Save it as CSV, and send that.")])
    terrain, faults = shape_of(name, text)
    _refuse(faults)
    assert terrain
    rows = rows_in(text)
    _refuse([(rows[spot % 100 - 1][0], fault) for spot, fault in _unplayable(Board(terrain))])
    return terrain


def _refuse(faults: list[Fault]) -> None:
    if faults:
        told = [f"Line {line}: {cause}" if line else cause for line, cause in faults[:_MOST_FAULTS]]
        more = [f"And {len(faults) - _MOST_FAULTS} more."] if len(faults) > _MOST_FAULTS else []
        raise SettingError("\n".join(["I can't use that map.", *told, *more, f"-# {_FORM}"]))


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
