"""Hexes worth offering as a platoon's target, the best first."""

from dataclasses import dataclass
from itertools import product

from engine.foxtrot.aids.forecast import under_fire
from engine.foxtrot.board import enemy_of
from engine.foxtrot.hexes import STEPS, Hex, distance, label, neighbours, shifted
from engine.foxtrot.masks import has, members
from engine.foxtrot.state import Order, View
from engine.foxtrot.targets import objectives, place_name
from engine.text import counted

_COMPASS = ("North", "North-east", "South-east", "South", "South-west", "North-west")
_BEARINGS = (*zip(_COMPASS, STEPS, strict=True), ("East", (1, 0)), ("West", (-1, 0)))
_GOALS = {"enemy cp": "the enemy CP", "own cp": "your CP"}


@dataclass(frozen=True)
class Place:
    spot: Hex
    name: str
    token: str
    about: str


def _goal(view: View, here: Hex) -> tuple[str, list[Hex]]:
    """What the scenario draws a platoon toward."""
    position, side = view.position, view.own
    spots = {name: position.aim_of(Order(target)) for name, target in objectives(position, side).items()}
    sites = [name for name, spot in spots.items() if spot and name not in (*_GOALS, "home")]
    way_out = position.definition.exit_of(side)
    if way_out and not sites:
        return "the edge", list(members(way_out.hexes(position.board)))
    if names := sorted(sites, key=lambda name: distance(here, spots[name] or here)) or list(spots):
        return _GOALS.get(names[0]) or place_name(position, names[0]), [spots[names[0]] or here]
    if enemies := position.enemies_known(side):
        return "the enemy", enemies
    return "the enemy's ground", list(members(position.definition.force(enemy_of(side)).area(position.board)))


def places_from(view: View, here: Hex) -> list[Place]:
    board, rules = view.position.board, view.position.rules
    reach, danger, (goal, goal_hexes) = board.reachable(here), under_fire(view), _goal(view, here)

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
    for (index, (way, (across, down))), steps in product(
        enumerate(_BEARINGS), sorted({rules.tactical, rules.strategic})
    ):
        if (spot := shifted(here, (across * steps, down * steps))) and board.contains(spot):
            spot = board.nearest(spot, reach)
            places.append(Place(spot, f"{way} {steps}, to {label(spot)}", f"d{index}{steps}", about(spot)))
    return sorted(places, key=lambda place: (away(place.spot), distance(here, place.spot)))
