"""The ready-made deployments, fitted to any force and any area."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.foxtrot.board import HOME_COLUMNS, Board, Side, enemy_of
from engine.foxtrot.deployment import MIN_EXIT, Placement, form_up, front
from engine.foxtrot.hexes import Hex, Vector
from engine.foxtrot.links import groups, in_link
from engine.foxtrot.masks import has, mask_of, members
from engine.foxtrot.scenario import library
from engine.foxtrot.scenario.values import COMPANY_SIZE, Force, Scenario
from engine.foxtrot.state import Formation, View
from engine.text import listed

Layout = Sequence[tuple[int, int, int, Formation]]  # as `ReadyMade.platoons` has it

_FULL_FRONT = 17  # hexes; on a shorter front the platoons stand closer together


@dataclass(frozen=True)
class ReadyMade:
    about: str  # for the usual 24 tanks
    # Size, column counted from the side's own edge, rows south of the middle, and formation.
    # The last platoon of each stands on the command post, which an evading rush would otherwise take.
    platoons: tuple[tuple[int, int, int, Formation], ...]
    style: str = ""  # for any other force


READY_MADE = {
    "balanced": ReadyMade(
        "three lines of 7 abreast, and 3 guards behind",
        ((7, 6, -7, "line"), (7, 6, 0, "line"), (7, 6, 7, "line"), (3, 3, 0, "box")),
        "side by side",
    ),
    "spearhead": ReadyMade(
        "a line of 12 in the centre, a box of 4 on each wing, and 4 guards",
        ((4, 5, -8, "box"), (12, 6, 0, "line"), (4, 5, 8, "box"), (4, 3, 0, "box")),
        "strongest in the centre",
    ),
    "pincer": ReadyMade(
        "two lines of 5 on each wing, and 4 guards",
        ((5, 6, -7, "line"), (5, 4, -6, "line"), (5, 4, 6, "line"), (5, 6, 7, "line"), (4, 3, 0, "box")),
        "on the wings",
    ),
}


def ready_made(board: Board, side: Side, name: str, scenario: Scenario | None = None) -> dict[str, Placement]:
    """It places the whole force if any deployment can. With no scenario, that is the usual force."""
    scenario = scenario or library.authors("slugfest", board.width, board.height, MIN_EXIT)
    return fitted(board, side, READY_MADE[name].platoons, scenario)


def fitted(board: Board, side: Side, platoons: Layout, scenario: Scenario) -> dict[str, Placement]:
    """The last platoons stand on any objectives in the side's own area."""
    force, heading = scenario.force(side), front(scenario, side)
    placements, room = {}, force.area(board)
    worth_guarding = [*scenario.prizes_of(enemy_of(side)), *(hold.at for hold in scenario.holds)]
    layout = list(zip(force.letters, _scaled(platoons, force), strict=False))
    for letter, (size, column, south, formation) in reversed(layout):
        anchor = _anchor(board, side, force, heading, HOME_COLUMNS - column, south)
        anchor = next((spot for spot in worth_guarding if has(room, spot)), anchor)
        placement = room and form_up(board, side, size, board.nearest(anchor, room), formation, room, heading)
        if not placement:
            return _packed(board, force)
        placements[letter] = placement
        room &= ~mask_of(placement.spots)
    return dict(sorted(placements.items()))


def is_usual(view: View) -> bool:
    """Whether the side has the author's 24 tanks and six columns."""
    board, force = view.position.board, view.position.definition.force(view.own)
    whole = force.tanks == COMPANY_SIZE and not force.reinforcements
    return whole and force.area(board) == board.home(view.own)


def described(view: View, name: str) -> str:
    if is_usual(view):
        return READY_MADE[name].about
    position = view.position
    sizes = [
        str(len(each.spots))
        for each in ready_made(position.board, view.own, name, position.definition).values()
    ]
    return f"platoons of {listed(sizes)}, {READY_MADE[name].style}" if sizes[1:] else "one platoon"


def _scaled(platoons: Layout, force: Force) -> Layout:
    """With as many tanks as the force has, in no more platoons than it may have."""
    kept = list(platoons)
    while len(kept) > min(len(force.letters), force.tanks):
        kept.remove(min(kept[:-1] or kept, key=lambda platoon: (platoon[0], abs(platoon[2]))))
    sizes = [1] * len(kept)
    while sum(sizes) < force.tanks:
        sizes[min(range(len(kept)), key=lambda index: sizes[index] / kept[index][0])] += 1
    return [(size, *platoon[1:]) for size, platoon in zip(sizes, kept, strict=True)]


def _anchor(board: Board, side: Side, force: Force, heading: Vector, back: int, aside: int) -> Hex:
    """A hex so far behind the front of the side's area, and so far from the middle of it."""
    corners = [board.facing_east(side, corner) for corners in force.deploy for corner in corners]
    columns, rows = sorted(spot // 100 for spot in corners), sorted(spot % 100 for spot in corners)
    deep, wide = (columns, rows) if heading[0] else (rows, columns)
    depth = max(deep[-1] - back, deep[0]) if sum(heading) > 0 else min(deep[0] + back, deep[-1])
    along = (wide[0] + wide[-1]) // 2 + int(aside * min(1, (wide[-1] - wide[0] + 1) / _FULL_FRONT))
    return board.facing_east(side, 100 * depth + along if heading[0] else 100 * along + depth)


def _packed(board: Board, force: Force) -> dict[str, Placement]:
    """For an area that is cramped or in pieces: a platoon in each piece, the largest first."""
    placements, left = {}, force.tanks
    pieces = sorted(groups(dict(enumerate(members(force.area(board))))), key=len, reverse=True)
    for letter, piece in zip(force.letters, pieces, strict=False):
        spots = [min(piece.values())]
        for spot in spots:
            spots += sorted(in_link(spot).intersection(piece.values()).difference(spots))
        if left > 0:
            placements[letter] = Placement(tuple(spots[:left]), "box")
        left -= len(spots)
    return placements
