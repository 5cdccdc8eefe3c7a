"""Case files: a stated position, orders and dice, played through the real parser and engine."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from engine.cases import convert, dice_for
from engine.foxtrot.board import SIDES, Board, Side, Terrain
from engine.foxtrot.events import Events
from engine.foxtrot.hexes import Hex, groups, label
from engine.foxtrot.maps import STOCK_MAPS, terrain_named
from engine.foxtrot.parser.orders import orders_in, read_orders
from engine.foxtrot.parser.tokens import Message
from engine.foxtrot.report import report
from engine.foxtrot.scenarios import MIN_EXIT, SCENARIOS, opening
from engine.foxtrot.state import COMPANY_SIZE, LETTERS, Platoon, Position, View
from engine.foxtrot.turn import play_turn
from engine.foxtrot.wording import standing
from engine.protocol import CaseError, Ruling
from engine.text import MAX_ORDERS, listed, quoted, slug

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


class _Case(Struct, forbid_unknown_fields=True):
    blue: dict[str, Hexes]
    red: dict[str, Hexes]
    scenario: str = "slugfest"
    map: str = ""
    craters: Hexes = []
    seed: int | str = 0
    settings: _Settings = field(default_factory=_Settings)
    turn: Annotated[list[_Turn], Meta(max_length=200)] = []


def adjudicate(data: Mapping[str, Any]) -> Ruling:
    case = convert(data, _Case)
    position = _position(case)
    turns, told, boards = [], [], []
    for number, turn in enumerate(case.turn, 1):
        if position.outcome:
            break
        readings = {side: read_orders(View(position, side), (), getattr(turn, side)) for side in SIDES}
        refused = [
            {"side": side, "line": answer.typed, "reason": answer.refused}
            for side in SIDES
            for answer in readings[side].answers
            if answer.refused
        ]
        dice = dice_for({"blue": turn.blue_dice, "red": turn.red_dice}, case.seed, number)
        position, events = play_turn(
            position, {side: orders_in(readings[side].draft) for side in SIDES}, dice
        )
        turns.append(_result(position, events) | {"refused": refused})
        boards.append((View(position, None), events))
        refusals = [f"Refused for {r['side'].title()}: {quoted(r['line'])}. {r['reason']}" for r in refused]
        told += [f"## Turn {number}", *refusals, report(position, events).text, standing(position)]
    outcome = position.outcome
    winner = outcome and (outcome.winner or "draw")
    verdict = "The game goes on."
    if outcome:
        verdict = f"**{outcome.winner.title() + ' wins' if outcome.winner else 'A draw'}.** {outcome.reason}"
    return Ruling({"turns": turns, "winner": winner}, "\n\n".join([*told, verdict]), tuple(boards))


def _position(case: _Case) -> Position:
    if slug(case.scenario) not in SCENARIOS:
        raise CaseError("scenario", f"{case.scenario[:40]!r} is not one of {listed(list(SCENARIOS), 'or')}")
    terrain = terrain_named(case.map) if case.map else Terrain("Case file", ())
    if terrain is None:
        raise CaseError("map", f"{case.map[:40]!r} is not {', '.join(STOCK_MAPS)} or a name like generated-7")
    craters = {_hex(Board(terrain), typed, "craters") for typed in set(case.craters)}
    terrain = Terrain(terrain.name, tuple(sorted(craters.union(terrain.craters))))
    position = opening(slug(case.scenario), terrain, case.settings.turn_limit, case.settings.min_exit)
    position.turn = 1
    held: set[Hex] = set()
    for side in SIDES:
        _place(position, side, getattr(case, side), held)
    return position


def _place(position: Position, side: Side, listed_hexes: Mapping[str, Hexes], held: set[Hex]) -> None:
    platoons = position.companies[side].platoons
    if not listed_hexes:
        raise CaseError(side, 'needs at least one platoon, like A = ["0803"]')
    for name, typed_hexes in sorted(listed_hexes.items(), key=lambda item: item[0].upper()):
        key, letter = f"{side}.{name[:20]}", name.strip().upper()
        if letter not in tuple(LETTERS) or letter in platoons:
            raise CaseError(key, "platoons are named A to E, each once")
        if not 1 <= len(typed_hexes) <= 2 * COMPANY_SIZE:
            raise CaseError(key, f'needs 1 to {2 * COMPANY_SIZE} hexes, like ["0803"]')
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
    tokens = Message(re.sub(r"(?<=\d) (?=\d)", "-", str(typed)[:20])).tokens
    spot = tokens[0].hex if len(tokens) == 1 else None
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
    carrier = position.carrier and {"side": position.carrier.side, "tank": position.carrier.name}
    return {
        "orders": orders,
        "fights": fights,
        "tanks": {side: {tank.name: label(spot) for tank, spot in position.tanks(side)} for side in SIDES},
        "consolidating": {side: platoons(side, "consolidating") for side in SIDES},
        "score": {side: position.companies[side].score for side in SIDES},
        "exited": position.companies["blue"].exited,
        "flag": position.flag and {"hex": label(position.flag), "carrier": carrier},
        "has_flag": {side: platoons(side, "has_flag") for side in SIDES},
    }
