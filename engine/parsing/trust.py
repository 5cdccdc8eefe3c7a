"""Checks on a meaning that only the networks have found, before it is saved without a question."""

import re
from collections.abc import Sequence
from itertools import pairwise

from engine.parsing.edits import edits_and_orders
from engine.parsing.guesses import Meaning
from engine.parsing.lexicon import Word
from engine.parsing.message import Message
from engine.parsing.sentences import MARKS, of_kind, until_comma
from engine.parsing.tokens import Token
from engine.protocol import Draft

# The game has no order that these could be a part of.
_DOUBTFUL = ("if", "or", "beyond", "either_way", "foreign", "odd_shape", "vague", "pace")
_BEFORE_A_NAME = ("to", "at", "toward", "from", "via")
_RULING_OUT = ("not", "except", "instead", "but")
_MANNERS = ("speed", "formation", "combat")
_REPLACING = re.compile(
    r"(?i)\b(?:instead|rather|replace|wrong|in (?:place|lieu) of|in (?:its|their) place"
    r"|(?:swap|trade)\b.* for|after all|scratch that)\b"
)


def may_be_saved(meaning: Meaning, saved: Draft, message: Message, tokens: Sequence[Token]) -> bool:
    """However sure the networks are, these are asked about."""
    words = message.words_outside_talk
    typed = {token.name for token in tokens}
    return not (
        any(sentence.asks for sentence in message.sentences)
        or of_kind(words, *_DOUBTFUL)
        or any(_goes_somewhere_unknown(sentence.words) for sentence in message.sentences)
        or any(word.isdecimal() and int(word) > 2 and word not in typed for word in meaning.wording)
        or takes_nothing_back(saved, meaning.reading.draft, message)
        or _orders_what_is_denied(meaning, message, tokens)
    )


def _goes_somewhere_unknown(words: Sequence[Word]) -> bool:
    """As `to souix falls` does, and `to attend Scranton` does not."""
    return any(
        word.kind in _BEFORE_A_NAME
        and after.kind == "unknown"
        and not of_kind(until_comma(words[index:]), "place", "hex")
        for index, (word, after) in enumerate(pairwise(words))
    )


def _orders_what_is_denied(meaning: Meaning, message: Message, tokens: Sequence[Token]) -> bool:
    """Whether it uses the first name, direction or manner that follows a `not` or an `off`."""
    edits, orders = edits_and_orders(meaning.wording)
    ordered = " ".join([*orders, *(word for edit in edits for word in edit.new)])
    words, is_denied = message.words_outside_talk, False
    for word, token in zip(message.words, tokens[1:], strict=True):
        part = word.value if word.kind == "direction" else _part_of_an_order(word, token)
        denies = word.kind == "not" or (word.kind == "from" and word.text.startswith("off"))
        if denies or word.kind in (*MARKS, "stop"):
            is_denied = denies and word in words
        elif is_denied and part and token.facts[0] != "platoon":
            if part in ordered:
                return True
            is_denied = False
    return False


def uses_every_part(meaning: Meaning, saved: Draft, message: Message, tokens: Sequence[Token]) -> bool:
    """Whether each name and manner that was typed has its part, or is ruled out."""
    words, orders = message.words_outside_talk, " ".join([*meaning.wording, *meaning.reading.draft, *saved])
    unused = [
        word
        for word, token in zip(message.words, tokens[1:], strict=True)
        if word in words and _part_of_an_order(word, token) not in orders
    ]
    return len(unused) <= len(of_kind(words, *_RULING_OUT))


def takes_nothing_back(saved: Draft, draft: Draft, message: Message) -> bool:
    """Whether a message that speaks of replacing a saved order would only add to them."""
    return bool(saved and set(saved) < set(draft) and _REPLACING.search(message.text))


def _part_of_an_order(word: Word, token: Token) -> str:
    """As a draft would spell it. Nothing for a word that an order can do without."""
    if word.kind in (*_MANNERS, "unit"):
        return str(word.value).replace("_", " ")
    return token.name if token.is_on_the_board else ""
