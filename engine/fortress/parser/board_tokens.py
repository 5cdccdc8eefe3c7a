"""Fortress America's spaces, units and cards, as the network sees them."""

from collections.abc import Sequence
from functools import partial

from engine.fortress.components import CARDS, SPACES, UNITS
from engine.fortress.orders import Attack, Play
from engine.fortress.parser.pieces import Piece, follows_an_attack, grouped, pieces_in
from engine.fortress.state import View
from engine.fortress.wording import name, region_text
from engine.parsing.lexicon import Word, spelt
from engine.parsing.message import Message
from engine.parsing.sentences import of_kind
from engine.parsing.tokens import Token, amending, not_typed, those_that_hold, tokens_of, typed_names, unknown
from engine.protocol import Draft

_MOST_UNITS = 8  # in one order, as a rule. A larger number is a card's, and all cards must look alike.
# Of a draft that is longer than this, the networks see the ends, and the lines whose number is typed.
_MOST_LINES = 8
_MOST_PLACES, _MANY_UNITS = 3, 4  # in one line
# Each starts a territory's name, and in a terse order the parser reads it so.
_SELDOM_A_PLACE = (
    "seat",
    "port",
    "bitter",
    "butt",
    "yell",
    "flag",
    "flags",
    "jack",
    "buff",
    "main",
    "char",
    "tall",
)
_STEM = 4  # letters, which `mines` shares with `mineral`


def tokens_in(view: View, saved: Draft, message: Message) -> list[Token]:
    pieces = pieces_in(saved)
    stage = (view.position.stage, view.own, *amending(len({piece.undertaking for piece in pieces})))
    tokens = tokens_of(stage, partial(_named, view), partial(_in_saved_orders, pieces), message)
    typed = set(typed_names(tokens))
    for line in grouped(pieces, lambda piece: piece.line):
        number = line[0].line
        if len(saved) <= _MOST_LINES or str(number) in typed or number in (1, len(saved)):
            tokens += [_of_a_line(line, len(saved), typed), *_of_its_places(line, typed)]
    return tokens + _of_the_hand(view, message)


def _of_the_hand(view: View, message: Message) -> list[Token]:
    """For a message that may describe a card, as `the desert one` and `the card with the helicopter` do."""
    said = {part for word in message.words for part in word.text.split()}
    may_be_any = of_kind(message.words, "card_word") or said & {"one", "ones"}
    named = {word.value for word in of_kind(message.words, "card", "number", "unit", "place")}
    tokens = []
    for number in view.secrets.hand:
        card = CARDS[number]
        about = tuple(word for word in spelt(f"{card.title} {region_text(card.where)}") if len(word) > 3)
        facts = {
            "card": True,
            "card typed": number in named,
            "word typed": any(word[:_STEM] == each[:_STEM] for word in about for each in said),
            "unit typed": named & {*card.place, *(card.destroy.kinds if card.destroy else ())},
            "place typed": named & {card.where.at, card.where.next_to} - {None},
            "places": card.place,
            "destroys": card.destroy,
            "lifts": card.airlift,
        }
        if may_be_any or (facts["word typed"] and not facts["card typed"]):
            tokens.append(not_typed(str(number), facts, about))
    return tokens


def _of_a_line(pieces: Sequence[Piece], lines: int, typed: set[str]) -> Token:
    first = pieces[0]
    facts = {
        type(first.order).__name__: True,
        "follows an attack": follows_an_attack(first.order),
        "firepower": isinstance(first.order, Attack) and first.order.firepower,
        f"line {min(first.line, _MOST_LINES)}": True,
        "last": first.line == lines,
        "last but one": first.line == lines - 1,
        "number typed": str(first.line) in typed,
        "card typed": isinstance(first.order, Play) and str(first.order.card) in typed,
        "unit typed": any(piece.kind and {piece.kind, UNITS[piece.kind].plural} & typed for piece in pieces),
        "place typed": any(
            name(code) in typed for piece in pieces for code in (piece.goal, piece.at) if code
        ),
        f"units {min(len(pieces), _MANY_UNITS)}": True,
    }
    return not_typed(f"line {first.line}", facts | {piece.kind: True for piece in pieces if piece.kind})


def _of_its_places(pieces: Sequence[Piece], typed: set[str]) -> list[Token]:
    """Where its units go, and then where they are. A card's many places are left out."""
    first = pieces[0]
    places = dict.fromkeys(filter(None, [first.goal, *(piece.at for piece in pieces)]))
    return [
        not_typed(
            name(code),
            {
                "goal" if code == first.goal else "place": True,
                "zone": SPACES[code].zone,
                "city": SPACES[code].city,
                "place typed": name(code) in typed,
            },
        )
        for code in places
        if len(places) <= _MOST_PLACES
    ]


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
    if word.kind == "place" and word.text in _SELDOM_A_PLACE:
        return unknown((word.text,))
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
        return Token(space.name, those_that_hold(facts))
    if word.kind == "region":
        return Token(word.text, ("space", "region"))
    if word.kind == "card":
        if word.value not in view.secrets.hand and spelt(word.text) != spelt(CARDS[word.value].title):
            return unknown(spelt(word.text))  # `fire 12` is not about Refinery Fire
        return Token(str(word.value), ("card",))
    if word.kind == "number":
        facts = {
            "number": True,
            f"number {word.value}": word.value <= _MOST_UNITS,
            "card in hand": word.value in view.secrets.hand,
        }
        return Token(str(word.value), those_that_hold(facts))
    if word.kind == "unit":
        kind = UNITS[word.value].plural if word.text.endswith("s") else word.value
        return Token(kind, ("unit", f"unit {kind}"), spelt(word.text))
    return None
