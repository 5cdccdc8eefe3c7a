"""Hexes as they are spoken: `sixteen oh five`, or `one six zero five`."""

import re

_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = (
    "ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_VALUES = {word: value for value, word in enumerate(("zero", *_UNITS, *_TEENS, "twenty"))}
_VALUES |= {"oh": 0, "niner": 9, "thirty": 30}

_UNIT = f"(?:{'|'.join(_UNITS)}|niner)"
_DIGIT = f"(?:zero|oh|{_UNIT})"
_PAIR = f"(?:(?:zero|oh) {_UNIT}|{'|'.join(_TEENS)}|(?:twenty|thirty)(?:[ -]{_UNIT})?)"
_BY_DIGITS = re.compile(rf"(?ia)\b{_DIGIT}(?:[ -]{_DIGIT}){{3}}\b")
# A lone digit is a column only where a hex must come: in `A two nineteen fourteen` it stands for `to`.
_BY_PAIRS = re.compile(rf"(?ia)\b({_PAIR}|(?<=\b(?:at|to|on) ){_UNIT}) ({_PAIR})\b")


def with_hexes_in_figures(text: str) -> str:
    text = _BY_DIGITS.sub(lambda found: "".join(map(str, _values(found[0]))), text)
    return _BY_PAIRS.sub(lambda found: "".join(f"{sum(_values(part)):02}" for part in found.groups()), text)


def _values(spoken: str) -> list[int]:
    return [_VALUES[word] for word in re.split("[ -]", spoken.casefold())]
