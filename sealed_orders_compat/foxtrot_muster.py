"""How the first release's veteran deploys for each scenario."""

from engine.dice import Dice, pick
from engine.foxtrot.board import enemy_of
from engine.foxtrot.deployment import form_up
from engine.foxtrot.hexes import label
from engine.foxtrot.masks import mask_of
from engine.foxtrot.ready_made import READY_MADE, is_usual
from engine.foxtrot.scenario.values import LETTERS
from engine.foxtrot.state import View

# Each platoon's size, its column from the side's own edge, and its rows south of the middle.
Layout = tuple[tuple[int, int, int], ...]
_MASSED: tuple[Layout, ...] = (
    ((8, 6, 0), (8, 5, 0), (4, 6, -6), (4, 6, 6)),
    ((6, 6, -3), (6, 6, 3), (6, 5, -3), (6, 5, 3)),
)
_GUARDED: tuple[Layout, ...] = (
    ((3, 3, 0), (7, 6, 0), (7, 6, -7), (7, 6, 7)),
    ((3, 3, 0), (6, 6, -3), (6, 6, 3), (5, 5, -3), (4, 5, 3)),
)
_WIDE: tuple[Layout, ...] = (
    ((5, 6, -8), (5, 6, -3), (5, 6, 3), (5, 6, 8), (4, 5, 0)),
    ((6, 6, -7), (6, 5, -7), (6, 6, 7), (6, 5, 7)),
)
_SCREEN: Layout = ((6, 5, 0), (5, 4, -4), (5, 4, 4), (4, 3, -7), (4, 3, 7))


def deployment(view: View, dice: Dice) -> str:
    position, side, board = view.position, view.own, view.position.board
    scenario, enemy = position.definition, enemy_of(side)
    if not is_usual(view):
        return pick(list(READY_MADE), dice, "whim") if view.force.tanks else ""
    guarded = bool(scenario.prizes_of(enemy))
    layout = pick(_GUARDED if guarded else _MASSED, dice, "whim")
    if scenario.exit_of(side):
        layout = pick(_WIDE, dice, "whim")
    elif scenario.exit_of(enemy):
        layout = _SCREEN
    shift = dice.roll(3, "whim") - 2
    room, lines = board.home(side), []
    for letter, (size, column, south) in zip(LETTERS, layout, strict=False):
        on_post = guarded and letter == "A"
        row = min(max(board.centre % 100 + south + (0 if on_post else shift), 1), board.height)
        anchor = board.nearest(board.facing_east(side, 100 * column + row), room)
        placement = form_up(board, side, size, anchor, "box" if on_post else "line", room)
        if placement is None:
            return "balanced"
        room &= ~mask_of(placement.spots)
        lines.append(f"{letter}: {' '.join(map(label, placement.spots))}")
    return "\n".join(lines)
