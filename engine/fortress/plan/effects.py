"""What an order will do, where its wording alone does not say."""

from engine.fortress.components import CARDS
from engine.fortress.orders import Attack, AutomaticSecondMove, Keep, Mode, Move, Order, Play, Strike
from engine.fortress.plan.plan import Plan
from engine.fortress.wording import canonical, name, shortfall, tally
from engine.text import listed


def explained(plan: Plan, order: Order) -> str:
    line, effect = canonical(order, plan.position.stage == "set-up"), _effect(plan, order)
    return f"{line} *({effect})*" if effect else line


def briefly(plan: Plan, order: Order) -> str:
    """Short enough for a phone's line, and still read as the same order. A flag marks a capture."""
    line, effect = canonical(order, plan.position.stage == "set-up"), _effect(plan, order)
    if isinstance(order, Move):
        line = line.replace("move ", "", 1).replace(f" to {name(order.to)}", f" → {name(order.to)}")
    if effect == "captures it":
        return f"{line} 🚩"
    return f"{line} *({effect})*" if effect and not isinstance(order, Attack) else line


def _effect(plan: Plan, order: Order) -> str:
    match order:
        case Move() if not plan.friendly(order.to):
            if all(force.covert for force in order.forces) and (
                plan.defended(order.to) or not plan.position.options.covert_control
            ):
                return "covert, so it captures nothing"
            return "if the battle clears it" if plan.defended(order.to) else "captures it"
        case Attack():
            enemies = plan.position.units_of(plan.enemy, order.target)
            return f"against {tally(unit.kind for unit in enemies if unit.covert == order.hunt)}"
        case Mode(covert=False):
            fights = [name(force.at) for force in order.forces if force.at and plan.defended(force.at)]
            return f"starts a battle in {listed(fights)}" if fights else ""
        case Strike() if plan.position.options.strike_first:
            return "rolled first, and you then confirm the rest"
        case Keep():
            return "no advance after the battle"
        case AutomaticSecondMove(on=True):
            return "from now on I run the drafted second move for you"
        case Play():
            return shortfall(CARDS[order.card], sum(force.count or 0 for force in order.place))
    return ""
