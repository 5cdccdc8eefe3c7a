"""Rule 4.1: orders typed in any order, carried out in the order of a turn."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from engine.fortress.orders import (
    Attack,
    AutomaticSecondMove,
    ChooseColour,
    Declare,
    Defend,
    Firepower,
    HitFirst,
    Keep,
    Mode,
    Move,
    Order,
    Place,
    Play,
    RetreatToward,
    Strike,
)
from engine.fortress.plan import cards, modes, moves, placing, reach
from engine.fortress.plan.plan import Illegal, Plan
from engine.fortress.state import View

_PHASES: dict[type, int] = {
    Place: 0,
    Play: 0,
    Strike: 1,
    Mode: 2,
    Declare: 3,
    Move: 3,
    Attack: 3,
    Firepower: 4,
    Keep: 4,
}
STANDING = (HitFirst, RetreatToward, Defend, AutomaticSecondMove)


class Conflict(Exception):
    """One of a list of orders is illegal."""

    def __init__(self, index: int, fault: Illegal) -> None:
        super().__init__(fault.reason)
        self.index, self.fault = index, fault


def work_out(view: View, orders: Sequence[Order]) -> tuple[Plan, list[Order]]:
    """The plan that these orders make, and each order with its gaps filled in. Raises Conflict."""
    plan, complete = Plan(view), list(orders)
    for index in sorted(range(len(orders)), key=lambda index: _PHASES.get(type(orders[index]), 0)):
        try:
            complete[index] = extend(view, plan, orders[index])
        except Illegal as fault:
            raise Conflict(index, fault) from None
    return plan, complete


def follows_the_strike(order: Order) -> bool:
    return _PHASES.get(type(order), 0) > _PHASES[Strike]


def comes_last(order: Order, others: Iterable[Order]) -> bool:
    """Whether it would be carried out after them all."""
    return all(_PHASES.get(type(other), 0) <= _PHASES.get(type(order), 0) for other in others)


def extend(view: View, plan: Plan, order: Order) -> Order:
    """Add an order that comes last to a plan. Raises Illegal, and the plan is then spoilt."""
    _check_time(view, order)
    return _apply(plan, order)


def _check_time(view: View, order: Order) -> None:
    stage = view.position.stage
    if isinstance(order, STANDING):
        return
    if not view.acting:
        raise Illegal("It is not your turn. Until it is, you can change only your standing orders", "4.2")
    if stage == "set-up" and not isinstance(order, Place | ChooseColour):
        raise Illegal("This is set-up: place your units first", "3.3")
    if stage == "second" and not isinstance(order, Move):
        raise Illegal("The battles have been fought. Only second moves are left this turn", "4.2")
    if view.position.struck and isinstance(order, Play | Strike):
        raise Illegal("The strike has been rolled, so it is too late for cards or another strike", "11.4")
    if isinstance(order, ChooseColour) and (stage, view.side) != ("set-up", "rebel"):
        raise Illegal("The rebel chooses its colour when it sets up", "2.1")


def _apply(plan: Plan, order: Order) -> Order:
    match order:
        case Move():
            return moves.move(plan, order)
        case Attack():
            return moves.attack(plan, order)
        case Declare():
            reach.declare(plan, order.target)
        case Firepower():
            return moves.use_firepower(plan, order)
        case Place():
            return placing.place(plan, order)
        case Play():
            return cards.play(plan, order)
        case Mode():
            return modes.change_mode(plan, order)
        case Strike():
            _strike(plan)
        case HitFirst():
            plan.standing = plan.standing.changed(order.at, hit_first=order.kinds)
        case RetreatToward():
            plan.standing = plan.standing.changed(order.at, retreat_toward=order.places)
        case Defend():
            if plan.side != "government":
                raise Illegal("Only the government has maximum firepower", "7.7")
            plan.standing = plan.standing.changed(order.at, firepower=order.firepower)
        case AutomaticSecondMove():
            plan.standing = structs.replace(plan.standing, automatic=order.on)
        case Keep():
            return moves.keep(plan, order)
        case ChooseColour():
            plan.position.rebel_colour = order.colour
    return order


def _strike(plan: Plan) -> None:
    if plan.side != "rebel":
        raise Illegal("Only the rebel can strike", "5.8")
    if plan.strike:
        raise Illegal("You may strike once a turn", "5.8")
    if not plan.hand:
        raise Illegal("A strike needs a card still in your hand after reinforcing", "5.8")
    plan.strike = True
