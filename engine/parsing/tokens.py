"""A message as the network sees it. It is never told which hex, place or platoon is named, and can only point at one.

So it cannot learn the few boards of its examples by heart. The tokens are one for the stage of the game, one for each
word, and then some for the player's platoons, cards and saved orders, so that it can point at `the top one` or
`the second attack`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.parsing.lexicon import Word, spelt
from engine.parsing.message import Message

AMENDING = "amending"  # a stage, when some orders are saved
_NOT_TYPED = "not typed"  # the first fact of each token that follows the words
_START = 4  # letters
_MOST_COUNTED = 30  # larger numbers are all alike


@dataclass(frozen=True)
class Token:
    name: str  # how a strict order writes it
    facts: tuple[str, ...]  # what the lexicon and the board say of it
    spelling: tuple[str, ...] = ()  # the words that were typed, unless they name something on the board

    @property
    def is_typed(self) -> bool:
        return self.facts[0] != _NOT_TYPED

    @property
    def is_on_the_board(self) -> bool:
        """A hex, platoon, space or card. `a` may be only a word."""
        return self.facts[0] in ("hex", "platoon", "space", "card") and bool(self.name) and not self.spelling


def those_that_hold(facts: Mapping[str, object]) -> tuple[str, ...]:
    return tuple(fact for fact, holds in facts.items() if holds)


def not_typed(name: str, facts: Mapping[str, object], spelling: tuple[str, ...] = ()) -> Token:
    return Token(name, (_NOT_TYPED, *(f"untyped {fact}" for fact in those_that_hold(facts))), spelling)


def unknown(spelling: tuple[str, ...]) -> Token:
    """A word that the lexicon lacks. Its start may still give it away, as `heli` does for `helicóptero`."""
    return Token("", ("unknown", "unknown None", f"starts {''.join(spelling)[:_START]}"), spelling)


def typed_names(tokens: Sequence[Token]) -> list[str]:
    return [token.name for token in tokens if token.name and token.is_typed]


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
    if word.kind == "unknown":
        return unknown(spelt(typed) or (word.text,))
    facts = (word.kind, f"{word.kind} {word.value}", *(["misspelt"] if word.misspelt else []))
    return Token("", facts, spelt(typed) or (word.text,))
