"""Case files: a stated position, orders and dice, played through the real parser and engine."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from engine.cases import convert, dice_for, refusals, refusals_told, verdict
from engine.foxtrot.board import SIDES, Board, Side, Terrain
from engine.foxtrot.briefing import review
from engine.foxtrot.deployment import deploy
from engine.foxtrot.drafts import orders_in
from engine.foxtrot.events import Events
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.links import groups
from engine.foxtrot.maps import STOCK_MAPS, terrain_named
from engine.foxtrot.parser.orders import read_orders
from engine.foxtrot.parser.setup import placements_in, read_setup
from engine.foxtrot.parser.words import hex_named
from engine.foxtrot.plans import next_legs
from engine.foxtrot.report import report
from engine.foxtrot.scenarios import MIN_EXIT, SCENARIOS, opening
from engine.foxtrot.state import COMPANY_SIZE, LETTERS, Platoon, Position, View
from engine.foxtrot.turn import play_turn
from engine.foxtrot.wording import standing
from engine.protocol import CaseError, Draft, Reading, Ruling
from engine.text import MAX_ORDERS, listed, slug

Hexes = list[str | int]
Rolls = list[Annotated[int, Meta(ge=1, le=10)]]
Typed = Annotated[str, Meta(max_length=MAX_ORDERS)]


class _Settings(Struct, forbid_unknown_fields=True):
    turn_limit: Annotated[int, Meta(ge=1)] | None = None
    min_exit: Annotated[int, Meta(ge=1, le=COMPANY_SIZE)] = MIN_EXIT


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
    scenario: str = "slugfest"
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
            if blocker := review(View(position, side), drafts[side]).blocker:
                first = next((f" {r['line']!r}: {r['reason']}" for r in refused if r["side"] == side), "")
                raise CaseError(f"setup.{side}", blocker + first)
        position, events = deploy(position, {side: placements_in(drafts[side]) for side in SIDES})
        result["setup"] = {"refused": refused, "tanks": _result(position, events)["tanks"]}
        told += ["## Set-up", *refusals_told(refused), report(position, events).text]
    plans: dict[Side, Draft] = {}
    for number, turn in enumerate(case.turn, 1):
        if position.outcome:
            break
        drafts, refused = _read(position, turn, read_orders, plans)
        dice = dice_for({"blue": turn.blue_dice, "red": turn.red_dice}, case.seed, number)
        position, events = play_turn(position, {side: orders_in(drafts[side]) for side in SIDES}, dice)
        plans = {side: next_legs(View(position, side), drafts[side]) for side in SIDES}
        result["turns"].append(_result(position, events) | {"refused": refused})
        boards.append((View(position, None), events))
        told += [
            f"## Turn {number}",
            *refusals_told(refused),
            report(position, events).text,
            standing(position),
        ]
    outcome = position.outcome
    result["winner"] = outcome and (outcome.winner or "draw")
    return Ruling(result, "\n\n".join([*told, verdict(outcome)]), tuple(boards))


def _read(
    position: Position,
    typed: _Setup | _Turn,
    read: Callable[[View, Draft, str], Reading],
    saved: Mapping[Side, Draft],
) -> tuple[dict[Side, Draft], list[dict[str, str]]]:
    readings = {side: read(View(position, side), saved.get(side, ()), getattr(typed, side)) for side in SIDES}
    refused = [refusal for side in SIDES for refusal in refusals(side, readings[side])]
    return {side: readings[side].draft for side in SIDES}, refused


def _position(case: _Case) -> Position:
    if slug(case.scenario) not in SCENARIOS:
        raise CaseError("scenario", f"{case.scenario[:40]!r} is not one of {listed(list(SCENARIOS), 'or')}")
    terrain = terrain_named(case.map) if case.map else Terrain("Case file", ())
    if terrain is None:
        raise CaseError("map", f"{case.map[:40]!r} is not {', '.join(STOCK_MAPS)} or a name like generated-7")
    craters = {_hex(Board(terrain), typed, "craters") for typed in set(case.craters)}
    terrain = Terrain(terrain.name, tuple(sorted(craters.union(terrain.craters))))
    position = opening(slug(case.scenario), terrain, case.settings.turn_limit, case.settings.min_exit)
    if case.setup:
        if case.blue or case.red:
            raise CaseError("setup", "give either [setup] or the tanks under [blue] and [red], not both")
        return position
    position.turn = 1
    held: set[Hex] = set()
    for side in SIDES:
        _place(position, side, getattr(case, side), held)
    return position


def _place(position: Position, side: Side, listed_hexes: Mapping[str, Any], held: set[Hex]) -> None:
    platoons = position.companies[side].platoons
    if not listed_hexes:
        raise CaseError(side, 'needs at least one platoon, like A = ["0803"]')
    for name, typed_hexes in sorted(listed_hexes.items(), key=lambda item: item[0].upper()):
        key, letter = f"{side}.{name[:20]}", name.strip().upper()
        if letter not in tuple(LETTERS) or letter in platoons:
            raise CaseError(key, "platoons are named A to E, each once")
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


def _result(position: Position, events: Events) -> dict[str, Any]:
    def platoons(side: Side, flag: str) -> list[str]:
        return [letter for letter, p in position.companies[side].platoons.items() if getattr(p, flag)]

    orders: dict[str, dict[str, Any]] = {side: {} for side in SIDES}
    for conduct in events.conduct:
        order = conduct.order
        orders[conduct.side][conduct.letter] = {
            "target": label(order.target) if isinstance(order.target, int) else order.target,
            "speed": order.speed,
            "formation": order.formation,
            "combat": order.combat,
        }
    fights = [
        {
            "impulse": fight.impulse,
            "rolls": [
                {"side": roll.tank.side, "tank": roll.tank.name, "die": roll.die, "modifier": roll.modifier}
                for roll in fight.rolls
            ],
            "destroyed": fight.destroyed and {"side": fight.destroyed.side, "tank": fight.destroyed.name},
        }
        for fight in events.fights
    ]
    moves: dict[str, dict[str, dict[str, str]]] = {side: {} for side in SIDES}
    for impulse, moved in enumerate(events.moves, 1):
        for tank, spot in moved:
            moves[tank.side].setdefault(tank.name, {})[str(impulse)] = label(spot)
    carrier = position.carrier and {"side": position.carrier.side, "tank": position.carrier.name}
    return {
        "orders": orders,
        "fights": fights,
        "tanks": {side: {tank.name: label(spot) for tank, spot in position.tanks(side)} for side in SIDES},
        "consolidating": {side: platoons(side, "consolidating") for side in SIDES},
        "score": {side: position.companies[side].score for side in SIDES},
        "hexes": {
            side: {
                k: sorted(map(label, p.tanks.values())) for k, p in position.companies[side].platoons.items()
            }
            for side in SIDES
        },
        "moves": moves,
        "exited": position.companies["blue"].exited,
        "flag": position.flag and {"hex": label(position.flag), "carrier": carrier},
        "has_flag": {side: platoons(side, "has_flag") for side in SIDES},
    }
