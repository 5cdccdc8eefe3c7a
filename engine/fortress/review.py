"""A draft as it stands: what each line will do, and what to warn of before it is committed."""

from collections import Counter

from engine.fortress.components import CARDS, CITIES
from engine.fortress.drafts import meaning_of, plan_for, playable
from engine.fortress.ending import finish_turn
from engine.fortress.events import Lost
from engine.fortress.parser.lines import order_in
from engine.fortress.plan.drafting import STANDING, follows_the_strike
from engine.fortress.plan.effects import briefly, explained
from engine.fortress.plan.placing import PAIR, REINFORCEMENTS, left_to_set_up
from engine.fortress.plan.plan import Plan
from engine.fortress.state import STACK, View
from engine.fortress.wording import by_place, name, tally
from engine.protocol import Draft, Review
from engine.text import counted, listed

_MOST_CARDS_NAMED = 4
_AHEAD = (
    "These are for your next turn. When it opens I check them again, and tell you of any that no longer work."
)


def review(view: View, draft: Draft) -> Review:
    plan, orders = meaning_of(view.ahead, draft)
    lines = tuple(f"({number}) {explained(plan, order)}" for number, order in orders.items())
    brief = tuple(f"({number}) {briefly(plan, order)}" for number, order in orders.items())
    if not view.acting:
        ahead = any(not isinstance(order, STANDING) for order in orders.values())
        return Review(lines, (_AHEAD,) if ahead else (), brief=brief)
    if view.position.stage == "set-up":
        return Review(lines, blocker=_set_up_blocker(plan), brief=brief)
    blocker = ""
    if crowded := plan.overstacked():
        code, count, leg = crowded
        blocker = (
            f"{name(code)} would hold {count} of your units after the {leg} movement, and the limit is {STACK} "
            "(rule 1.5). Move some out, or `remove` a line by its number."
        )
    # Cards come before all else, so later lines do not bear on them. But a strike needs one in hand.
    early = tuple(line for line in draft if not follows_the_strike(order_in(line)))
    cards = [] if plan.second_only else [card for card in plan.hand if playable(view, early, card)]
    unused = _unused(plan)
    dangers = _dangers(plan)  # last, since it uses up the plan
    kept = (
        [f"Not played, so kept for later: {listed([f'{n} {CARDS[n].title}' for n in cards])}."]
        if cards
        else []
    )
    titles = (
        [CARDS[card].title for card in cards] if len(cards) <= _MOST_CARDS_NAMED else [f"{len(cards)} cards"]
    )
    to_play = [f"You can still play {listed(titles)}."] if cards else []
    warnings = (*dangers, *kept, *unused)
    return Review(lines, warnings, blocker, bool(warnings), brief, (*dangers, *to_play, *unused))


def _set_up_blocker(plan: Plan) -> str:
    left = left_to_set_up(plan.position, plan.side)
    if not plan.units:
        return "You have not set up yet. Place your units, or take a ready-made deployment."
    if left:
        return f"Still to place: {tally(left.elements())}."
    odd = [name(code) for code, count in Counter(unit.at for unit in plan.units).items() if count != PAIR]
    if odd and plan.side == "government":
        return f"Units set up exactly two to a space (rule 3.1), and there is one alone in {listed(odd)}."
    return ""


def foreseen_losses(plan: Plan) -> list[Lost]:
    """Found by playing out the end of the turn as if no battle went the player's way. It uses up `plan`."""
    contested = [code for code, hunt in plan.battles() if not hunt]
    for unit in plan.units:
        if plan.duty(unit).second in contested and not unit.covert:
            plan.duty(unit).second = None
    return [event for event in finish_turn(plan) if isinstance(event, Lost)]


def loses_the_game(view: View, draft: Draft) -> bool:
    """For a second move."""
    plan = plan_for(view, draft)
    foreseen_losses(plan)
    return bool(_defeat(plan, 0))


def _dangers(plan: Plan) -> list[str]:
    contested = [code for code, hunt in plan.battles() if not hunt]
    losses = foreseen_losses(plan)
    warnings = _defeat(plan, sum(code in CITIES for code in contested))
    if cut_off := by_place(loss.piece for loss in losses if loss.why == "supply"):
        unless = ", unless a battle opens a line" if contested else ""
        warnings.append(
            f"Out of supply and lost at the end of this turn{unless} (rule 8.1): {'; '.join(cut_off)}."
        )
    if not contested and (stranded := by_place(loss.piece for loss in losses if loss.why == "stranded")):
        warnings.append(f"Lost unless moved away from the enemy (rule 6.2): {'; '.join(stranded)}.")
    return warnings


def _defeat(plan: Plan, at_stake: int) -> list[str]:
    held = plan.position.rebel_cities
    if plan.side == "rebel":
        needed = plan.position.floor + 1
        short = needed - held
        why = f"you would hold {counted(held, 'city', 'cities')} and need {needed} (rule 9.2)"
    else:
        short = held - plan.position.goal + 1
        why = f"the rebel would hold {held} cities, and {plan.position.goal} win (rule 9.1)"
    if short <= 0:
        return []
    unless = f" unless your attacks take {counted(short, 'city', 'cities')}" if short <= at_stake else ""
    return [f"**This turn loses the game{unless}:** {why}."]


def _unused(plan: Plan) -> list[str]:
    if plan.second_only:
        entered = {plan.after_second(unit) for unit in plan.units if not unit.covert}
        left = [
            name(c)
            for c in plan.position.declared
            if not (c in entered or plan.defended(c) or plan.friendly(c))
        ]
        return [f"Not captured unless you move in (rule 6.3): {listed(left)}."] if left else []
    warnings = []

    spare = min(REINFORCEMENTS - plan.reinforced, sum(plan.position.reserve.values()))
    if plan.side == "government" and spare:
        warnings.append(f"You can still bring in {counted(spare, 'reinforcement')} this turn.")
    return warnings
