"""Foxtrot's platoons, hexes and objectives, as the network sees them."""

from collections.abc import Mapping, Sequence
from functools import partial

from engine.foxtrot.deployment import Placement
from engine.foxtrot.hexes import Hex, label, point
from engine.foxtrot.parser.legs import MANNERS
from engine.foxtrot.parser.places import middle_of
from engine.foxtrot.parser.words import hex_in, number_in
from engine.foxtrot.scenario.values import LETTERS
from engine.foxtrot.state import Order, Target, View
from engine.foxtrot.targets import objectives
from engine.parsing.lexicon import Word, spelt
from engine.parsing.message import Message
from engine.parsing.tokens import Token, amending, of_the_draft, tokens_of, typed_names

_USUAL_PLACES = ("hill", "centre", "objective", "flag", "exit", "post", "home", "enemy", "sighting")
_USUAL_OBJECTIVES = ("flag", "exit", "enemy cp", "own cp")
_MOST_LEGS = 3  # longer plans are all alike


def tokens_of_a_turn(view: View, plans: Mapping[str, Sequence[Order]], message: Message) -> list[Token]:
    """`plans` has the order for each leg, of each platoon that has a saved one."""
    named = [plans[letter] for letter in map(_letter, message.words) if letter in plans]
    orders = [plan[0] for plan in named or plans.values()]
    manners: set[str] = {
        manner for order in orders for manner in (order.speed, order.formation, order.combat)
    }
    stage = ("foxtrot orders", *amending(len(plans)))
    tokens = tokens_of(stage, partial(_named, view), partial(_in_saved_plans, view, plans, manners), message)
    middles = {letter: middle_of(view, letter) for letter in plans}
    return tokens + [
        of_the_draft(letter, _of_a_platoon(letter, middles, tokens) | _of_a_plan(view, plan, message))
        for letter, plan in sorted(plans.items())
    ]


def tokens_of_set_up(view: View, placements: Mapping[str, Placement], message: Message) -> list[Token]:
    stage = ("foxtrot set-up", *amending(len(placements)))
    tokens = tokens_of(stage, partial(_named, view), partial(_in_saved_placements, placements), message)
    middles = {letter: sorted(each.spots)[len(each.spots) // 2] for letter, each in placements.items()}
    return tokens + [
        of_the_draft(
            letter, _of_a_platoon(letter, middles, tokens) | _of_a_placement(view, each, placements, tokens)
        )
        for letter, each in sorted(placements.items())
    ]


def _of_a_platoon(letter: str, middles: Mapping[str, Hex], tokens: Sequence[Token]) -> dict[str, bool]:
    """`middles` is of each platoon that has a saved order, as the draft lists them."""
    letters, from_the_north = list(middles), sorted(middles, key=lambda each: point(middles[each])[1])
    return {
        "platoon": True,
        "letter typed": letter in typed_names(tokens),
        f"line {letters.index(letter) + 1}": True,
        "last": letter == letters[-1],
        "northern": letter == from_the_north[0],
        "southern": letter == from_the_north[-1],
    }


def _of_a_plan(view: View, plan: Sequence[Order], message: Message) -> dict[str, bool]:
    order, targets = plan[0], [leg.target for leg in plan]
    manners = (order.speed, order.formation, order.combat)
    typed = [_spot_of(view, word) for word in message.words]
    facts = dict.fromkeys([*manners, f"legs {min(len(plan), _MOST_LEGS)}"], True)
    for name, target in objectives(view.position, view.own).items():
        facts[f"to {name if name in _USUAL_OBJECTIVES else 'hill'}"] = target in targets
    return facts | {
        "holds": order.target is None,
        "faces": bool(order.facing),
        "manner typed": any(word.kind in MANNERS and word.value in manners for word in message.words),
        "target typed": any(spot and spot in targets for spot in typed),
    }


def _of_a_placement(
    view: View, placement: Placement, placements: Mapping[str, Placement], tokens: Sequence[Token]
) -> dict[str, bool]:
    size, sizes = len(placement.spots), [len(each.spots) for each in placements.values()]
    typed = typed_names(tokens)
    return {
        placement.formation: True,
        "largest": size == max(sizes),
        "smallest": size == min(sizes),
        "on own cp": view.force.post in placement.spots,
        "size typed": str(size) in typed,
        "target typed": any(label(spot) in typed for spot in placement.spots),
    }


def _letter(word: Word) -> str:
    return str(word.value) if word.kind == "letter" else word.text.upper()


def _in_saved_plans(
    view: View, plans: Mapping[str, Sequence[Order]], manners: set[str], word: Word
) -> set[str]:
    if plan := plans.get(_letter(word)):
        return {"saved platoon", *(["saved waypoints"] if plan[1:] else [])}
    if word.kind in MANNERS:
        return {"saved manner"} if word.value in manners else set()
    spot = _spot_of(view, word)
    return {
        "saved target" if leg is plan[-1] else "saved waypoint"
        for plan in plans.values()
        for leg in plan
        if spot and leg.target == spot
    }


def _spot_of(view: View, word: Word) -> Target:
    if word.kind == "place":
        return objectives(view.position, view.own).get("own cp" if word.value == "home" else word.value)
    return hex_in(word) if word.kind == "hex" else None


def _in_saved_placements(placements: Mapping[str, Placement], word: Word) -> set[str]:
    if _letter(word) in placements:
        return {"saved platoon"}
    is_taken = word.kind == "hex" and any(hex_in(word) in each.spots for each in placements.values())
    return {"saved tank"} if is_taken else set()


def _named(view: View, word: Word) -> Token | None:
    if word.kind == "letter" or word.text.upper() in tuple(LETTERS):
        could_be_english = ("a",) if word.text == "a" else ()
        return Token(_letter(word), ("platoon",), could_be_english)
    if word.kind == "hex":
        spot = hex_in(word)
        is_held = any(spot in platoon.tanks.values() for platoon in view.platoons.values())
        return Token(label(spot), ("hex", *(["own tank there"] if is_held else [])))
    if word.kind in ("count", "strength"):
        count = number_in(word.meaning("count"))
        return Token(str(count), ("number", "of tanks", f"number {count}"))
    if word.kind == "side":
        return Token("", ("own side" if word.value == view.own else "enemy side",))
    if word.kind == "place" and word.value not in _USUAL_PLACES:
        # A scenario's own objective is spoken of as the hill is.
        return Token(word.value, ("place", "place hill"))
    if word.kind in ("place", "way", "outermost"):
        is_written_as_typed = word.kind == "outermost" or word.value in ("post", "enemy", "sighting")
        name = word.text if is_written_as_typed else word.value
        return Token(name, (word.kind, f"{word.kind} {word.value}"), spelt(word.text))
    return None
