"""Rules 6.1, 6.2 and 6.7: where one unit can get to, and how."""

from collections.abc import Iterator
from dataclasses import replace

from engine.fortress.components import SPACES, UNITS, ZONES, Code
from engine.fortress.geography import distances, walk
from engine.fortress.plan.plan import Duty, Illegal, Plan
from engine.fortress.state import Unit, may_enter
from engine.fortress.supply import supplied_spaces
from engine.fortress.wording import name
from engine.text import counted

FIRST, SECOND = 0, 1


def _within(plan: Plan, unit: Unit, start: Code, end: Code, leg: int) -> bool:
    """Whether one movement carries the unit that far. Only open ground units must keep to friendly spaces."""
    allowance, apart = UNITS[unit.kind].moves[leg], distances(start)[end]
    if not 0 < apart <= allowance or _barred(plan, unit, start, end):
        return False
    if apart == 1 or unit.covert or UNITS[unit.kind].unit_class == "air":
        return True
    steps = walk([start], lambda code: code == end or (plan.friendly(code) and may_enter(unit.kind, code)))
    return steps.get(end, allowance + 1) <= allowance


def _barred(plan: Plan, unit: Unit, start: Code, end: Code) -> Illegal | None:
    if not may_enter(unit.kind, end):
        return Illegal(f"{UNITS[unit.kind].plural.capitalize()} never enter invasion zones", "6.7")
    if (
        end in ZONES
        and unit.side == "rebel"
        and start not in supplied_spaces(plan.position, "rebel", unit.kind)
    ):
        return Illegal("A rebel unit may enter a zone only while it can trace supply to a rebel city", "6.7")
    return None


def _jumps(plan: Plan, unit: Unit, end: Code) -> bool:
    colours = SPACES[unit.at].zone, SPACES[end].zone
    if not all(colours) or colours[0] == colours[1]:
        return False
    if unit.side == "government":
        return plan.friendly(end)
    return plan.position.options.rebel_jumps and not (
        plan.position.units_of(plan.enemy, end) or _barred(plan, unit, unit.at, end)
    )


def _first_move(plan: Plan, unit: Unit, end: Code) -> bool:
    """An ordinary first move, which ends in a friendly space unless the unit is covert."""
    allowed = unit.covert or plan.friendly(end)
    return _jumps(plan, unit, end) or (allowed and _within(plan, unit, unit.at, end, FIRST))


def _stopovers(plan: Plan, unit: Unit, toward: Code, via: Code | None) -> Iterator[Code]:
    """Where a first move could take the unit, those with room and nearest its goal first."""
    near = [code for code, steps in distances(unit.at).items() if 0 < steps <= UNITS[unit.kind].moves[FIRST]]
    choices = [via] if via else [*near, *(ZONES if unit.at in ZONES else ())]
    choices = [
        code
        for code in choices
        if code != toward and distances(toward)[code] <= max(1, UNITS[unit.kind].moves[SECOND])
    ]
    choices.sort(key=lambda code: (plan.room(code, plan.after_first) <= 0, distances(toward)[code]))
    return (code for code in choices if _first_move(plan, unit, code))


def _declarable(plan: Plan, code: Code) -> bool:
    if code in plan.position.declared:
        return True
    borders = () if plan.second_only else SPACES[code].borders
    return any(
        unit.at in borders or plan.duty(unit).first == code for unit in plan.position.open_units(plan.side)
    )


def _undeclared(plan: Plan, code: Code) -> Illegal:
    if plan.second_only:
        return Illegal(f"{name(code)} was not declared this turn, so it cannot be entered", "6.2")
    return Illegal(
        f"None of your open units borders {name(code)} before moving, so you cannot declare it", "6.1"
    )


def _too_far(unit: Unit, start: Code, end: Code, legs: str) -> Illegal:
    first, second = UNITS[unit.kind].moves
    pace = {
        "both": f"move {first} before combat and {second} after",
        "second": f"have a second move of {second}",
    }[legs]
    apart = counted(distances(start)[end], "space")
    ground = ""
    if first and legs == "both" and not unit.covert:
        ground = ", and every stop on the way must be friendly"
    return Illegal(
        f"{name(end)} is {apart} from {name(start)}. {UNITS[unit.kind].plural.capitalize()} {pace}{ground}",
        "6.2",
    )


