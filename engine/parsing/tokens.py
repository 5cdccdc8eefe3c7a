"""A message as the network sees it. It is never told which hex, place or platoon is named, and can only point at one.

So it cannot learn the few boards of its examples by heart. The tokens are one for the stage of the game, one for each
word, and then some for the saved orders, so that it can point at `the one that is holding` or `the second attack`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.parsing.lexicon import Word, spelt
from engine.parsing.message import Message

AMENDING = "amending"  # a stage, when some orders are saved
# The first fact of a token that stands for a saved order, or for a place in one.
OF_THE_DRAFT = "of the draft"
_MOST_COUNTED = 30  # larger numbers are all alike


@dataclass(frozen=True)
class Token:
    name: str  # how a strict order writes it
    facts: tuple[str, ...]  # what the lexicon and the board say of it
    spelling: tuple[str, ...] = ()  # the words that were typed, unless they name something on the board

    @property
    def is_on_the_board(self) -> bool:
        """A hex, platoon, space or card. `a` may be only a word."""
        return self.facts[0] in ("hex", "platoon", "space", "card") and bool(self.name) and not self.spelling


def those_that_hold(facts: Mapping[str, object]) -> tuple[str, ...]:
    return tuple(fact for fact, holds in facts.items() if holds)


def of_the_draft(name: str, facts: Mapping[str, object]) -> Token:
    return Token(name, (OF_THE_DRAFT, *(f"draft {fact}" for fact in those_that_hold(facts))))


def typed_names(tokens: Sequence[Token]) -> list[str]:
    return [token.name for token in tokens if token.name and token.facts[0] != OF_THE_DRAFT]


def words_and_tokens(message: Message, tokens: Sequence[Token]) -> Iterator[tuple[Word, Token]]:
    return zip(message.words, tokens[1:], strict=False)


def amending(orders: int) -> tuple[str, ...]:
    """The stage, with so many orders saved. If there is only one, a message need not say which it changes."""
    if orders == 1:
        return AMENDING, "one order"
    return (AMENDING,) if orders else ()


def is_amending(tokens: Sequence[Token]) -> bool:
    return f"stage {AMENDING}" in tokens[0].facts


def tokens_of(
    stage: tuple[str, ...],
    named: Callable[[Word], Token | None],
    in_saved_orders: Callable[[Word], set[str]],
    message: Message,
) -> list[Token]:
    """One for the stage of the game, and one for each word.

    `named` knows the game's own things, and `in_saved_orders` what part each has in the saved orders.
    """
    tokens = [Token("", tuple(f"stage {each}" for each in stage))]
    for word in message.words:
        typed = message.text[word.start : word.end]
        token = named(word) or _ordinary(word, typed)
        facts = [*token.facts, *(f"word {each}" for each in token.spelling), *sorted(in_saved_orders(word))]
        if typed[:1].isupper():
            facts.append("capital")
        tokens.append(Token(token.name, tuple(facts), token.spelling))
    return tokens


def _ordinary(word: Word, typed: str) -> Token:
    if word.kind == "number":
        return Token(str(word.value), ("number", f"number {min(word.value, _MOST_COUNTED)}"))
    facts = (word.kind, f"{word.kind} {word.value}", *(["misspelt"] if word.misspelt else []))
    return Token("", facts, spelt(typed) or (word.text,))
