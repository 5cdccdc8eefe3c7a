"""Changes of mind within a message.

One that mends the only order, or the last word, can be trusted. Any other is too easily applied to the wrong order.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from engine.parsing.lexicon import Word
from engine.parsing.message import Message
from engine.parsing.sentences import EMPTY

_OPENERS = (
    "sorry", "wait", "swap", "switch", "change", "make", "except", "scratch", "forget", "drop", "skip", "cancel",
    "hmm", "disregard", "ignore", "amend",
)  # fmt: skip
_ENDS_A_CLAUSE = ("comma", "stop", "newline", "query", "colon")
_ONE_ORDER, _TWO_ORDERS = 6, 14  # words that are parts of orders


def are_in(message: Message) -> bool:
    """Whether one follows the first order."""
    return any(
        mark.start > first.words[0].start for first in message.sentences[:1] for mark in _marks(message.words)
    )


def may_be_misread(message: Message) -> bool:
    """Any change counts if it begins with words like `hmm, no` and those were taken for talk."""
    marks = list(_marks(message.words))
    words = [word for sentence in message.sentences if not sentence.asks for word in sentence.words]
    parts = [
        word for word in words if word.kind not in (*EMPTY, "correction", "retraction") and word not in marks
    ]
    if any(first.end <= word.start < second.start for first, second in pairwise(marks) for word in parts):
        return True  # it changes its mind twice
    for mark in marks:
        before = [word for word in parts if word.start < mark.start]
        goes_on = len(parts) > _TWO_ORDERS or len(message.sentences) > 2
        is_long = len(before) > _ONE_ORDER or (len(before) > 1 and goes_on)
        if before and mark not in words and "no" in mark.text.split():
            return True
        if is_long and not _is_plain(before, _clause_after(mark, message.words, parts)):
            return True
    return False


def _marks(words: Sequence[Word]) -> Iterator[Word]:
    for before, word, after in zip(words, words[1:], [*words[2:], *words[-1:]], strict=False):
        opens_a_clause = before.kind in (*_ENDS_A_CLAUSE, "chat") or before.text == "wait"
        says_no = word.text == "no" and after.kind in ("comma", "both", "number", "place", "hex")
        is_an_opener = says_no or word.text == "hang on" or word.text.partition(" ")[0] in _OPENERS
        is_unmistakable = word.kind == "retraction" or (word.kind == "correction" and " " in word.text)
        could_be_one = not (word.misspelt or word.kind == "go") and (
            is_an_opener or word.kind == "correction"
        )
        if is_unmistakable or (
            opens_a_clause and could_be_one and not _is_of_saved_orders(word, after, words)
        ):
            yield word


def _is_of_saved_orders(word: Word, after: Word, words: Sequence[Word]) -> bool:
    """As `cancel B` is, if the message has said nothing of B."""
    is_a_name = after.kind == "place" or (len(after.text) == 1 and after.text.isalpha())
    said = any(each.text == after.text for each in words if each.start < word.start)
    return word.text == "cancel" and is_a_name and not said


def _clause_after(mark: Word, words: Sequence[Word], parts: Sequence[Word]) -> list[Word]:
    later = [word for word in parts if word.start > mark.start]
    rest = [word for word in words if later and word.start >= later[0].start]
    return [word for word in takewhile(lambda each: each.kind not in _ENDS_A_CLAUSE, rest) if word in parts]


def _is_plain(before: Sequence[Word], change: Sequence[Word]) -> bool:
    """As `to Reno, I mean Elko` is, or `actually A 1209`, or `scratch the Dallas one`."""
    kinds = [word.kind for word in change if word.kind not in ("to", "at", "not")]
    if kinds in ([before[-1].kind], ["unknown", "hex"], ["hex"]):
        return True
    named = {word.value for word in before if word.kind == "place"}
    places = [word.value for word in change if word.kind == "place"]
    takes_back = all(word.kind in ("place", "number") or word.value in ("stay", "remove") for word in change)
    return takes_back and len(places) == 1 and places[0] in named
