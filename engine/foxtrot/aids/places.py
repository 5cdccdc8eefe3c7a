"""Hexes worth offering as a platoon's target, the best first."""

from dataclasses import dataclass
from itertools import product

from engine.foxtrot.aids.forecast import under_fire
from engine.foxtrot.board import enemy_of
from engine.foxtrot.hexes import STEPS, Hex, distance, label, neighbours, shifted
from engine.foxtrot.masks import has
from engine.foxtrot.scenarios import objectives
from engine.foxtrot.state import HEXES_A_TURN, View
from engine.text import counted

_COMPASS = ("North", "North-east", "South-east", "South", "South-west", "North-west")
_BEARINGS = (*zip(_COMPASS, STEPS, strict=True), ("East", (1, 0)), ("West", (-1, 0)))
_GOALS = {"hill": "the Hill", "flag": "the flag", "enemy cp": "the enemy CP", "own cp": "your CP"}


@dataclass(frozen=True)
class Place:
    spot: Hex
    name: str
    token: str
    about: str


def _goal(view: View) -> tuple[str, list[Hex]]:
    """What the scenario draws this side toward."""
    position = view.position
    for name, target in objectives(position, view.own).items():
        spot = position.flag if target == "flag" else target
        if isinstance(spot, int):
            return _GOALS[name], [spot]
    if "exit" in objectives(position, view.own):
        return "the edge", [100 * position.board.width + row for row in range(1, position.board.height + 1)]
    return "the enemy", [spot for _, spot in position.tanks(enemy_of(view.own))]


def places_from(view: View, here: Hex) -> list[Place]:
    board = view.position.board
    reach, danger, (goal, goal_hexes) = board.reachable(here), under_fire(view), _goal(view)

    def away(spot: Hex) -> int:
        return min((distance(spot, each) for each in goal_hexes), default=0)

    def about(spot: Hex) -> str:
        notes = [f"{counted(away(spot), 'hex', 'hexes')} from {goal}" if away(spot) else f"on {goal}"]
        if has(danger, spot):
            notes.append("in enemy range")
        elif any(near in board.craters for near in neighbours(spot)):
            notes.append("beside a crater")
        return ", ".join(notes)

    places = []
    for spot in neighbours(goal_hexes[0]) if len(goal_hexes) == 1 else ():
        if has(reach, spot):
            places.append(Place(spot, f"Beside {goal}, {label(spot)}", f"b{spot}", about(spot)))
    for (index, (way, (across, down))), steps in product(enumerate(_BEARINGS), HEXES_A_TURN.values()):
        if (spot := shifted(here, (across * steps, down * steps))) and board.contains(spot):
            spot = board.nearest(spot, reach)
            places.append(Place(spot, f"{way} {steps}, to {label(spot)}", f"d{index}{steps}", about(spot)))
    return sorted(places, key=lambda place: (away(place.spot), distance(here, place.spot)))
