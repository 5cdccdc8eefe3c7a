"""Rule 2: organising a company and placing it, by hand or ready-made."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.foxtrot.board import Board, Side
from engine.foxtrot.events import Events
from engine.foxtrot.formations import drill, fit
from engine.foxtrot.hexes import Hex
from engine.foxtrot.masks import Mask, mask_of, members
from engine.foxtrot.state import EAST, LETTERS, Formation, Order, Platoon, Position


@dataclass(frozen=True)
class Placement:
    spots: tuple[Hex, ...]
    formation: Formation


@dataclass(frozen=True)
class ReadyMade:
    about: str
    # Size, column counted from the side's own edge, rows south of the middle, and formation.
    # The last platoon of each stands on the command post, which an evading rush would otherwise take.
    platoons: tuple[tuple[int, int, int, Formation], ...]


READY_MADE = {
    "balanced": ReadyMade(
        "three lines of 7 abreast, and 3 guards behind",
        ((7, 6, -7, "line"), (7, 6, 0, "line"), (7, 6, 7, "line"), (3, 3, 0, "box")),
    ),
    "spearhead": ReadyMade(
        "a line of 12 in the centre, a box of 4 on each wing, and 4 guards",
        ((4, 5, -8, "box"), (12, 6, 0, "line"), (4, 5, 8, "box"), (4, 3, 0, "box")),
    ),
    "pincer": ReadyMade(
        "two lines of 5 on each wing, and 4 guards",
        ((5, 6, -7, "line"), (5, 4, -6, "line"), (5, 4, 6, "line"), (5, 6, 7, "line"), (4, 3, 0, "box")),
    ),
}


def form_up(
    board: Board, side: Side, size: int, anchor: Hex, formation: Formation, room: Mask
) -> Placement | None:
    """A formation facing the enemy on `anchor`, folded to fit `room`. None if it does not fit."""
    ground = mask_of(board.facing_east(side, spot) for spot in members(room))
    spots, _ = fit(formation, drill(formation, size, EAST), board.facing_east(side, anchor), EAST, ground)
    if len(spots) < size:
        return None
    if formation != "column":
        spots.sort(key=lambda spot: (-(spot // 100), spot) if formation == "line" else (spot % 100, spot))
    return Placement(tuple(board.facing_east(side, spot) for spot in spots), formation)


def ready_made(board: Board, side: Side, name: str) -> dict[str, Placement]:
    placements, room = {}, board.home(side)
    for letter, (size, column, south, formation) in reversed(
        list(zip(LETTERS, READY_MADE[name].platoons, strict=False))
    ):
        anchor = board.nearest(board.facing_east(side, 100 * column + board.centre % 100 + south), room)
        if placement := form_up(board, side, size, anchor, formation, room):
            placements[letter] = placement
            room &= ~mask_of(placement.spots)
    return dict(sorted(placements.items()))


def deploy(before: Position, placements: Mapping[Side, Mapping[str, Placement]]) -> tuple[Position, Events]:
    """Rules 2.3 and 2.4: both set-ups go on the board together, and the tanks get their names."""
    position = before.copy()
    for side, platoons in placements.items():
        position.companies[side].platoons = {
            letter: Platoon(dict(enumerate(placement.spots, 1)), Order(formation=placement.formation))
            for letter, placement in sorted(platoons.items())
        }
    position.turn = 1
    return position, Events(turn=0)
