"""Answers to the simple questions that a player asks between orders."""

from collections.abc import Sequence
from contextlib import suppress

from engine.fortress.aids.forecast import forecast
from engine.fortress.components import CARDS, SPACES, UNITS, Code
from engine.fortress.deployments import READY_MADE
from engine.fortress.drafts import plan_for
from engine.fortress.geography import distances
from engine.fortress.plan.placing import REINFORCEMENTS, left_to_set_up
from engine.fortress.plan.plan import Illegal, Plan
from engine.fortress.plan.reach import way_to, way_to_attack
from engine.fortress.state import SIDES, View
from engine.fortress.topics import TOPICS
from engine.fortress.wording import by_place, card_text, name, score, stack, standing_text, tally
from engine.parsing.lexicon import Word
from engine.parsing.sentences import of_kind
from engine.protocol import Draft
from engine.text import counted, listed

_TOPICS = {
    "supply": ("supply", "supplied"),
    "combat": ("firepower", "max", "dice", "odds", "battle", "combat", "die"),
    "standing-orders": ("standing", "retreat"),
    "cards": ("strike", "terrorist"),
    "orders": ("covert", "hide", "underground", "second"),
}
_FACTS = ("where", "wheres", "what", "whats", "which", "who", "how", "remind", "tell", "show")
_MOST_PLACES = 3


def is_for_facts(words: Sequence[Word]) -> bool:
    said = [part for word in words for part in word.text.split()]
    return bool(set(said) & set(_FACTS)) and not set(said) & {"if", "about", "odds", "chance", "chances"}


def what_if(told: Sequence[str], plan: Plan) -> str:
    return "\n".join(
        filter(None, ["That is a question, so I have not saved it. You could order:", *told, forecast(plan)])
    )


def answer(view: View, draft: Draft, words: Sequence[Word]) -> str:
    """Nothing if the question is not about the game."""
    plan, said = plan_for(view, draft), {part for word in words for part in word.text.split()}
    places = [code for word in of_kind(words, "place", "region") for code in word.value.split()]
    cards = [word.value for word in of_kind(words, "card", "number") if word.value in CARDS]
    if of_kind(words, "card", "card_word") or (cards and said & {"do", "does"} and not places):
        return _cards(view, cards or view.secrets.hand)
    if places:
        return "\n".join(_place(plan, code) for code in places[:_MOST_PLACES])
    if said & {"reinforcements", "reinforce", "reserve", "reserves", "left"} and view.side == "government":
        return _to_place(plan)
    if topic := next((topic for topic, keys in _TOPICS.items() if said.intersection(keys)), ""):
        standing = (
            f"\nYours now: {standing_text(plan.standing, plan.side)}." if topic == "standing-orders" else ""
        )
        return TOPICS[topic] + standing
    if units := of_kind(words, "unit"):
        kind = units[0].value
        own = by_place(unit for unit in plan.units if unit.kind == kind)
        first, second = UNITS[kind].moves
        facts = f"{UNITS[kind].plural.capitalize()} roll a d{UNITS[kind].die}, "
        facts += f"and move {first} before combat and {second} after."
        return f"{facts} You have {listed(own) or 'none'}."
    if view.position.stage == "set-up":
        ready_made = [f"• `{title}`: {about}" for title, about in READY_MADE[view.own].items()]
        return "\n".join([_to_place(plan), "Or take a ready-made deployment:", *ready_made])
    if of_kind(words, "cities") or said & {"score", "winning", "win"}:
        return score(view.position)
    if of_kind(words, "troops", "foes"):
        side = plan.enemy if of_kind(words, "foes") else plan.side
        return f"The {side} has {'; '.join(by_place(view.position.units_of(side))) or 'no units'}."
    return TOPICS["orders"] if of_kind(words, "verb") else ""


def _cards(view: View, numbers: Sequence[int]) -> str:
    told = [
        f"• **{number} {CARDS[number].title}:** {card_text(CARDS[number], view.own)}" for number in numbers
    ]
    if tuple(numbers) != view.secrets.hand:
        return "\n".join(told)
    return "\n".join(["**Your cards** (secret):", *told]) if told else "You hold no cards."


def _to_place(plan: Plan) -> str:
    position = plan.position
    if position.stage == "set-up":
        return f"Still to place: {tally(left_to_set_up(position, plan.side).elements()) or 'nothing'}."
    reserve = tally(kind for kind, count in position.reserve.items() for _ in range(count))
    more = counted(REINFORCEMENTS - plan.reinforced, "more unit")
    return f"You can bring in {more} this turn. Reserve: {reserve or 'empty'}."


def _place(plan: Plan, code: Code) -> str:
    position, space = plan.position, SPACES[code]
    forces = [f"{side} {stack(here)}" for side in SIDES if (here := position.units_of(side, code))]
    told = [
        f"**{name(code)}** ({space.terrain}) is the {position.holder(code)}'s, with {listed(forces) or 'no units'}.",
        f"It borders {listed([name(other) for other in space.borders])}.",
    ]
    moves, attacks, attackers = set[Code](), set[Code](), []
    for unit in plan.units:
        if plan.after_first(unit) == code:
            for other in (
                other for other, steps in distances(code).items() if 0 < steps <= sum(UNITS[unit.kind].moves)
            ):
                with suppress(Illegal):
                    if plan.defended(other):
                        way_to_attack(plan, unit, other, None, False)
                    else:
                        way_to(plan, unit, other, None, False)
                    (attacks if plan.defended(other) else moves).add(other)
        elif plan.defended(code):
            with suppress(Illegal):
                way_to_attack(plan, unit, code, None, False)
                attackers.append(unit)
    for verb, codes in (("move to", moves), ("attack", attacks)):
        nearest = sorted(codes, key=lambda other: (distances(code)[other], name(other)))
        if nearest:
            more = f", and {len(nearest) - 12} further off" if len(nearest) > 12 else ""
            told.append(
                f"Your units there can {verb} {listed([name(other) for other in nearest[:12]], 'or')}{more}."
            )
    if attackers:
        told.append(f"You could attack it with {listed(by_place(attackers, 'from'))}.")
    return " ".join(told)
