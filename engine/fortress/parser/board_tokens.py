"""Fortress America's spaces, units and cards, as the network sees them."""

from engine.fortress.components import SPACES, UNITS
from engine.fortress.state import View
from engine.parsing.lexicon import Word, spelt
from engine.parsing.tokens import Token

_MOST_UNITS = 8  # in one order, as a rule. A larger number is a card's, and all cards must look alike.


def named(view: View, word: Word) -> Token | None:
    if word.kind == "place":
        space = SPACES[word.value]
        sides = {unit.side for unit in view.position.units if unit.at == word.value}
        facts = {
            "space": True,
            "zone": bool(space.zone),
            "city": space.city,
            "own units there": view.own in sides,
            "enemy units there": bool(sides - {view.own}),
        }
        return Token(space.name, tuple(fact for fact, holds in facts.items() if holds))
    if word.kind == "region":
        return Token(word.text, ("space", "region"))
    if word.kind == "card":
        return Token(str(word.value), ("card",))
    if word.kind == "number":
        facts = {
            "number": True,
            f"number {word.value}": word.value <= _MOST_UNITS,
            "card in hand": word.value in view.secrets.hand,
        }
        return Token(str(word.value), tuple(fact for fact, holds in facts.items() if holds))
    if word.kind == "unit":
        name = UNITS[word.value].plural if word.text.endswith("s") else word.value
        return Token(name, ("unit", f"unit {name}"), spelt(word.text))
    return None
