"""The veteran's turn: draw up a few plans, play each through the engine with dice of its own, and keep the best."""

from collections import defaultdict

from engine.dice import Dice, KeyedDice
from engine.fortress import turn
from engine.fortress.components import CARDS, Code, Kind
from engine.fortress.drafts import meaning_of
from engine.fortress.orders import Attack, Mode, Move, Order
from engine.fortress.players.judgement import thrift, worth
from engine.fortress.players.opening import opening
from engine.fortress.players.staff import Staff, Style
from engine.fortress.state import SIDES, Secrets, State, View
from engine.fortress.wording import canonical, forces_of
from engine.players import chance
from engine.protocol import Draft

# The budget: one plan in each style, each played out this often.
STYLES = (Style(1.0), Style(1.6, stealth=False), Style(0.7))
TRIALS = 2


def choose(view: View, dice: Dice) -> Draft:
    if view.position.stage == "second":
        return _drawn_up(view, (), STYLES[0], dice)
    start, seed = opening(view, dice), dice.roll(2**30, "trials")
    drafts = dict.fromkeys(_drawn_up(view, start, style, dice) for style in STYLES)
    return max(
        drafts,
        key=lambda draft: (
            sum(_trial(view, draft, seed + n) for n in range(TRIALS)) / TRIALS + 0.2 * chance(dice)
        ),
    )


def first_thought(view: View, dice: Dice) -> Draft:
    """One plan, not tried out, and with nobody going covert."""
    start = opening(view, dice) if view.position.stage == "orders" else ()
    return _drawn_up(view, start, Style(1.6, stealth=False), dice)


def _trial(view: View, draft: Draft, seed: int) -> float:
    """The enemy's hand and standing orders are unknown, so it has none here, and all other cards are dealt."""
    side, dice = view.own, KeyedDice.seeded(seed)
    secrets = {each: view.secrets if each == side else Secrets() for each in SIDES}
    state = State(view.position, secrets, [card for card in CARDS if card not in view.secrets.hand])
    state, _ = turn.resolve(state, {side: draft}, dice, dice)
    if state.position.stage == "second":
        state, _ = turn.resolve(state, {side: state.secrets[side].carried}, dice, dice)
    cards = {
        each: len(state.secrets[each].hand) + (view.position.hand_sizes[each] if each != side else 0)
        for each in SIDES
    }
    return worth(state.position, side, cards, thrift(view.position, side))


def _drawn_up(view: View, start: Draft, style: Style, dice: Dice) -> Draft:
    staff = Staff(view, start, style, dice)
    staff.draw_up()
    draft = (*start, *map(canonical, _orders(staff)))
    while True:  # the parser has the last word on what is legal
        plan, meant = meaning_of(view, draft)
        lines = tuple(canonical(order) for order in meant.values())
        crowded = plan.overstacked()
        if not crowded and lines == draft:
            return draft
        culprits = [
            n for n, order in enumerate(meant.values()) if crowded and crowded[0] in _stops(order)
        ] or [len(lines) - 1]
        draft = tuple(line for n, line in enumerate(lines) if not crowded or n != culprits[-1])


def _stops(order: Order) -> tuple[Code | None, ...]:
    return (
        (order.to, order.via)
        if isinstance(order, Move)
        else (order.via,)
        if isinstance(order, Attack)
        else ()
    )


def _orders(staff: Staff) -> list[Order]:
    """A plan's duties as orders."""
    plan = staff.plan
    groups: dict[tuple[bool, Code, Code | None], list[tuple[Kind, Code, bool]]] = defaultdict(list)
    for unit in staff.units:
        duty = plan.duty(unit)
        if (goal := duty.target or duty.second or duty.first) and goal != unit.at:
            via = duty.first if duty.first != goal else None
            groups[not duty.target, goal, via].append((unit.kind, unit.at, unit.covert))
    hiding = forces_of((unit.kind, unit.at, False) for unit in staff.gone_covert)
    orders: list[Order] = [Mode(hiding, covert=True)] if hiding else []
    for (moving, goal, via), units in sorted(
        groups.items(), key=lambda group: (group[0][0], group[0][2] is not None)
    ):
        greens = any(kind != "blue infantry" for kind, _, _ in units)
        orders.append(
            Move(forces_of(units), goal, via)
            if moving
            else Attack(forces_of(units), goal, via, goal in plan.firepower and greens)
        )
    return orders
