"""Case files: a stated position, orders and dice, played through the real parser and engine."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field, structs

from engine.cases import convert, dice_for, refusals, refusals_told, verdict
from engine.foxtrot.board import SIDES, Board, Side, Terrain
from engine.foxtrot.briefing import review
from engine.foxtrot.case_results import result_of
from engine.foxtrot.deployment import MIN_EXIT, deploy, opening, reinforce
from engine.foxtrot.drafts import orders_in
from engine.foxtrot.events import Events
from engine.foxtrot.fog import account
from engine.foxtrot.fog.lookout import look_afresh
from engine.foxtrot.fog.views import events_seen, position_seen
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.links import groups
from engine.foxtrot.maps import STOCK_MAPS, terrain_named
from engine.foxtrot.options import checked_file
from engine.foxtrot.parser.orders import read_orders
from engine.foxtrot.parser.setup import placements_in, read_setup
from engine.foxtrot.parser.words import hex_named
from engine.foxtrot.plans import next_legs
from engine.foxtrot.report import report
from engine.foxtrot.scenario import files, library
from engine.foxtrot.scenario.values import COMPANY_SIZE, LETTERS, HouseRules, Scenario
from engine.foxtrot.state import Platoon, Position, View
from engine.foxtrot.turn import play_turn
from engine.foxtrot.wording import standing
from engine.protocol import CaseError, Draft, Reading, Ruling
from engine.text import MAX_ORDERS, listed, slug
from engine.toml_files import Faults, Table, dotted

Hexes = list[str | int]
Rolls = list[Annotated[int, Meta(ge=1, le=10)]]
Typed = Annotated[str, Meta(max_length=MAX_ORDERS)]


class _Settings(Struct, forbid_unknown_fields=True):
    turn_limit: Annotated[int, Meta(ge=1)] | None = None
    min_exit: Annotated[int, Meta(ge=1, le=COMPANY_SIZE)] | None = None
    stalemate: Literal["on", "off"] = "off"
    fog: bool | str | None = None
    sight: int | None = None
    range: int | None = None
    tactical: int | None = None
    strategic: int | None = None


class _Turn(Struct, forbid_unknown_fields=True):
    blue: Typed = ""
    red: Typed = ""
    blue_dice: Rolls = []
    red_dice: Rolls = []


class _Setup(Struct, forbid_unknown_fields=True):
    blue: Typed
    red: Typed


class _Case(Struct, forbid_unknown_fields=True):
    blue: dict[str, Any] = {}
    red: dict[str, Any] = {}
    setup: _Setup | None = None
    scenario: str | dict[str, Any] = "slugfest"  # a name, or the tables of a scenario file
    side: Literal["blue", "red", "public"] | None = None  # whose knowledge the result keeps to
    map: str = ""
    craters: Hexes = []
    seed: int | str = 0
    settings: _Settings = field(default_factory=_Settings)
    turn: Annotated[list[_Turn], Meta(max_length=200)] = []


def adjudicate(data: Mapping[str, Any]) -> Ruling:
    case = convert(data, _Case)
    position = _position(case)
    result: dict[str, Any] = {"turns": []}
    told, boards = [], []
    if case.setup:
        drafts, refused = _read(position, case.setup, read_setup, {})
        for side in SIDES:
            if blocker := review(_view(position, side), drafts[side]).blocker:
                first = next((f" {r['line']!r}: {r['reason']}" for r in refused if r["side"] == side), "")
                raise CaseError(f"setup.{side}", blocker + first)
        position, events = deploy(position, {side: placements_in(drafts[side]) for side in SIDES})
        seen, step, refused = _as_told(case, position, events, refused)
        result["setup"] = {"refused": refused, "tanks": result_of(seen, step)["tanks"]}
        told += ["## Set-up", *refusals_told(refused), _account(seen, step)]
    plans: dict[Side, Draft] = {}
    for number, turn in enumerate(case.turn, 1):
        if position.outcome:
            break
        drafts, refused = _read(position, turn, read_orders, plans)
        dice = dice_for({"blue": turn.blue_dice, "red": turn.red_dice}, case.seed, number)
        position, events = play_turn(position, {side: orders_in(drafts[side]) for side in SIDES}, dice)
        plans = {side: next_legs(_view(position, side), drafts[side]) for side in SIDES}
        seen, step, refused = _as_told(case, position, events, refused)
        result["turns"].append(result_of(seen, step) | {"refused": refused})
        boards.append((View(seen, None), step))
        told += [f"## Turn {number}", *refusals_told(refused), _account(seen, step), standing(seen)]
    outcome = position.outcome
    result["winner"] = outcome and (outcome.winner or "draw")
    return Ruling(result, "\n\n".join([*told, verdict(outcome)]), tuple(boards))


def _view(position: Position, side: Side) -> View:
    return View(position_seen(position, side), side)


def _as_told(
    case: _Case, position: Position, events: Events, refused: list[dict[str, str]]
) -> tuple[Position, Events, list[dict[str, str]]]:
    if case.side is None:
        return position, events, refused
    reader = None if case.side == "public" else case.side
    own = [each for each in refused if each["side"] == reader]
    return position_seen(position, reader), events_seen(position, events, reader), own


def _account(position: Position, events: Events) -> str:
    if not events.tallies:
        return report(position, events).text
    known = [account.known(position, position.viewer)] if position.viewer and events.turn else []
    return "\n\n".join([account.report(position, events).text, *known])


def _read(
    position: Position,
    typed: _Setup | _Turn,
    read: Callable[[View, Draft, str], Reading],
    saved: Mapping[Side, Draft],
) -> tuple[dict[Side, Draft], list[dict[str, str]]]:
    readings = {
        side: read(_view(position, side), saved.get(side, ()), getattr(typed, side)) for side in SIDES
    }
    refused = [refusal for side in SIDES for refusal in refusals(side, readings[side])]
    return {side: readings[side].draft for side in SIDES}, refused


def _scenario(case: _Case) -> tuple[str, Scenario | None, Terrain]:
    """Its name, its definition unless it is one of the author's, and its map."""
    terrain = terrain_named(case.map) if case.map else Terrain("Case file", ())
    if terrain is None:
        raise CaseError("map", f"{case.map[:40]!r} is not {', '.join(STOCK_MAPS)} or a name like generated-7")
    if isinstance(case.scenario, dict):
        name, file = "own", checked_file({"title": "Case file", **case.scenario}, Faults(), terrain)
        _refuse(file.faults, "scenario")
    elif (name := slug(case.scenario)) in library.AUTHORS:
        return name, None, terrain
    elif name in library.STOCK:
        file = checked_file(*files.tables_in(library.text_of(name)))
    else:
        raise CaseError(
            "scenario", f"{case.scenario[:40]!r} is not one of {listed(list(library.STOCK), 'or')}"
        )
    return name, file.scenario, file.terrain