def declare(plan: Plan, code: Code) -> None:
    if plan.friendly(code):
        raise Illegal(f"You already hold {name(code)}", "6.1")
    if not _declarable(plan, code):
        raise _undeclared(plan, code)
    plan.declare(code)


def is_fresh(plan: Plan, unit: Unit) -> bool:
    """It still has its first move."""
    return not plan.second_only and plan.duty(unit) == Duty()


def way_to(plan: Plan, unit: Unit, end: Code, via: Code | None, later: bool) -> Duty:
    """The unit's duty once it is sent to `end`, by whichever movements it takes. Raises Illegal."""
    duty, start = plan.duty(unit), plan.after_first(unit)
    hostile = not (unit.covert or plan.friendly(end))
    _check_second_move(plan, unit, hostile)
    if barred := _barred(plan, unit, start, end):
        raise barred
    if hostile and plan.defended(end) and (plan.second_only or (end, False) not in plan.battles()):
        raise Illegal(f"Enemy units are in {name(end)}, so it cannot be entered", "6.2")
    fresh = is_fresh(plan, unit) and not later
    second = _within(plan, unit, start, end, SECOND) and not via
    if fresh and not via:
        has_room = plan.room(end, plan.after_first) > 0
        if _first_move(plan, unit, end) and (has_room or not second):
            return Duty(first=end)
        landing = hostile and unit.kind == "helicopter" and not plan.defended(end)
        if landing and _within(plan, unit, start, end, FIRST):
            return Duty(first=end, landed=True)
    stopovers = _stopovers(plan, unit, end, via) if fresh and not second else iter(())
    stop = next((code for code in stopovers if _within(plan, unit, code, end, SECOND)), None)
    if not (second or stop):
        raise _too_far(unit, start, end, "both" if fresh else "second")
    if hostile and not _declarable(plan, end):
        raise _undeclared(plan, end)
    return replace(duty, first=stop or duty.first, second=end)


def _check_second_move(plan: Plan, unit: Unit, hostile: bool) -> None:
    if plan.duty(unit).second:
        raise Illegal(
            f"That {unit.kind} is already going to {name(plan.duty(unit).second)}. "
            "Use `remove` and the line's number to free it"
        )
    if unit.spent == "landed" or plan.duty(unit).landed:
        raise Illegal("A helicopter that lands in enemy territory gives up its second move", "6.1")
    if unit.spent == "disengaged" or (unit.spent == "withdrawing" and hostile):
        raise Illegal("A disengaged unit makes no second move, except to withdraw from the target", "7.3")


def way_to_attack(plan: Plan, unit: Unit, target: Code, via: Code | None, hunt: bool) -> Duty:
    """The unit's duty once it is sent against `target`, with a first move if it needs one. Raises Illegal."""
    duty, start = plan.duty(unit), plan.after_first(unit)
    if unit.covert:
        raise Illegal("A covert unit cannot attack", "6.4", f"go open in {name(unit.at)}")
    if hunt and unit.kind != "special operations":
        raise Illegal("Only special operations units can attack covert partisans", "6.6")
    if duty.target:
        raise Illegal(
            f"That {unit.kind} is already attacking {name(duty.target)}, and fights one battle a turn", "7.1"
        )
    if duty.second and duty.second != target:
        raise Illegal(
            f"That {unit.kind} is already going to {name(duty.second)}. Attack first, and order the move after"
        )
    fresh, stop = is_fresh(plan, unit), None
    if via or not (target in SPACES[start].borders or (hunt and start == target)):
        flies_in = (
            fresh
            and unit.kind == "bomber"
            and via in (None, target)
            and _within(plan, unit, start, target, FIRST)
        )
        if flies_in:
            return Duty(first=target, target=target)
        stop = next(
            (c for c in _stopovers(plan, unit, target, via) if fresh and target in SPACES[c].borders), None
        )
        if not stop:
            reach = "fly in from 4 away" if unit.kind == "bomber" else "fire from a bordering space"
            raise Illegal(
                f"{UNITS[unit.kind].plural.capitalize()} {reach}, "
                f"and cannot get there from {name(start)} before combat",
                "6.1" if unit.kind == "bomber" else "7.1",
            )
    if not hunt and not _declarable(plan, target):
        raise _undeclared(plan, target)
    return replace(duty, first=stop or duty.first, target=target, hunt=hunt)
