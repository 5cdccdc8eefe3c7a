"""Changing a scenario a hex at a time, and writing the result as a file."""

from collections.abc import Sequence
from typing import Any

import msgspec
import tomli_w
from msgspec import structs

from engine.foxtrot import map_files
from engine.foxtrot.board import SIDES, Side, Terrain
from engine.foxtrot.deployment import opening
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.options import checked_file
from engine.foxtrot.scenario import files
from engine.foxtrot.scenario.downloads import HEADING
from engine.foxtrot.scenario.values import Capture, Exit, Force, Hold, Objective, Rectangle, Scenario
from engine.foxtrot.state import Position, View
from engine.pointing import Painting, Stroke
from engine.protocol import Choice, SettingError
from engine.toml_files import Key

BRUSHES = (
    Choice("Crater", "crater"),
    *(Choice(f"{side.title()}'s area, by two corners", f"area {side}") for side in SIDES),
    Choice("Objective to hold", "hold"),
    *(Choice(f"Objective for {side.title()} to capture", f"capture {side}") for side in SIDES),
    Choice("Erase", "erase"),
)
_NAMES = ("depot", "well", "tower", "mill", "bridge", "farm", "quarry", "mast")
_LIMIT_FOR_POINTS = 12


class _Canvas:
    def __init__(self, position: Position) -> None:
        self.board, self.scenario = position.board, position.definition
        self.craters = set(position.terrain.craters)
        self.objectives = list(self.scenario.objectives)
        self.areas = {side: list(self.scenario.force(side).deploy) for side in SIDES}
        self.repainted: set[Side] = set()
        self.corners: dict[Side, Hex] = {}

    def stroke(self, brush: str, place: str) -> None:
        if not (place.isascii() and place.isdigit() and self.board.contains(int(place))):
            raise SettingError("That is not a hex of this map. Touch one, like `0804`.")
        spot, side = int(place), next((each for each in SIDES if brush.endswith(each)), None)
        if brush == "crater":
            self.craters ^= {spot}
        elif brush == "erase":
            self._erase(spot)
        elif side and brush.startswith("area"):
            self._corner(side, spot)
        else:
            self._objective(side, spot)

    def _corner(self, side: Side, spot: Hex) -> None:
        """The first area that is painted for a side replaces those that it had."""
        if side not in self.corners:
            self.corners[side] = spot
            return
        columns, rows = zip(divmod(self.corners.pop(side), 100), divmod(spot, 100), strict=True)
        kept = self.areas[side] if side in self.repainted else []
        self.areas[side] = [*kept, (100 * min(columns) + min(rows), 100 * max(columns) + max(rows))]
        self.repainted.add(side)

    def _objective(self, side: Side | None, spot: Hex) -> None:
        self.objectives = [each for each in self.objectives if not _is_on(each, spot)]
        used = {each.name.lower() for each in self.objectives if not isinstance(each, Exit)}
        name = next((each for each in _NAMES if each not in used), None)
        if name is None:
            raise SettingError(f"A scenario can have {len(_NAMES)} objectives. Erase one first.")
        self.objectives.append(Capture((side,), name, spot) if side else Hold(SIDES, name, spot))
        self.craters.discard(spot)

    def _erase(self, spot: Hex) -> None:
        if any(_is_on(each, spot) for each in self.objectives):
            self.objectives = [each for each in self.objectives if not _is_on(each, spot)]
        elif spot in self.craters:
            self.craters.remove(spot)
        else:  # a side keeps its last area until another is painted
            for side, areas in self.areas.items():
                self.areas[side] = [each for each in areas if not _within(each, spot)] or areas


def _is_on(objective: Objective, spot: Hex) -> bool:
    return not isinstance(objective, Exit) and objective.at == spot


def _within(area: Rectangle, spot: Hex) -> bool:
    first, last = area
    return first // 100 <= spot // 100 <= last // 100 and first % 100 <= spot % 100 <= last % 100


def painted(position: Position, title: str, strokes: Sequence[Stroke]) -> Painting:
    canvas = _Canvas(position)
    for brush, place in strokes:
        canvas.stroke(brush, place)
    terrain = structs.replace(position.terrain, name=title, craters=tuple(sorted(canvas.craters)))
    blue, red = (
        structs.replace(canvas.scenario.force(side), deploy=tuple(canvas.areas[side])) for side in SIDES
    )
    scenario = structs.replace(
        canvas.scenario, title=title, blue=blue, red=red, objectives=tuple(canvas.objectives)
    )
    if not scenario.holds:
        scenario = structs.replace(scenario, points_to_win=None)
    elif not (scenario.turn_limit or scenario.points_to_win):  # or the points would never be counted
        scenario = structs.replace(scenario, turn_limit=_LIMIT_FOR_POINTS)
    text = file_of(scenario, terrain)
    found = checked_file(*files.tables_in(text)).faults.found
    faults = "\n".join(_without_the_file(key, cause) for _, key, cause in found)
    view = View(opening("painted", terrain, custom=scenario), None)
    return Painting(view, text, faults, tuple(map(label, canvas.corners.values())))


def _without_the_file(key: Key, cause: str) -> str:
    """A painter has not seen the file, so its lines and keys would mean nothing."""
    subject = "The map"
    if key and key[0] in SIDES:
        subject = f"{str(key[0]).title()}'s area"
    elif key and key[0] == "objective":
        subject = "An objective"
    return f"{subject}: {cause}"


def file_of(scenario: Scenario, terrain: Terrain) -> str:
    """`about` is left out, to be written afresh from the objectives."""
    tables: dict[str, Any] = {
        "game": "foxtrot",
        "title": scenario.title,
        "turn_limit": scenario.turn_limit,
        "at_limit": scenario.at_limit if scenario.turn_limit else None,
        "points_to_win": scenario.points_to_win,
        "ground": "\n".join(map_files.written(terrain)) + "\n",
        "rules": structs.asdict(scenario.rules),
        "blue": _force(scenario.blue),
        "red": _force(scenario.red),
        "objective": [_objective(each) for each in scenario.objectives],
    }
    return HEADING + tomli_w.dumps(
        {key: value for key, value in tables.items() if value}, multiline_strings=True
    )


def _force(force: Force) -> dict[str, Any]:
    table: dict[str, Any] = {
        "tanks": force.tanks,
        "deploy": [f"{label(a)}-{label(b)}" for a, b in force.deploy],
    }
    if force.post:
        table["post"] = label(force.post)
    if force.reinforcements:
        table["reinforcements"] = [
            {"turn": each.turn, "tanks": each.tanks, "at": label(each.at)} for each in force.reinforcements
        ]
    return table


def _objective(objective: Objective) -> dict[str, Any]:
    table = {key: value for key, value in msgspec.to_builtins(objective).items() if value and key != "sides"}
    table |= {key: label(table[key]) for key in ("at", "to") if key in table}
    return table | {"side": "both" if objective.sides[1:] else objective.sides[0]}
