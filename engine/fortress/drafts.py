"""A draft: the plan that its lines make, and adding an order to it."""

from collections import Counter

from engine.fortress.orders import Order, Play
from engine.fortress.parser.lines import order_in
from engine.fortress.plan.drafting import STANDING, Conflict, comes_last, extend, work_out
from engine.fortress.plan.plan import Illegal, Plan
from engine.fortress.state import View
from engine.fortress.wording import canonical
from engine.protocol import Answer, Draft, Reading

MOST_LINES = 100


def plan_for(view: View, draft: Draft) -> Plan:
    return meaning_of(view, draft)[0]


def meaning_of(view: View, draft: Draft) -> tuple[Plan, dict[int, Order]]:
    """A draft's plan, and what each line means now that the others are there, by line number.

    A line that a later version of the rules refuses is left out, so that a saved draft can always be played.
    """
    orders = dict(enumerate(map(order_in, draft), 1))
    while True:
        try:
            plan, complete = work_out(view, list(orders.values()))
            return plan, dict(zip(orders, complete, strict=True))
        except Conflict as conflict:
            del orders[list(orders)[conflict.index]]


def effect_of(view: View, draft: Draft) -> tuple[object, ...]:
    """What a draft would do, whatever the wording and order of its lines."""
    plan = plan_for(view, draft)
    units: Counter[tuple[object, ...]] = Counter()
    for unit in plan.position.units:
        duty = plan.duty(unit)
        end: object = duty.second or duty.first or unit.at
        if duty.target:  # who is to advance may be said by naming those who do, or those who stay
            chosen = any(plan.duty(other).second == duty.target for other in plan.units)
            flew_in = duty.first == duty.target
            end = duty.first, duty.second or (None if chosen or duty.stays or flew_in else duty.target)
        units[unit.side, unit.kind, unit.at, unit.covert, duty.target, end] += 1
    return units, sorted(plan.hand), plan.firepower, plan.strike, plan.standing, plan.position.converted


def standing_only(draft: Draft) -> Draft:
    return tuple(line for line in draft if isinstance(order_in(line), STANDING))


def add(view: View, draft: Draft, order: Order) -> Draft:
    """The draft with this order last. Raises Illegal."""
    return added(view, draft, order)[0]


def added(view: View, draft: Draft, order: Order, plan: Plan | None = None) -> tuple[Draft, Plan, Order]:
    """The longer draft, its plan, and the order with its gaps filled in. `plan` is the draft's, and is used up."""
    if isinstance(order, STANDING):
        draft = tuple(line for line in draft if not replaces(order, order_in(line)))
    if len(draft) >= MOST_LINES:
        raise Illegal(f"A turn can have {MOST_LINES} lines of orders")
    try:
        if plan and not isinstance(order, STANDING) and comes_last(order, map(order_in, draft)):
            complete = [extend(view, plan, order)]
        else:
            plan, complete = work_out(view, [*map(order_in, draft), order])
    except Conflict as conflict:
        if conflict.index == len(draft):
            raise conflict.fault from None
        raise spoils(conflict, conflict.index + 1) from None
    return (*draft, canonical(complete[-1], setting_up=view.position.stage == "set-up")), plan, complete[-1]


def replaces(new: Order, old: Order) -> bool:
    """A standing order replaces another of its kind, for the same territory."""
    is_of_its_kind = isinstance(new, STANDING) and type(new) is type(old)
    return is_of_its_kind and getattr(new, "at", None) == getattr(old, "at", None)


def spoils(conflict: Conflict, number: int) -> Illegal:
    return Illegal(
        f"That would spoil line {number}: {conflict.fault.reason} Remove that line first",
        suggestion=f"remove {number}",
    )


def playable(view: View, draft: Draft, card: int) -> Draft | None:
    """The draft with the card played in a sensible place, if it can be."""
    try:
        return add(view, draft, Play(card))
    except Illegal:
        return None


def drafted_ahead(view: View, lines: Draft) -> Reading:
    """Lines that were written during the other side's turn, on the board as it now is."""
    draft, dropped = Draft(), []
    for line in lines:
        try:
            longer = add(view, draft, order_in(line))
        except Illegal as fault:
            dropped.append(Answer(line, refused=fault.reason))
            continue
        if longer[-1] == line:
            draft = longer
        else:  # as when a move has become an attack
            dropped.append(
                Answer(line, refused="The board has changed, so it would now be:", suggestion=longer[-1])
            )
    return Reading(draft, tuple(dropped))
