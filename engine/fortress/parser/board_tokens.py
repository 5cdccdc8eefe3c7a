"""Fortress America's spaces, units and cards, as the network sees them."""

from collections.abc import Sequence
from functools import partial

from engine.fortress.components import SPACES, UNITS
from engine.fortress.parser.pieces import Piece, pieces_in
from engine.fortress.state import View
from engine.parsing.lexicon import Word, spelt
from engine.parsing.message import Message
from engine.parsing.tokens import Token, amending, tokens_of
from engine.protocol import Draft

_MOST_UNITS = 8  # in one order, as a rule. A larger number is a card's, and all cards must look alike.


def tokens_in(view: View, saved: Draft, message: Message) -> list[Token]:
    pieces = pieces_in(saved)
    stage = (view.position.stage, view.own, *amending(len({piece.undertaking for piece in pieces})))
    return tokens_of(stage, partial(_named, view), partial(_in_saved_orders, pieces), message)


def _in_saved_orders(pieces: Sequence[Piece], word: Word) -> set[str]:
    facts = set()
    for piece in pieces:
        if word.kind == "place" and word.value in (piece.goal, piece.at):
            facts.add(f"{'goal' if word.value == piece.goal else 'place'} of a saved {piece.verb}")
        elif word.kind == "unit" and word.value == piece.kind:
            facts.add("saved unit")
        elif word.kind in ("card", "number") and f"play {word.value}" in piece.names:
            facts.add("saved card")
        elif word.kind == "verb" and word.value == piece.verb:
            facts.add("saved verb")
    return facts


def _named(view: View, word: Word) -> Token | None:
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
