"""Foxtrot's platoons, hexes and objectives, as the network sees them."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from engine.foxtrot.deployment import Placement
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.parser.descriptions import descriptions
from engine.foxtrot.parser.legs import MANNERS
from engine.foxtrot.parser.words import hex_in, number_in
from engine.foxtrot.scenario.values import LETTERS
from engine.foxtrot.state import Order, Target, View
from engine.foxtrot.targets import objectives
from engine.parsing.lexicon import Word, spelt
from engine.parsing.message import Message
from engine.parsing.tokens import Token, amending, not_typed, tokens_of, typed_names

_USUAL_PLACES = ("hill", "centre", "objective", "flag", "exit", "post", "home", "enemy", "sighting")
_USUAL_OBJECTIVES = ("flag", "exit", "enemy cp", "own cp")
_MOST_LEGS = 3  # longer plans are all alike


def tokens_of_a_turn(
    view: View, plans: Mapping[str, Sequence[Order]], saved: Sequence[str], message: Message
) -> list[Token]:
    """`plans` has each platoon's order for each leg. `saved` are the letters of those in the draft."""
    drafted = {letter: plans[letter] for letter in saved}
    named = [drafted[letter] for letter in map(_letter, message.words) if letter in drafted]
    orders = [plan[0] for plan in named or drafted.values()]
    manners: set[str] = {
        manner for order in orders for manner in (order.speed, order.formation, order.combat)
    }
    stage = ("foxtrot orders", *amending(len(saved)))
    tokens = tokens_of(
        stage, partial(_named, view), partial(_in_saved_plans, view, drafted, manners), message
    )
    spots = {letter: platoon.tanks.values() for letter, platoon in view.platoons.items()}
    return tokens + [
        not_typed(letter, facts | _of_a_plan(view, plans[letter], message))
        for letter, facts in _of_platoons(view, spots, saved, tokens).items()
    ]


def tokens_of_set_up(view: View, placements: Mapping[str, Placement], message: Message) -> list[Token]:
    stage = ("foxtrot set-up", *amending(len(placements)))
    tokens = tokens_of(stage, partial(_named, view), partial(_in_saved_placements, placements), message)
    spots = {letter: placement.spots for letter, placement in placements.items()}
    return tokens + [
        not_typed(letter, facts | {placements[letter].formation: True})
        for letter, facts in _of_platoons(view, spots, list(placements), tokens).items()
    ]


def _of_platoons(
    view: View, spots: Mapping[str, Collection[Hex]], saved: Sequence[str], tokens: Sequence[Token]
) -> dict[str, dict[str, bool]]:
    typed, facts = typed_names(tokens), {}
    for letter, words in sorted(descriptions(view, spots).items()):
        facts[letter] = dict.fromkeys(words, True) | {
            "platoon": letter in saved,
            "platoon with no new order": letter not in saved,
            "letter typed": letter in typed,
            "size typed": str(len(spots[letter])) in typed,
            "hex typed": any(label(spot) in typed for spot in spots[letter]),
        }
        if letter in saved:
            facts[letter] |= {f"line {saved.index(letter) + 1}": True, "last": letter == saved[-1]}
    return facts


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
