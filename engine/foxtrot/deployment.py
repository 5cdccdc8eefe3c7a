"""Rules 2 and 8.3: putting platoons on the board, at set-up and as reinforcements."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec import UNSET

from engine.foxtrot.board import SIDES, Board, Side, Terrain, enemy_of, turned_east
from engine.foxtrot.events import Events, Feat
from engine.foxtrot.fog.lookout import look_afresh
from engine.foxtrot.formations import drill, fit
from engine.foxtrot.hexes import Hex, Vector, crow_flight, distance, point
from engine.foxtrot.links import groups
from engine.foxtrot.masks import Mask, mask_of, members
from engine.foxtrot.scenario import library
from engine.foxtrot.scenario.values import OUTWARD, Force, Scenario
from engine.foxtrot.state import EAST, Company, Formation, March, Order, Platoon, Position, Tank

MIN_EXIT = 4  # for case files, and for games whose stored settings name none


@dataclass(frozen=True)
class Placement:
    spots: tuple[Hex, ...]
    formation: Formation


def opening(
    scenario: str,
    terrain: Terrain,
    turn_limit: int | None = None,
    min_exit: int = MIN_EXIT,
    custom: Scenario | None = None,
) -> Position:
    """The empty board, before set-up. Without `custom`, the scenario is one of the author's."""
    definition = custom or library.authors(scenario, terrain.width, terrain.height, min_exit)
    return Position(
        scenario,
        terrain,
        turn_limit or definition.turn_limit,
        min_exit,
        {side: Company() for side in SIDES},
        flag=definition.flag.at if definition.flag else None,
        custom=custom or UNSET,
    )


def front(scenario: Scenario, side: Side) -> Vector:
    """Which of the four ways a side faces as it sets up, in the terms of `Board.facing_east`."""
    (x0, y0), (x1, y1) = _middle(scenario.force(side)), _middle(scenario.force(enemy_of(side)))
    across, down = x1 - x0, y1 - y0
    if 3 * across**2 >= down**2:
        return turned_east(side, OUTWARD["east" if across > 0 else "west"])
    return OUTWARD["south" if down > 0 else "north"]


def _middle(force: Force) -> tuple[float, float]:
    across, down = zip(*(point(corner) for corners in force.deploy for corner in corners), strict=True)
    return sum(across) / len(across), sum(down) / len(down)


def form_up(
    board: Board, side: Side, size: int, anchor: Hex, formation: Formation, room: Mask, heading: Vector = EAST
) -> Placement | None:
    """A formation facing the enemy on `anchor`, folded to fit `room`. None if it does not fit."""
    ground = mask_of(board.facing_east(side, spot) for spot in members(room))
    spots, _ = fit(
        formation, drill(formation, size, heading), board.facing_east(side, anchor), heading, ground
    )
    if len(spots) < size:
        return None
    if formation != "column":
        spots.sort(key=lambda spot: (-(spot // 100), spot) if formation == "line" else (spot % 100, spot))
    return Placement(tuple(board.facing_east(side, spot) for spot in spots), formation)


def deploy(before: Position, placements: Mapping[Side, Mapping[str, Placement]]) -> tuple[Position, Events]:
    """Rules 2.3 and 2.4: both set-ups go on the board together, and the tanks get their names."""
    position = placed(before, placements)
    position.turn = 1
    arrivals = reinforce(position)
    look_afresh(position)
    return position, Events(turn=0, feats=arrivals)


def placed(before: Position, placements: Mapping[Side, Mapping[str, Placement]]) -> Position:
    position = before.copy()
    for side, platoons in placements.items():
        heading = front(position.definition, side)
        position.companies[side].platoons = {
            letter: Platoon(dict(enumerate(each.spots, 1)), Order(formation=each.formation), March(heading))
            for letter, each in sorted(platoons.items())
        }
    return position


def reinforce(position: Position) -> list[Feat]:
    """Rule 8.3: bring on the platoons that are due as this turn's orders open."""
    arrivals = []
    for side in SIDES:
        company = position.companies[side]
        for wave in position.definition.force(side).reinforcements:
            if wave.turn == position.turn:
                tanks = dict(enumerate(_nearest_free(position, side, wave.at)[: wave.tanks], 1))
                march = March(front(position.definition, side))
                platoon = Platoon(tanks, Order(formation="box"), march, consolidating=len(groups(tanks)) > 1)
                company.platoons = dict(sorted({**company.platoons, wave.letter: platoon}.items()))
                arrivals += [Feat("arrived", Tank(side, wave.letter, n), spot) for n, spot in tanks.items()]
    if arrivals:
        look_afresh(position)
    return arrivals


def _nearest_free(position: Position, side: Side, spot: Hex) -> list[Hex]:
    board = position.board
    free = board.open & ~mask_of(at for each in SIDES for at in position.spots(each))
    return sorted(
        members(free), key=lambda at: (distance(spot, at), crow_flight(spot, at), board.facing_east(side, at))
    )
