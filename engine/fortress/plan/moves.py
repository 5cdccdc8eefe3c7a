"""Moves and attacks: which units an order means, and what they are to do."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from engine.fortress.components import Code, Kind
from engine.fortress.geography import distances
from engine.fortress.orders import Attack, Firepower, Force, Keep, Move
from engine.fortress.plan.plan import Duty, Illegal, Plan, matches, too_few
from engine.fortress.plan.reach import declare, way_to, way_to_attack
from engine.fortress.state import Unit
from engine.fortress.wording import forces_of, name
from engine.text import listed

Way = Callable[[Unit], Duty]


def air_first(kind: Kind | None) -> int:
    """Bombers, then helicopters, then the rest: an aircraft can declare a territory for those after it."""
    return {"bomber": 0, "helicopter": 1}.get(kind or "", 2)


def move(plan: Plan, order: Move) -> Move | Attack:
    """A move into a defended territory is an attack on it, unless the units are covert or one is under way."""
    if plan.defended(order.to) and not (plan.second_only or order.later or _all_covert(plan, order.forces)):
        return attack(plan, Attack(order.forces, order.to, order.via))
    chosen = _assign(
        plan, order.forces, order.to, lambda unit: way_to(plan, unit, order.to, order.via, order.later)
    )
    if not plan.friendly(order.to) and not all(force.covert for force in chosen):
        plan.declare(order.to)
    return replace(order, forces=chosen, later=order.later and not plan.second_only)


def _all_covert(plan: Plan, forces: Sequence[Force]) -> bool:
    return all(
        unit.covert
        for force in forces
        for unit in plan.units
        if matches(force, unit) and force.at in (None, plan.after_first(unit))
    )


def attack(plan: Plan, order: Attack) -> Move | Attack:
    """An attack on an empty territory is a move into it."""
    target = order.target
    hidden = plan.side == "government" and any(
        unit.covert for unit in plan.position.units_of("rebel", target)
    )
    specials = all(force.kind == "special operations" for force in order.forces)
    hunt = order.hunt or (hidden and not plan.defended(target) and (specials or plan.friendly(target)))
    if hunt and not hidden:
        raise Illegal(f"There are no covert partisans in {name(target)}", "6.6")
    if not hunt and plan.friendly(target):
        raise Illegal(f"You already hold {name(target)}", "6.1")
    if not hunt and not plan.defended(target):
        return move(
            plan, Move(tuple(replace(force, covert=False) for force in order.forces), target, order.via)
        )
    chosen = _assign(
        plan,
        order.forces,
        target,
        lambda unit: way_to_attack(plan, unit, target, order.via, hunt),
        attacking=True,
    )
    if not hunt:
        plan.declare(target)
    elif not plan.defended(target):
        with suppress(Illegal):  # so that the hunters can move in afterwards
            declare(plan, target)
    if order.firepower:
        use_firepower(plan, Firepower(target))
    return replace(order, forces=chosen, hunt=hunt)


def use_firepower(plan: Plan, order: Firepower) -> Firepower:
    if not any(unit.green for unit in plan.battles().get((order.target, False), ())):
        raise Illegal(f"Maximum firepower needs green government units attacking {name(order.target)}", "7.7")
    plan.firepower.add(order.target)
    return order


def keep(plan: Plan, order: Keep) -> Keep:
    kept = []
    for force in order.forces:
        attackers = [
            unit
            for unit in plan.units
            if matches(force, unit) and force.at == plan.after_first(unit)
            if plan.duty(unit).target not in (None, plan.duty(unit).second) and not plan.duty(unit).stays
        ]
        attackers.sort(key=lambda unit: bool(plan.duty(unit).second))  # one that goes elsewhere counts last
        if len(attackers) < (force.count or 1):
            raise Illegal(f"Fewer units than that are left to advance from {name(force.at)}")
        for unit in attackers[: force.count]:
            plan.duty(unit).stays = True
            kept.append((unit.kind, plan.after_first(unit), False))
    if not kept:
        raise Illegal("No attacker there is left to advance")
    return Keep(forces_of(kept))


def _assign(
    plan: Plan, forces: Sequence[Force], goal: Code, way: Way, attacking: bool = False
) -> tuple[Force, ...]:
    """Give duties to the units that each force means, and say exactly which they were."""
    chosen, bound_for = [], None if attacking else goal
    for force in sorted(forces, key=lambda force: air_first(force.kind)):
        starts = ((unit, plan.after_first(unit)) for unit in plan.units)
        present = [unit for unit, start in starts if start != bound_for and force.at in (None, start)]
        # Open units go before covert ones. The nearest and idle come first, so that a refusal is about them.
        candidates = sorted(
            (unit for unit in present if matches(force, unit)),
            key=lambda unit: (
                unit.covert,
                air_first(unit.kind),
                distances(goal)[plan.after_first(unit)],
                plan.duty(unit) != Duty(),
            ),
        )
        if len(candidates) < (force.count or 1):
            raise _missing(plan, force, present, bound_for)
        if force.count and not force.at:
            _check_one_origin(plan, force, candidates, way)
        taken, faults = 0, []
        for unit in candidates:
            if taken == force.count:
                break
            try:
                start, duty = plan.after_first(unit), way(unit)
            except Illegal as fault:
                faults.append(fault)
                continue
            # An order that names no units draws in only those that are idle and at hand.
            at_hand = distances(goal)[start] <= 1 and not (duty.first and plan.friendly(goal))
            if force == Force(covert=force.covert) and not (at_hand and plan.duty(unit) == Duty()):
                faults.append(Illegal("No idle unit borders it. Say which units, and from where", "6.1"))
                continue
            plan.duties[unit.id] = duty
            chosen.append((unit.kind, start, unit.covert))
            taken += 1
        if taken < (force.count or 1):
            raise faults[0]
    return forces_of(sorted(chosen, key=lambda unit: air_first(unit[0])))


def _missing(plan: Plan, force: Force, present: Sequence[Unit], bound_for: Code | None) -> Illegal:
    if force.at and force.at == bound_for:
        return Illegal(f"They are in {name(force.at)} already")
    for unit in plan.units:
        duty = plan.duty(unit)
        if matches(force, unit) and force.at == unit.at and duty.first:
            return Illegal(
                f"An earlier line moves that {unit.kind} to {name(duty.first)}. "
                "Order it from there, or `remove` that line"
            )
        if matches(force, unit) and force.at and force.at == duty.second:
            return Illegal(
                f"That {unit.kind} reaches {name(force.at)} only in the second movement, and stops there",
                "6.2",
            )
    return too_few(force, present)


def _check_one_origin(plan: Plan, force: Force, candidates: Sequence[Unit], way: Way) -> None:
    able = []
    for unit in candidates:
        try:
            way(unit)
        except Illegal:
            continue
        able.append(name(plan.after_first(unit)))
    if len(able) > (force.count or 1) and len(set(able)) > 1:
        raise Illegal(f"Say from where: {listed(sorted(set(able)), 'or')}")
