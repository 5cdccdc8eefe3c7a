"""How likely each word of a message is to be talk, such as a reason or a joke, and no part of an order.

No list of words can tell: `so B takes the hill` orders, and `so B can take the hill` explains. A small conditional
random field does. `tools/train_talk.py` fits it to the messages in tests/orders, and must be run again whenever
`features` or the word files change.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from pycrfsuite import Tagger

from engine.parsing.lexicon import Word

TALK, ORDER = "talk", "order"
_MARKS = ("stop", "query", "newline", "comma", "colon")
_ENDS_CLAUSE = (*_MARKS, "because", "but")
_LOOSE = ("chat", "unknown", "statement")
# The spelling of these says more than their kind. For a hex or a city, it is the other way round.
_SMALL = (*_LOOSE, "filler", "because", "if", "not", "at", "to", "in", "them", "theirs", "foes", "then")
_NEAR = 5  # words


@cache
def _model() -> bytes:
    return (files("engine.parsing") / "talk.crfsuite").read_bytes()


def chances_of_talk(words: Sequence[Word], text: str) -> list[float]:
    tagger = Tagger()  # a new one, since threads cannot share it
    tagger.open_inmemory(_model())
    tagger.set(features(words, text))
    return [tagger.marginal(TALK, index) for index in range(len(words))]


def features(words: Sequence[Word], text: str) -> list[list[str]]:
    """For each word: itself, its neighbours, and what its clause holds."""
    typed = [text[word.start : word.end] for word in words]
    kinds = [_kind(word, each) for word, each in zip(words, typed, strict=True)]
    shapes = [
        each.lower().replace("'", "") if kind in _SMALL else kind
        for kind, each in zip(kinds, typed, strict=True)
    ]
    found = [_surroundings(index, typed[index].lower(), kinds, shapes) for index in range(len(words))]
    for clause in _clauses(words):
        opening = [shapes[index] for index in clause[:4] if words[index].kind not in _MARKS]
        loose = sum(kinds[index] in _LOOSE for index in clause)
        whole = [
            *(f"opens={' '.join(opening[:length])}" for length in (1, 2, 3)),
            f"follows={shapes[clause[0]]}",
            f"loose={min(loose, 4)}",
            f"share={4 * loose // len(clause)}",
            *sorted({f"clause has={kinds[index]}" for index in clause}),
        ]
        for place, index in enumerate(clause):
            found[index] += whole
            found[index] += [f"before={shapes[other]}" for other in clause[max(0, place - _NEAR) : place]]
            found[index] += [f"after={shapes[other]}" for other in clause[place + 1 : place + 1 + _NEAR]]
    return found


def _kind(word: Word, typed: str) -> str:
    if len(typed) == 1 and typed.isalpha() and typed not in "aiIu":
        return "letter"
    return f"verb {word.value}" if word.kind == "verb" else word.kind


def _surroundings(index: int, typed: str, kinds: Sequence[str], shapes: Sequence[str]) -> list[str]:
    def near(values: Sequence[str], *offsets: int) -> str:
        return " ".join(values[index + each] if 0 <= index + each < len(values) else "" for each in offsets)

    windows = ((-2,), (-1,), (0,), (1,), (2,), (-1, 0), (0, 1), (-2, -1), (1, 2), (-1, 0, 1), (0, 1, 2))
    return [
        *(f"word={part}" for part in typed.split() if not part.isdecimal()),
        *(f"ends={ending}" for ending in ("'s", "ing", "ed", "ly", "s") if typed.endswith(ending)),
        *(f"kinds{window}={near(kinds, *window)}" for window in windows),
        *(f"shapes{window}={near(shapes, *window)}" for window in windows),
    ]


def _clauses(words: Sequence[Word]) -> list[list[int]]:
    """The indexes of each clause's words. A comma or a `so` belongs to the clause that it opens."""
    runs: list[list[int]] = []
    for index, word in enumerate(words):
        if not runs or (word.kind in _ENDS_CLAUSE and words[index - 1].kind not in _ENDS_CLAUSE):
            runs.append([])
        runs[-1].append(index)
    return runs
