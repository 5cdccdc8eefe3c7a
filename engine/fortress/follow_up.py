"""Rule 4.2: the second moves that a player finds ready once the battles are fought."""

from dataclasses import replace

from engine.fortress.components import IRREGULAR, SPACES, UNITS, Code, Kind
from engine.fortress.ending import finish_turn
from engine.fortress.geography import distances
from engine.fortress.orders import Move
from engine.fortress.plan.moves import air_first
from engine.fortress.plan.plan import Illegal, Plan
from engine.fortress.plan.reach import way_to
from engine.fortress.state import Unit, View
from engine.fortress.supply import supplied_spaces
from engine.fortress.wording import canonical, forces_of
from engine.protocol import Draft


def follow_up(view: View, earlier: Plan, enter_all: bool = False) -> Draft:
    """The moves ordered earlier that still work, then withdrawals, then advances into cleared territory.

    Attackers advance, unless the player has said who does. With `enter_all`,
    any idle unit enters what would otherwise be left empty.
    """
    plan = Plan(view)
    for unit in plan.units:
        _send(plan, unit, earlier.duty(unit).second)
    while crowded := plan.overstacked():
        plan.duty(
            next(unit for unit in reversed(plan.units) if plan.duty(unit).second == crowded[0])
        ).second = None
    for unit in plan.units:
        for haven in _havens(plan, unit) if not unit.covert and plan.defended(unit.at) else ():
            _send(plan, unit, haven)
    advancing = []
    for (target, hunt), attackers in earlier.battles().items():
        chosen = any(earlier.duty(unit).second == target for unit in earlier.units)
        survivors = [unit for unit in plan.units if any(unit.id == each.id for each in attackers)]
        for unit in survivors if not (hunt or chosen) else ():
            free = not (earlier.duty(unit).stays or plan.duty(unit).second)
            if free and target != unit.at and plan.room(target, plan.after_second) > 0:
                _send(plan, unit, target)
                if plan.duty(unit).second:
                    advancing.append(unit)
    _leave_garrisons(plan, advancing)
    _stay_in_supply(view, plan, advancing)
    for code in plan.position.declared if enter_all else ():
        _enter(plan, code)
    routes: dict[tuple[Code, Code], list[tuple[Kind, Code, bool]]] = {}
    for unit in sorted(plan.units, key=lambda unit: air_first(unit.kind)):
        if to := plan.duty(unit).second:
            routes.setdefault((to, unit.at), []).append((unit.kind, unit.at, unit.covert))
    return tuple(canonical(Move(forces_of(movers), to)) for (to, _), movers in sorted(routes.items()))


def _send(plan: Plan, unit: Unit, to: Code | None) -> None:
    try:
        if to:
            plan.duties[unit.id] = way_to(plan, unit, to, None, later=True)
    except Illegal:
        pass  # the battles have overtaken this move


def _leave_garrisons(plan: Plan, advancing: list[Unit]) -> None:
    """The weakest of those who would advance stays in any city that would be left empty."""
    for unit in sorted(advancing, key=lambda unit: UNITS[unit.kind].worth):
        held = any(plan.after_second(other) == unit.at for other in plan.position.open_units(plan.side))
        if SPACES[unit.at].city and plan.friendly(unit.at) and not held:
            plan.duty(unit).second = None


def _stay_in_supply(view: View, plan: Plan, advancing: list[Unit]) -> None:
    """Nobody advances to be lost for want of supply, unless it would be lost where it stands too."""
    needy = [unit for unit in advancing if unit.kind not in IRREGULAR]
    lost = _lost(view, plan) if needy else set()
    for unit in needy:
        if (goal := plan.duty(unit).second) and unit.id in lost:
            plan.duty(unit).second = None
            if unit.id in _lost(view, plan):
                plan.duty(unit).second = goal


def _lost(view: View, plan: Plan) -> set[int]:
    """The ids of the units that would not outlast the turn."""
    trial = Plan(view)
    trial.duties = {number: replace(duty) for number, duty in plan.duties.items()}
    finish_turn(trial)
    return {unit.id for unit in plan.units} - {unit.id for unit in trial.units}


def _enter(plan: Plan, code: Code) -> None:
    troops = [unit for unit in plan.units if not unit.covert]
    for unit in sorted(troops, key=lambda unit: (SPACES[unit.at].city, UNITS[unit.kind].worth)):
        entered = any(plan.after_second(other) == code for other in troops)
        if entered or plan.defended(code) or plan.friendly(code) or plan.room(code, plan.after_second) <= 0:
            return
        if unit.at not in plan.position.declared:
            _send(plan, unit, code)


def _havens(plan: Plan, unit: Unit) -> list[Code]:
    """Spaces with room that a unit might withdraw to, those in supply and with friends first."""
    supplied = supplied_spaces(plan.position, plan.side, unit.kind)
    near = [code for code, steps in distances(unit.at).items() if 0 < steps <= UNITS[unit.kind].moves[1]]
    room = {code: plan.room(code, plan.after_second) for code in near}
    return sorted(
        (code for code in near if room[code] > 0), key=lambda code: (code not in supplied, room[code])
    )