def _refuse(faults: Faults, table: str) -> None:
    for _, key, cause in faults.found[:1]:
        raise CaseError(dotted((table, *key)), cause)


def _opening(case: _Case) -> Position:
    (name, custom, terrain), settings = _scenario(case), case.settings
    craters = {_hex(Board(terrain), typed, "craters") for typed in set(case.craters)}
    terrain = structs.replace(terrain, craters=tuple(sorted(craters.union(terrain.craters))))
    if custom and settings.min_exit:
        custom = library.with_min_exit(custom, settings.min_exit)
    position = opening(name, terrain, settings.turn_limit, settings.min_exit or MIN_EXIT, custom)
    changed = {
        key: value for key in HouseRules.__struct_fields__ if (value := getattr(settings, key)) is not None
    }
    if changed:
        faults = Faults()
        rules = files.house_rules(Table(changed, faults), position.rules)
        _refuse(faults, "settings")
        position.custom = structs.replace(position.definition, rules=rules)
    if settings.stalemate == "on":
        position.quiet = 0
    return position


def _position(case: _Case) -> Position:
    position = _opening(case)
    if case.setup:
        if case.blue or case.red:
            raise CaseError("setup", "give either [setup] or the tanks under [blue] and [red], not both")
        return position
    position.turn = 1
    held: set[Hex] = set()
    for side in SIDES:
        _place(position, side, getattr(case, side), held)
    reinforce(position)
    look_afresh(position)
    return position


def _place(position: Position, side: Side, listed_hexes: Mapping[str, Any], held: set[Hex]) -> None:
    platoons = position.companies[side].platoons
    later = [wave.letter for wave in position.definition.force(side).reinforcements]
    if not (listed_hexes or later):
        raise CaseError(side, 'needs at least one platoon, like A = ["0803"]')
    for name, typed_hexes in sorted(listed_hexes.items(), key=lambda item: item[0].upper()):
        key, letter = f"{side}.{name[:20]}", name.strip().upper()
        if letter not in tuple(LETTERS) or letter in platoons:
            raise CaseError(key, "platoons are named A to E, each once")
        if letter in later:
            raise CaseError(key, "is the letter of a reinforcement; they take the last letters")
        if not (isinstance(typed_hexes, list) and 1 <= len(typed_hexes) <= 2 * COMPANY_SIZE):
            raise CaseError(key, f'expected a list of 1 to {2 * COMPANY_SIZE} hexes, like ["0803"]')
        tanks = {}
        for number, typed in enumerate(typed_hexes, 1):
            spot = tanks[number] = _hex(position.board, typed, key)
            if spot in held or not position.board.is_open(spot):
                raise CaseError(
                    key, f"{label(spot)} {'already has a tank' if spot in held else 'is a crater'}"
                )
            held.add(spot)
        # In play only losses can split a platoon, so one that starts split is consolidating.
        platoons[letter] = Platoon(tanks, consolidating=len(groups(tanks)) > 1)


def _hex(board: Board, typed: str | int, key: str) -> Hex:
    written = type(typed) in (str, int) and re.fullmatch(r"\s*\d[\d\W]{2,6}", str(typed))
    spot = hex_named(str(typed)) if written else None
    if spot is None:
        raise CaseError(key, f'{str(typed)[:20]!r} is not a hex; give column then row, like "0804"')
    if not board.contains(spot):
        raise CaseError(
            key, f"{label(spot)} is off the board, which runs from 0101 to {board.width}{board.height}"
        )
    return spot
