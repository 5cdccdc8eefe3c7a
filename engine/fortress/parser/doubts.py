"""Reasons to ask about an order, or to refuse it, however legal its reading is."""

import re
from collections.abc import Sequence
from itertools import pairwise

from engine.fortress.parser.boundaries import Clause
from engine.fortress.parser.vocabulary import PLACES, SUBSTANCE
from engine.fortress.plan.plan import Illegal, Plan
from engine.fortress.wording import name
from engine.parsing.lexicon import Word
from engine.parsing.sentences import EMPTY, of_kind
from engine.text import quoted

_SIDES = 6  # of the strike's die. A smaller number may be a roll, and not a card.


def unfollowed(words: Sequence[Word], verb: str, setting_up: bool) -> Illegal | None:
    """Words that would turn an order round if they were passed over."""
    said, denied = {word.text for word in words}, is_denied(words)
    if verb in ("target", "retreat") and denied and not of_kind(words, "from"):
        return Illegal("A standing order lasts until you give another", suggestion=f"{verb} default")
    if "one of each" in said:
        return Illegal("Name each kind, as in `1 mobile and 1 helicopter in Denver`")
    if of_kind(words, "vague"):
        return Illegal("How many, and from where?")
    if verb == "pass" and setting_up and of_kind(words, *PLACES):
        return Illegal("To leave a place empty, `remove` the line that fills it")
    if verb == "target" and "last" in said:
        return Illegal("Name the units to hit first, as in `target hovertanks, bombers first`")
    if verb == "automatic" and said & {"this turn", "once", "for now"}:
        return Illegal("That setting lasts until you send `second move by hand`")
    takes_no_exception = verb in ("mode", "target", "retreat", "place", "firepower", "declare")
    if of_kind(words, "except") and (
        takes_no_exception
        or verb in ("remove", "ready-made")
        or (verb == "defend" and of_kind(words, *PLACES))
    ):
        return Illegal("That order can't have an exception. Name the places or units that it is for")
    if of_kind(words, "not") and takes_no_exception and verb != "firepower" and not denied:
        return Illegal("I can't tell what `not` leaves out. Say only what should be done")
    return None


def doubt_about(clause: Clause, verb: str, second_move: bool) -> str:
    if unknown := of_kind(clause.words, "unknown"):
        return "" if verb == "ready-made" else f"I don't know {quoted(unknown[0].text, 30)}."
    brings_units = clause.verbs == ["place"] and of_kind(clause.words, "unit", "number", "troops")
    if (
        verb == "move"
        and brings_units
        and not (second_move or of_kind(clause.words, "from", "them", "to", "then"))
    ):
        return "New units cannot arrive there, but units on the board may be able to go."
    for zone, unit in pairwise(clause.words):
        if (
            zone.kind == "place"
            and zone.text.startswith("blue ")
            and unit.value == "infantry"
            and verb == "place"
        ):
            return f"{quoted(zone.text)} could be the zone, or a number of blue infantry."
    if (
        verb == "target"
        and "hit" not in clause.verbs
        and not of_kind(clause.words, "first", "default", "always")
    ):
        return "I can't tell whether that is a standing order."
    if (
        verb == "move"
        and not (clause.verbs or second_move)
        and of_kind(clause.words, "only")
        and len(of_kind(clause.words, *SUBSTANCE)) == 1
    ):
        return "I can't tell which order that changes."
    if any(
        word.text.endswith(("going to", "meant to", "planned to"))
        for word in of_kind(clause.words, "statement")
    ):
        return "I can't tell whether that is still an order."
    if (
        verb == "move"
        and clause.words[-1].text == "there"
        and of_kind(clause.words, "in")
        and not of_kind(clause.words, "to", "from")
    ):
        return "I can't tell which place they leave, and which they go to."
    if verb == "attack" and any(
        (count.kind, more.text) == ("number", "more") for count, more in pairwise(clause.words[:2])
    ):
        return "I can't tell whether those are reinforcements."
    named = [word for word in clause.words if word.kind not in EMPTY]
    if verb == "move" and [word.kind for word in named] == ["place"] and not clause.inherits:
        return f"I can't tell what to do about {name(named[0].value)}."
    if of_kind(clause.words, "if") and verb not in ("retreat", "defend", "target"):
        return "An order can't depend on what happens, except for who advances after a battle."
    return "It leaves a choice open." if of_kind(clause.words, "or") else ""


def is_denied(words: Sequence[Word]) -> bool:
    """Whether "not" comes before the verb, or before all else in a clause that has none."""
    for index, word in enumerate(words):
        if word.kind == "but" and of_kind(words[:index], *PLACES):
            return False  # "Cleveland but not Memphis"
        if word.kind in ("not", "never"):
            return not (index and word.text in ("instead of", "rather than"))
        if word.kind in (
            "verb",
            "mode",
            "card",
            "card_word",
            "firepower",
            "ready_made",
            "automatic",
            "to",
            "from",
        ):
            return False
    return False


def left_over(words: Sequence[Word], verb: str, told: Sequence[str], plan: Plan) -> str:
    """A last check on any reading: each place and unit that was typed must be in what is told back."""
    cards = [word for word in of_kind(words, "number") if word.value > _SIDES and word.value in plan.hand]
    if verb == "strike" and cards:
        return f"I can't tell what {quoted(cards[0].text)} has to do with it."
    if verb not in ("move", "attack", "take", "bomb", "place", "play") or of_kind(
        words, "not", "except", "but", "near"
    ):
        return ""
    answer = " ".join(told).replace("partisan", "infantry partisan")
    for both, units in pairwise(words):
        if (
            (both.kind, units.kind) == ("both", "unit")
            and units.text.endswith("s")
            and _how_many(units.value, answer) == 1
        ):
            return "Only one of them can."
    for word in of_kind(words, "place", "unit") if not answer.startswith("Units in") else ():
        if (name(word.value) if word.kind == "place" else word.value) in answer:
            continue
        if (word.value, False) not in plan.battles():  # attackers are spoken of as being in their battle
            return f"I can't tell what {quoted(word.text)} has to do with it."
    return ""


def _how_many(kind: str, told: str) -> int:
    return sum(map(int, re.findall(rf"(\d+) {kind}", told)))
