"""Telling a parser that could not follow a message from one that found a real doubt in it.

Only for the first are the network's orders saved without a question.
"""

import re

from engine.protocol import Answer

_UNKNOWN_WORDS = re.compile(r"(?:I don't know `[^`]*`\. ?)*")
_SIGNS = (
    # It made nothing of the words.
    "I can't make an order",
    "I can't tell whether that is an order",
    "has to do with it",
    "does not say where",
    "names no platoon",
    "Give a size",
    # It asks only for what is missing.
    "Do you mean this",
    "Which do you mean",
    "How many of which unit",
    # It may have tied a number or a place to the wrong thing.
    "is not a hex",
    "It has two sizes",
    "You have no",
    "You have only",
    "You already hold",
    "That would be more than",
    "0 of your units",
)


def is_confused(answer: Answer) -> bool:
    cause = _UNKNOWN_WORDS.sub("", answer.refused).partition(". ")[0]
    return bool(answer.refused) and (not cause or any(sign in cause for sign in _SIGNS))
