"""Hexes worth offering as a platoon's target."""

from collections.abc import Iterable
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
_SHORT_MOVE = 3  # hexes. In eight directions, that fills one list
_LEAD = 2  # columns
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


class Places:
    """Those for a platoon whose middle is `here`."""

    def __init__(self, view: View, here: Hex) -> None:
        self.here, self.board, self.rules = here, view.position.board, view.position.rules
        self.reach, self.danger = self.board.reachable(here), under_fire(view)
        self.goal, self.goal_hexes = _goal(view, here)

    @property
    def column_ahead(self) -> int:
        """A little toward the goal, so that the columns round it take in a whole turn's march that way."""
        column = self.here // 100
        goal = min(self.goal_hexes, key=lambda spot: distance(self.here, spot), default=self.here) // 100
        return column + max(-_LEAD, min(_LEAD, goal - column))

    def good(self) -> list[Place]:
        """Beside the objective, and a whole turn's move in each direction. The best come first."""
        places = [
            Place(spot, f"Beside {self.goal}, {label(spot)}", f"b{spot}", self._about(spot))
            for spot in (neighbours(self.goal_hexes[0]) if len(self.goal_hexes) == 1 else ())
            if has(self.reach, spot)
        ]
        places += self._moves_of(sorted({self.rules.tactical, self.rules.strategic}))
        return sorted(places, key=lambda place: (self._away(place.spot), distance(self.here, place.spot)))

    def close(self) -> list[Place]:
        """Less than a turn's move. Older messages have a list of these."""
        whole_moves = (self.rules.tactical, self.rules.strategic)
        return self._moves_of([steps for steps in range(1, _SHORT_MOVE + 1) if steps not in whole_moves])

    def _moves_of(self, lengths: Iterable[int]) -> list[Place]:
        places = []
        for (index, (way, (across, down))), steps in product(enumerate(_BEARINGS), lengths):
            if (spot := shifted(self.here, (across * steps, down * steps))) and self.board.contains(spot):
                spot = self.board.nearest(spot, self.reach)
                name = f"{way} {steps}, to {label(spot)}"
                places.append(Place(spot, name, f"d{index}{steps}", self._about(spot)))
        return [place for place in places if place.spot != self.here]

    def _away(self, spot: Hex) -> int:
        return min((distance(spot, each) for each in self.goal_hexes), default=0)

    def _about(self, spot: Hex) -> str:
        away = self._away(spot)
        notes = [f"{counted(away, 'hex', 'hexes')} from {self.goal}" if away else f"on {self.goal}"]
        if has(self.danger, spot):
            notes.append("in enemy range")
        elif any(near in self.board.craters for near in neighbours(spot)):
            notes.append("beside a crater")
        return ", ".join(notes)
