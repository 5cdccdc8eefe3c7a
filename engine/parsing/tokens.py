"""A message as the network sees it. It is never told which hex, place or platoon is named, and can only point at one.

So it cannot learn the few boards of its examples by heart.
"""

from collections.abc import Callable
from dataclasses import dataclass

from engine.parsing.lexicon import Word, spelt
from engine.parsing.message import Message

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


def tokens_of(stage: tuple[str, ...], named: Callable[[Word], Token | None], message: Message) -> list[Token]:
    """One for the stage of the game, and one for each word. `named` knows the game's own things."""
    tokens = [Token("", tuple(f"stage {each}" for each in stage))]
    for word in message.words:
        typed = message.text[word.start : word.end]
        token = named(word) or _ordinary(word, typed)
        facts = [*token.facts, *(f"word {each}" for each in token.spelling)]
        if typed[:1].isupper():
            facts.append("capital")
        tokens.append(Token(token.name, tuple(facts), token.spelling))
    return tokens


def _ordinary(word: Word, typed: str) -> Token:
    if word.kind == "number":
        return Token(str(word.value), ("number", f"number {min(word.value, _MOST_COUNTED)}"))
    facts = (word.kind, f"{word.kind} {word.value}", *(["misspelt"] if word.misspelt else []))
    return Token("", facts, spelt(typed) or (word.text,))
