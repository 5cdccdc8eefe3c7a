"""Reading a scenario file. docs/scenarios.md gives its keys."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, cast, get_args

from engine import toml_files
from engine.foxtrot.board import SIDES, Board, Side, Terrain
from engine.foxtrot.hexes import NOWHERE, Hex, label
from engine.foxtrot.map_files import shape_of
from engine.foxtrot.maps import DEFAULT_MAP, STOCK_MAPS, terrain_named
from engine.foxtrot.scenario.values import (
    COMPANY_SIZE,
    LETTERS,
    MOST_TANKS,
    Capture,
    Carry,
    Edge,
    Exit,
    Force,
    Hold,
    HouseRules,
    Objective,
    Rectangle,
    Reinforcement,
    Scenario,
)
from engine.text import closest, listed, quoted, slug
from engine.toml_files import Faults, Table

MOST_TURNS, MOST_SIGHT, MOST_RANGE = 200, 30, 12
_MOST_OBJECTIVES, _MOST_RECTANGLES = 8, 12
_LISTS = ("objective", "reinforcements")
_HEX = r"\d{3,4}"
_RECTANGLE = re.compile(rf"({_HEX})(?:\s*(?:[-–—−:]|\.\.|to)\s*({_HEX}))?")
# TOML puts a key in whichever table is above it, which is easy to get wrong.
_BELONGS = {
    **dict.fromkeys(
        ("game", "title", "about", "map", "ground", "turn_limit", "at_limit", "points_to_win"),
        "at the top of the file, above every `[table]`",
    ),
    **dict.fromkeys(HouseRules.__struct_fields__, "under `[rules]`"),
    **dict.fromkeys(("deploy", "briefing", "post", "tanks"), "under `[blue]` or `[red]`"),
}


@dataclass
class ScenarioFile:
    """What a file says, as far as it could be read."""

    scenario: Scenario
    terrain: Terrain
    own_ground: bool  # the file draws its map
    any_map: bool  # it names no map and no hex, so it can be played on any
    briefings: dict[Side, str]
    objective_keys: list[toml_files.Key]
    objectives_unread: bool
    faults: Faults


def tables_in(text: str) -> tuple[dict[str, Any], Faults]:
    return toml_files.load(text, _LISTS)


def read(tables: Mapping[str, Any], faults: Faults, terrain: Terrain | None = None) -> ScenarioFile:
    """`terrain` is for a file that names no map."""
    top = Table(tables, faults)
    top.choice("game", ("foxtrot", "exercise-foxtrot"))
    title = top.text("title", 40, "Relief of the Depot").replace("\n", " ")
    about = top.text("about", 300).replace("\n", " ")
    named = _terrain(top, title)
    chosen = named or terrain or terrain_named(DEFAULT_MAP)
    assert chosen
    reader = _Reader(Board(chosen))
    forces, briefings = {}, {}
    for side in SIDES:
        forces[side], briefings[side] = reader.force(top.table(side), side)
    entries = [(table.key, reader.objective(table)) for table in top.tables("objective", _MOST_OBJECTIVES)]
    scenario = Scenario(
        title,
        about,
        forces["blue"],
        forces["red"],
        tuple(objective for _, objective in entries if objective),
        top.number("turn_limit", 1, MOST_TURNS, 12),
        cast(Any, top.choice("at_limit", ("score", *SIDES)) or "score"),
        top.number("points_to_win", 1, 999, 8),
        house_rules(top.table("rules")),
    )
    top.refuse_the_rest(_BELONGS)
    keys = [key for key, objective in entries if objective]
    any_map = not (named or reader.names_a_hex)
    return ScenarioFile(
        scenario, chosen, "ground" in top.values, any_map, briefings, keys, faults.under("objective"), faults
    )


def _terrain(top: Table, title: str) -> Terrain | None:
    name, ground = top.get("map"), top.get("ground")
    if ground is not None:
        if name is not None:
            top.fault("map", "is given as well as `ground`. Take one out.")
        in_a_list = isinstance(ground, list)
        terrain, faults = shape_of(title, "\n".join(map(str, ground)) if in_a_list else str(ground))
        first_line = top.faults.lines.get(("ground",), 0)
        for line, cause in faults:
            top.faults.found.append((first_line and first_line + line, ("ground",), cause))
        return terrain
    if name is None:
        return None
    if not (terrain := terrain_named(str(name))):
        guess = closest(slug(str(name)), STOCK_MAPS)
        known = listed([*(f"`{each}`" for each in STOCK_MAPS), "a number"], "or")
        hint = (
            f"Did you mean `{guess}`?" if guess else f"It can be {known}. `ground` draws a map of your own."
        )
        top.fault("map", f"can't be {quoted(str(name), 30)}. {hint}")
    return terrain


def house_rules(table: Table, usual: HouseRules = HouseRules()) -> HouseRules:  # noqa: B008 - it is frozen
    fog = table.switch("fog") or (usual.fog and "fog" not in table.values)
    reach = table.number("range", 1, MOST_RANGE, 4) or usual.range
    sight = table.number("sight", reach, MOST_SIGHT, max(reach, 8)) or max(usual.sight, reach)
    tactical = table.number("tactical", 1, 8, 4) or usual.tactical
    strategic = table.number("strategic", 1, 8, 8) or usual.strategic
    table.refuse_the_rest(_BELONGS)
    return HouseRules(fog, sight, reach, tactical, strategic)


class _Reader:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.landmarks = {"centre": board.centre, "center": board.centre}
        self.names_a_hex = False

    def force(self, table: Table, side: Side) -> tuple[Force, str]:
        """And its briefing."""
        tanks = table.number("tanks", 0, MOST_TANKS, COMPANY_SIZE)
        post = self._post(table, side)
        waves = table.tables("reinforcements", len(LETTERS) - 1)
        reinforcements = tuple(map(self._reinforcement, waves, LETTERS[len(LETTERS) - len(waves) :]))
        force = Force(COMPANY_SIZE if tanks is None else tanks, self._area(table, side), post, reinforcements)
        briefing = table.text("briefing", 1000)
        table.refuse_the_rest(_BELONGS)
        return force, briefing

    def _reinforcement(self, table: Table, letter: str) -> Reinforcement:
        turn = table.number("turn", 1, MOST_TURNS, 4, needed=True)
        tanks = table.number("tanks", 1, MOST_TANKS, 8, needed=True)
        wave = Reinforcement(letter, turn or 1, tanks or 1, self._hex(table, "at"))
        table.refuse_the_rest(_BELONGS)
        return wave

    def _post(self, table: Table, side: Side) -> Hex:
        if re.search(r"\d", str(table.values.get("post"))):
            post = self._hex(table, "post")
        else:
            post = self.board.command_post(side) if table.switch("post") else NOWHERE
        if post:
            self.landmarks[f"{side}-post"] = post
        return post

    def _area(self, table: Table, side: Side) -> tuple[Rectangle, ...]:
        first, last = self.board.home_columns(side)
        usual = ((100 * first + 1, 100 * last + self.board.height),)
        if (written := table.get("deploy")) is None:
            return usual
        entries = written if isinstance(written, list) else str(written).split(",")
        found = [_RECTANGLE.fullmatch(str(entry).strip()) for entry in entries]
        if not (all(found) and 1 <= len(found) <= _MOST_RECTANGLES):
            example = '`deploy = ["0101-0621"]`'
            table.fault(
                "deploy", f"must be 1 to {_MOST_RECTANGLES} rectangles by their corners, like {example}."
            )
            return usual
        rectangles = []
        for corners in filter(None, found):
            spots = [self._on_board(table, "deploy", int(each or corners[1])) for each in corners.groups()]
            columns, rows = [spot // 100 for spot in spots], [spot % 100 for spot in spots]
            rectangles.append((100 * min(columns) + min(rows), 100 * max(columns) + max(rows)))
        return tuple(rectangles)

    def _hex(self, table: Table, name: str, needed: bool = True) -> Hex:
        written = table.get(name, '"2211"' if needed else "")
        if written is None:
            return NOWHERE
        words = slug(str(written)).replace("-s-", "-").replace("command-post", "post").removeprefix("the-")
        if re.fullmatch(_HEX, words):
            return self._on_board(table, name, int(words))
        if words in ("blue-post", "red-post") and words not in self.landmarks:
            side = words.removesuffix("-post")
            table.fault(name, f"{side.title()} has no command post. Add `post = true` under `[{side}]`.")
        elif words not in self.landmarks:
            table.fault(
                name,
                f'{quoted(str(written), 30)} is not a hex. Give column then row, like `{name} = "2211"`.',
            )
        return self.landmarks.get(words, NOWHERE)

    def _on_board(self, table: Table, name: str, spot: Hex) -> Hex:
        """A hex that is off the board is a fault, and gives the nearest that is on it."""
        self.names_a_hex = True
        board = self.board
        nearest = 100 * min(max(spot // 100, 1), board.width) + min(max(spot % 100, 1), board.height)
        if nearest != spot and not (table.faults.under("map") or table.faults.under("ground")):
            size = f"which runs from 0101 to {board.width}{board.height}"
            table.fault(
                name, f"{label(spot)} is off the board, {size}. The nearest hex is `{label(nearest)}`."
            )
        return nearest

    def objective(self, table: Table) -> Objective | None:
        """None if it has a fault."""
        kind = table.choice("kind", ("hold", "capture", "carry", "exit"), needed=True)
        if kind is None:
            for name in ("side", "name", "at", "points", "to", "by", "edge", "count", "every_survivor"):
                table.get(name)
            table.refuse_the_rest(_BELONGS)
            return None
        side = table.choice("side", (*SIDES, "both"), needed=kind == "exit")
        sides = tuple(each for each in SIDES if side in (each, "both", None))
        objective = self._exit(table, sides) if kind == "exit" else self._site(table, kind, sides)
        table.refuse_the_rest(_BELONGS)
        return None if table.faults.under(*table.key) else objective

    def _exit(self, table: Table, sides: tuple[Side, ...]) -> Exit:
        table.get("name")  # it is always `exit`
        edge = cast(Edge, table.choice("edge", get_args(Edge), needed=True))
        count = table.number("count", 1, MOST_TANKS, 9, needed=True)
        return Exit(sides, edge, count or 1, table.switch("every_survivor"))

    def _site(self, table: Table, kind: str, sides: tuple[Side, ...]) -> Objective:
        spot = self._hex(table, "at")
        on_a_post = spot in (self.landmarks.get("blue-post"), self.landmarks.get("red-post"))
        unnamed = kind == "carry" or (kind == "capture" and on_a_post)
        name = re.sub(r"(?i)^the ", "", " ".join(table.text("name", 24, "" if unnamed else "depot").split()))
        if kind == "hold":
            return Hold(sides, name, spot, table.number("points", 1, 99, 1) or 1)
        if kind == "capture":
            return Capture(sides, name, spot)
        home = self._hex(table, "to", needed=False)
        if table.choice("by", ("tank", "platoon")) == "platoon":
            return Carry(sides, name or ("" if on_a_post else "flag"), spot, home, "platoon")
        return Carry(sides, name or "flag", spot, home)
