"""The computer's turn: draw up plans in varied styles, and play them out on common dice of its own.

The worse half is dropped after each round of trials, so most of the trials go to the plans that might be best.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import cycle

from engine.dice import Dice, KeyedDice
from engine.fortress import turn
from engine.fortress.components import CARDS, Code, Kind
from engine.fortress.drafts import meaning_of
from engine.fortress.orders import Attack, Mode, Move, Order
from engine.fortress.players.opening import opening
from engine.fortress.players.staff import Staff
from engine.fortress.players.styles import USUAL, Style, styles_for
from engine.fortress.players.value import WEIGHTS, log_odds
from engine.fortress.state import SIDES, Position, Secrets, State, View, enemy_of
from engine.fortress.wording import canonical, forces_of
from engine.protocol import Draft


@dataclass(frozen=True)
class Budget:
    openings: int  # ways to play the cards and bring in reinforcements
    plans: int  # for a force of the usual size; a larger one is slower to plan for, and gets fewer
    trials: int  # for each plan that is left, in each round


VETERAN, ACE = Budget(openings=1, plans=3, trials=1), Budget(openings=8, plans=20, trials=2)
_USUAL_FORCE = 25
# A rebel near the floor is often lost, but guarding its last cities earns no cards and only makes that sure.
_STEERING = {"government": WEIGHTS, "rebel": WEIGHTS | {"near_the_floor": 0.0}}


def choose(view: View, dice: Dice, budget: Budget) -> Draft:
    share = min(1, _USUAL_FORCE / (len(view.position.units_of(view.own)) + 1))
    count = max(VETERAN.plans, round(share * budget.plans))
    styles = styles_for(view.position, view.own, count, dice)
    if view.position.stage == "second":  # no dice are left to roll
        return _best(view, [drawn_up(view, (), style, dice) for style in styles[: 1 + count // 3]], 1, dice)
    starts = [opening(view, dice, USUAL[view.own]) for _ in range(min(budget.openings, count))]
    drafts = [drawn_up(view, start, style, dice) for start, style in zip(cycle(starts), styles)]
    return _best(view, drafts, budget.trials, dice)


def _best(view: View, drafts: list[Draft], trials: int, dice: Dice) -> Draft:
    scores = dict.fromkeys(drafts, 0.0)
    while len(scores) > 1:
        for seed in [dice.roll(2**30, "trials") for _ in range(trials)]:
            for draft in scores:
                scores[draft] += log_odds(played_out(view, draft, seed), view.own, _STEERING[view.own])
        kept = sorted(scores, key=scores.__getitem__, reverse=True)[: (len(scores) + 1) // 2]
        scores = {draft: scores[draft] for draft in kept}
    return next(iter(scores))


def first_thought(view: View, dice: Dice, style: Style) -> Draft:
    """One plan, not tried out."""
    start = opening(view, dice, style) if view.position.stage == "orders" else ()
    return drawn_up(view, start, style, dice)


def played_out(view: View, draft: Draft, seed: int) -> Position:
    """To the end of the side's turn. The enemy's standing orders are unknown, and all other cards can be dealt."""
    side, enemy, dice = view.own, enemy_of(view.own), KeyedDice.seeded(seed)
    state = State(
        view.position,
        {side: view.secrets, enemy: Secrets()},
        [card for card in CARDS if card not in view.secrets.hand],
    )
    while state.position.side == side and not state.position.outcome:
        state, _ = turn.resolve(state, {side: draft}, dice, dice)
        draft = state.secrets[side].carried
    state.position.hand_sizes = {each: len(state.secrets[each].hand) for each in SIDES}
    state.position.hand_sizes[enemy] += view.position.hand_sizes[enemy]
    return state.position


def drawn_up(view: View, start: Draft, style: Style, dice: Dice) -> Draft:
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
