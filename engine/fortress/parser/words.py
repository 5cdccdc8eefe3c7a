"""Exact names of places, units and cards, for umpires' edits, case files, odds and close-ups.

Players' orders are read more freely, through `vocabulary`.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Literal

from engine.fortress.components import CARDS, KINDS, SPACES, TERRITORIES, UNITS
from engine.text import closest, plain_lines

Sort = Literal["place", "unit", "number", "card", "verb", "key", "unknown"]

_VERBS = {
    "move": "move|moves|send|fly|advance|withdraw|enter|take|occupy|land|jump|march|capture",
    "attack": "attack|attacks|atk|bomb|assault",
    "hunt": "hunt",
    "declare": "declare",
    "place": "place|reinforce|reinforcements|deploy|bring|put|add",
    "play": "play",
    "strike": "strike|terrorist strike",
    "mode": "go covert|go open|goes covert|goes open|turn covert|turn open|hide|reveal",
    "target": "target|hit",
    "retreat": "retreat",
    "defend": "defend|defence|defense",
    "colour": "colour|color",
    "remove": "remove|undo|cancel|delete",
    "pass": "pass|hold|all hold|nothing|do nothing|no moves",
}
_KEYS = {
    "from": "from|out of",
    "to": "to|too|into|toward|towards|onto",
    "in": "in|at|on",
    "via": "via|through",
    "using": "using|for",
    "all": "all|everything|everyone|every",
    "covert": "covert|covertly|hidden",
    "open": "open|openly",
    "later": "then|later|afterwards|second move|second movement|after combat|after the battle",
    "firepower": "maximum firepower|max firepower|maximum fire power|max fp|firepower|max",
    "destroy": "destroy|kill|sabotage",
    "never": "never",
    "always": "always",
    "cities": "cities",
    "default": "default",
    "red": "red",
    "yellow": "yellow",
    "not": "not|no|don't|dont|except|but|without|unless|if",
    "": "with|w|and|the|a|an|my|of|unit|units|card|cards|line|lines|"
    "first|only|use|please|pls|plz|thanks|thx|zone|green|go|them|x|also|ok|now",
}
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_WORD = re.compile(r"\b[ybr][1-6]\b|\d+|[^\W\d_]+(?:'[^\W\d_]+)?", re.IGNORECASE)
_SHORTEST_ABBREVIATION = 4
_SHORTEST_SECOND_WORD = 3


def _spelt(text: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(text))


def _vocabulary() -> dict[tuple[str, ...], tuple[Sort, Any]]:
    known: dict[tuple[str, ...], tuple[Sort, Any]] = {}
    for code, space in SPACES.items():
        known |= {_spelt(name): ("place", code) for name in (code, space.name, *space.also)}
    for kind in KINDS:
        known |= {_spelt(name): ("unit", kind) for name in (kind, UNITS[kind].plural, *UNITS[kind].also)}
    known |= {_spelt(card.title): ("card", number) for number, card in CARDS.items()}
    known |= {(word,): ("number", number) for number, word in enumerate(_NUMBERS, 1)}
    known |= {_spelt(text): ("verb", verb) for verb, texts in _VERBS.items() for text in texts.split("|")}
    known |= {_spelt(text): ("key", key) for key, texts in _KEYS.items() for text in texts.split("|")}
    return known


def _abbreviations() -> dict[str, str]:
    """Each start of a territory's name that reaches into its last word and fits no other."""
    begun: dict[str, list[str]] = defaultdict(list)
    for code in TERRITORIES:
        first, gap, last = " ".join(_spelt(SPACES[code].name)).rpartition(" ")
        for length in range(_SHORTEST_SECOND_WORD if gap else _SHORTEST_ABBREVIATION, len(last) + 1):
            begun[first + gap + last[:length]].append(code)
    return {start: codes[0] for start, codes in begun.items() if len(codes) == 1}


KNOWN = _vocabulary()
_LONGEST = max(map(len, KNOWN))
ABBREVIATIONS = _abbreviations()
_RESPELLINGS = {" ".join(words): meaning for words, meaning in KNOWN.items() if len(" ".join(words)) > 3}
_BY_SIZE = {size: [known for known in _RESPELLINGS if known.count(" ") == size - 1] for size in (1, 2, 3)}


@dataclass(frozen=True)
class Word:
    sort: Sort
    value: Any  # for an unknown word, what it may have meant
    line: int
    start: int
    end: int
    text: str

    def is_key(self, *keys: str) -> bool:
        return self.sort == "key" and self.value in keys


def words_in(text: str) -> tuple[list[str], list[Word]]:
    """A message's lines, and the words of them all. A name may be wrapped over two lines."""
    lines = plain_lines(text)
    found = [(number, match) for number, line in enumerate(lines) for match in _WORD.finditer(line)]
    spelt = [match[0].lower() for _, match in found]
    words, index = [], 0
    while index < len(found):
        size, sort, value = _meaning(spelt, index)
        (line, first), (last_line, last) = found[index], found[index + size - 1]
        end = last.end() if last_line == line else len(lines[line])
        words.append(Word(sort, value, line, first.start(), end, " ".join(spelt[index : index + size])))
        index += size
    return lines, words


def _meaning(spelt: list[str], index: int) -> tuple[int, Sort, Any]:
    for size in range(min(_LONGEST, len(spelt) - index), 0, -1):
        meaning = KNOWN.get(tuple(spelt[index : index + size]))
        after = KNOWN.get(tuple(spelt[index + size : index + size + 1]), ("", ""))
        # In "2 blue 3 infantry" the blue is not the zone Blue 3.
        counted_before = index > 0 and spelt[index - 1].isdecimal()
        if meaning and not (
            spelt[index] == "blue" and meaning[0] == "place" and counted_before and after[0] == "unit"
        ):
            return size, *meaning
    word = spelt[index]
    if word.isdecimal() and len(word) < 4:
        return 1, "number", int(word)
    for size in (1, 2):
        if code := ABBREVIATIONS.get(" ".join(spelt[index : index + size])):
            return size, "place", code
    for size in (3, 2, 1):
        phrase = " ".join(spelt[index : index + size])
        if index + size <= len(spelt) and (guess := closest(phrase, _BY_SIZE[size])):
            sort, value = _RESPELLINGS[guess]
            return size, "unknown", SPACES[value].name if sort == "place" else guess
    return 1, "unknown", None
