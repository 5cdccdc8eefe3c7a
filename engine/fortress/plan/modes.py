"""Rules 6.4 and 6.5: open and covert."""

from engine.fortress.components import IRREGULAR
from engine.fortress.events import ModeChanged, Piece
from engine.fortress.orders import Force, Mode
from engine.fortress.plan.plan import Illegal, Plan, too_few
from engine.fortress.wording import forces_of, name


def change_mode(plan: Plan, order: Mode) -> Mode:
    kind = IRREGULAR[plan.side == "government"]
    changed = []
    for force in order.forces:
        if force.kind not in (None, kind):
            raise Illegal("Only partisans and special operations units can be covert", "6.4")
        present = [unit for unit in plan.units if force.at in (None, unit.at)]
        found = [unit for unit in present if unit.kind == kind]
        if len(found) < (force.count or 1):
            raise too_few(Force(force.count, kind, force.at), present)
        free = [unit for unit in found if unit.covert != order.covert and unit.id not in plan.switched]
        if len(free) < (force.count or 1):
            where = f" in {name(force.at)}" if force.at else ""
            mode = "covert" if order.covert else "open"
            raise Illegal(
                f"{len(free)} of your units{where} can still go {mode}: a mode is chosen once a turn", "6.4"
            )
        if force.count and not force.at and len({unit.at for unit in free}) > 1:
            raise Illegal("Say in which territory")
        for unit in free[: force.count]:
            unit.covert = order.covert
            plan.switched.add(unit.id)
            plan.events.append(ModeChanged(plan.side, Piece(kind, unit.at), order.covert))
            changed.append(unit)
            if not unit.covert and not plan.friendly(unit.at):
                plan.declare(unit.at)
                plan.duty(unit).target = unit.at if plan.defended(unit.at) else None
    return Mode(forces_of((kind, unit.at, False) for unit in changed), order.covert)
