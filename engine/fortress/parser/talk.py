"""Telling talk from orders."""

from collections.abc import Sequence
from itertools import pairwise

from engine.fortress.parser.vocabulary import PLACES, SUBSTANCE
from engine.parsing.lexicon import Word
from engine.parsing.sentences import of_kind

_QUALIFYING = (
    "verb", "mode", "correction", "retraction", "only", "each", "instead", "then", "attacked", "never", "always",
    "cities", "default", "if", "except", "nobody", "back", "direction", "colour", "card_word",
)  # fmt: skip
# Talk uses these verbs too, so they need something to act on.
_EVERYDAY_VERBS = {
    "stay",
    "take",
    "move",
    "place",
    "attack",
    "hit",
    "play",
    "kill",
    "remove",
    "reinforce",
    "defend",
}
_WHOLE_ORDERS = ("card", "card_word", "ready_made", "firepower", "automatic", "by_hand", "colour", "nobody")
_PRAISE = ("nice", "good", "great", "lucky", "your", "that", "bad", "what")


def _says(words: Sequence[Word], *texts: str) -> bool:
    return any(word.text in texts for word in words)


def is_aside(part: Sequence[Word], earlier: Sequence[Word]) -> bool:
    """Whether a part of a sentence gives a reason, tells of the past, or chats."""
    if of_kind(part[:1], "because") and (
        of_kind(earlier, *SUBSTANCE, "verb") or not of_kind(part, "verb", "card", "to")
    ):
        return True
    if of_kind(part, "statement") and not of_kind(part, "if", "attacked"):
        return True
    said = of_kind(part, *SUBSTANCE, *_QUALIFYING)
    if [word.text for word in said] == ["one"] and of_kind(part, "chat", "unknown"):
        return not earlier  # "quick one before work"
    if said or _says(part, "standing"):
        return False
    personal = _says(part, "i", "im", "you", "we", "its", "thats")
    return bool(of_kind(part, "chat") or personal or (not earlier and of_kind(part, "unknown")))


def orders_nothing(words: Sequence[Word], inherited_verb: str) -> bool:
    loose = of_kind(words, "chat", "unknown")
    chatty = bool(loose) and not _says(words, "please", "pls")
    if of_kind(words, "verb", "mode"):
        praised = any(a.text in _PRAISE and b.kind == "verb" for a, b in pairwise(words))
        threatened = any(
            a.value in ("attack", "kill", "hit") and b.text in ("me", "us") for a, b in pairwise(words)
        )
        everyday = {word.value for word in of_kind(words, "verb")} <= _EVERYDAY_VERBS
        has_object = of_kind(words, *SUBSTANCE, "all", "mode", "them", "card_word", "line", "direction")
        commands = words[0].kind == "verb" and not of_kind(words, "chat")  # "attack Narnia"
        return praised or threatened or (chatty and everyday and not (has_object or commands))
    banter = (
        len(loose) > 1
        and of_kind(loose, "chat")
        and _says(words, "you", "your", "u", "ur", "he", "his", "these", "those")
    )
    if banter and not of_kind(words, "to", "from", "card", "ready_made"):
        return True
    if of_kind(words, *_WHOLE_ORDERS) or (
        (_says(words, "change") or of_kind(words, "only", "instead")) and of_kind(words, "number")
    ):
        return False
    if of_kind(words, *PLACES) and len(of_kind(words, *PLACES, "unit", "number", "troops", "to", "all")) > 1:
        return False
    if (inherited_verb or _says(words, "too", "also", "as well")) and of_kind(words, *SUBSTANCE):
        return False
    return chatty or not of_kind(words, *PLACES, "unit")
