"""Telling a parser that could not follow a message from one that found a real doubt in it.

Only for the first are the networks' new orders saved without a question.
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
    "Where should",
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
# In a plain message these are real doubts. In a wordy one, they mostly come of words that it tied together wrongly.
_SIGNS_IN_PROSE = (
    "I can't follow an order with",
    "I can't tell what `",
    "I can't tell what to do about",
    "I can't tell what is cancelled",
    "It has two targets",
    "To choose a route",
    "is already",
    "spaces from",
)


def is_confused(answer: Answer, is_plain: bool) -> bool:
    cause = _UNKNOWN_WORDS.sub("", answer.refused).partition(". ")[0]
    signs = _SIGNS if is_plain else _SIGNS + _SIGNS_IN_PROSE
    return not cause or any(sign in cause for sign in signs)


def names_no_cause(answer: Answer) -> bool:
    """Other than words that are not known."""
    return not _UNKNOWN_WORDS.sub("", answer.refused)
