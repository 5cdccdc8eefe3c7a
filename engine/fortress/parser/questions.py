"""Answers to the simple questions that a player asks between orders."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from engine.fortress.aids.forecast import forecast
from engine.fortress.briefing import objective
from engine.fortress.components import CARDS, SPACES, UNITS, Code
from engine.fortress.deployments import READY_MADE
from engine.fortress.geography import distances
from engine.fortress.plan.placing import REINFORCEMENTS, left_to_set_up
from engine.fortress.plan.plan import Illegal, Plan
from engine.fortress.plan.reach import way_to, way_to_attack
from engine.fortress.state import SIDES, View
from engine.fortress.wording import by_place, card_text, name, score, stack, standing_text, tally
from engine.parsing.faq import Faq
from engine.parsing.lexicon import Word
from engine.parsing.sentences import of_kind
from engine.text import counted, listed

_FAQ = Faq("engine.fortress.parser")
_FACTS = ("where", "wheres", "what", "whats", "which", "who", "how", "remind", "tell", "show")
_MOST_PLACES = 3


def is_for_facts(words: Sequence[Word]) -> bool:
    said = [part for word in words for part in word.text.split()]
    return bool(set(said) & set(_FACTS)) and not set(said) & {"if", "about", "odds", "chance", "chances"}


def what_if(told: Sequence[str], plan: Plan) -> str:
    return "\n".join(
        filter(None, ["That is a question, so I have not saved it. You could order:", *told, forecast(plan)])
    )


def about_the_rules(view: View, plan: Plan, question: str) -> str:
    """Nothing if it is not one of the usual questions."""
    position = view.position
    conditions = {
        view.own: True,
        "set-up": position.stage == "set-up",
        f"{view.own} set-up": position.stage == "set-up",
        "second move": position.stage == "second",
        "covert units take control": position.options.covert_control,
    }
    facts = {
        "side": view.own,
        "objective": objective(view),
        "score": score(position),
        "dead": tally(Counter(position.dead).elements()) or "nothing yet",
        "standing": standing_text(plan.standing, plan.side),
        "to_place": _to_place(plan),
        "deployments": "\n".join(f"• `{title}`: {about}" for title, about in READY_MADE[view.own].items()),
    }
    return _FAQ.answer(question, facts, [name for name, holds in conditions.items() if holds])


def about_the_board(view: View, plan: Plan, words: Sequence[Word]) -> str:
    """Nothing if the question names nothing on it, and no card."""
    said = {part for word in words for part in word.text.split()}
    places = [code for word in of_kind(words, "place", "region") for code in word.value.split()]
    cards = [word.value for word in of_kind(words, "card")]
    if of_kind(words, "card_word") or (said & {"do", "does", "play"} and not places):
        cards += [
            word.value for word in of_kind(words, "number") if word.value in CARDS and word.text.isdecimal()
        ]
    if features := sorted(said & {"mineral", "oil", "agricultural"}):
        names = [space.name for space in SPACES.values() if features[0] in space.features]
        return f"The {features[0]} territories are {listed(sorted(names))}."
    if cards or of_kind(words, "card_word"):
        return _cards(view, cards or view.secrets.hand)
    if places:
        return "\n".join(_place(plan, code) for code in places[:_MOST_PLACES])
    if units := of_kind(words, "unit"):
        kind = units[0].value
        own = by_place(unit for unit in plan.units if unit.kind == kind)
        first, second = UNITS[kind].moves
        facts = f"{UNITS[kind].plural.capitalize()} roll a d{UNITS[kind].die}, "
        facts += f"and move {first} before combat and {second} after."
        return f"{facts} You have {listed(own) or 'none'}."
    if of_kind(words, "troops", "foes") and said & {"where", "many", "what"}:
        side = plan.enemy if of_kind(words, "foes") else plan.side
        return f"The {side} has {'; '.join(by_place(view.position.units_of(side))) or 'no units'}."
    return ""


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
