"""Rule 4.2: the second moves that a player finds ready once the battles are fought."""

from engine.fortress.components import SPACES, UNITS, Code, Kind
from engine.fortress.geography import distances
from engine.fortress.orders import Move
from engine.fortress.plan.plan import Illegal, Plan
from engine.fortress.plan.reach import way_to
from engine.fortress.state import Unit, View
from engine.fortress.supply import supplied_spaces
from engine.fortress.wording import canonical, forces_of
from engine.protocol import Draft


def follow_up(view: View, earlier: Plan) -> Draft:
    """The moves ordered earlier that still work, then withdrawals, then advances into cleared territory."""
    plan = Plan(view)
    for unit in plan.units:
        _send(plan, unit, earlier.duty(unit).second)
    while crowded := plan.overstacked():
        plan.duty(
            next(unit for unit in reversed(plan.units) if plan.duty(unit).second == crowded[0])
        ).second = None
    for unit in plan.units:
        if not unit.covert and plan.defended(unit.at) and not plan.duty(unit).second:
            _send(plan, unit, _haven(plan, unit))
    for unit in plan.units:
        target = earlier.duty(unit).target
        if (
            target
            and not earlier.duty(unit).hunt
            and target != unit.at
            and plan.room(target, plan.after_second) > 0
        ):
            _send(plan, unit, target)
    routes: dict[tuple[Code, Code], list[tuple[Kind, Code, bool]]] = {}
    for unit in plan.units:
        if to := plan.duty(unit).second:
            routes.setdefault((to, unit.at), []).append((unit.kind, unit.at, unit.covert))
    return tuple(canonical(Move(forces_of(movers), to)) for (to, _), movers in sorted(routes.items()))


def _send(plan: Plan, unit: Unit, to: Code | None) -> None:
    try:
        if to:
            plan.duties[unit.id] = way_to(plan, unit, to, None, later=True)
    except Illegal:
        pass  # the battles have overtaken this move


def _haven(plan: Plan, unit: Unit) -> Code | None:
    supplied = supplied_spaces(plan.position, plan.side, unit.kind)
    choices = [
        code
        for code, steps in distances(unit.at).items()
        if 0 < steps <= UNITS[unit.kind].moves[1]
        and plan.friendly(code)
        and plan.room(code, plan.after_second) > 0
        if not SPACES[code].zone
    ]
    return max(
        choices, key=lambda code: (code in supplied, -plan.room(code, plan.after_second)), default=None
    )
