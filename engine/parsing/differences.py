"""A change to saved orders as a proofreader would mark it: what goes is struck out, and what is new is bold."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import product

DETAILS = " · "  # what follows this in an order is shown only if it changes
_ALIKE = 0.5  # of their words, for one order to be shown as a change to another


def marked_changes(before: Sequence[str], after: Sequence[str]) -> tuple[str, ...]:
    """Each order that changes, goes or is new. Empty if orders are only added, since those are clear as they stand."""
    gone = list((Counter(before) - Counter(after)).elements())
    new = list((Counter(after) - Counter(before)).elements())
    if not gone:
        return ()
    pairs = [(old, now) for old, now in product(gone, new) if old.split()[0] == now.split()[0]]
    likeness = {pair: _compared(*pair).ratio() for pair in pairs}
    changed = []
    for old, now in sorted(pairs, key=lambda pair: -likeness[pair]):
        if likeness[old, now] >= _ALIKE and old in gone and now in new:
            gone.remove(old)
            new.remove(now)
            changed.append(_marked(*_without_the_same_details(old, now)))
    return (*(f"~~{order}~~" for order in gone), *changed, *(f"**{order}**" for order in new))


def _without_the_same_details(old: str, now: str) -> tuple[str, str]:
    (was, _, old_details), (is_now, _, details) = old.partition(DETAILS), now.partition(DETAILS)
    return (was, is_now) if old_details == details else (old, now)


def _words(order: str) -> list[str]:
    """A count stays with what it counts."""
    return re.findall(r",|\b\d\d? [a-z]+|[^\s,]+", order)


def _compared(old: str, now: str) -> SequenceMatcher[str]:
    return SequenceMatcher(None, _words(old), _words(now), autojunk=False)


def _marked(old: str, now: str) -> str:
    old_words, words, parts = _words(old), _words(now), []
    for action, start, end, new_start, new_end in _compared(old, now).get_opcodes():
        were, are = old_words[start:end], words[new_start:new_end]
        parts += are if action == "equal" else [*_between("~~", were), *_between("**", are)]
    return " ".join(parts).replace(" ,", ",")


def _between(mark: str, words: list[str]) -> list[str]:
    """A comma at either end stays outside, where it can't upset the Markdown."""
    text = " ".join(words)
    if not (core := text.strip(", ")):
        return words if mark == "**" else []
    return [text.replace(core, f"{mark}{core}{mark}", 1)]
