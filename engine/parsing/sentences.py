"""Words as sentences, with questions told apart from orders."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from engine.parsing.lexicon import Word
from engine.text import quoted

MARKS = ("comma", "colon", "slash", "newline")
EMPTY = ("filler", "chat", "and", "but", "of", *MARKS)  # kinds that say nothing by themselves

NO_WORD = Word("", None, "", 0, 0)  # what stands before the first word, and after the last
PASSED_OVER = "passed over"
_WORDY, _WORDS_TO_ONE_UNKNOWN = 7, 4

# A line that ends in one of these, or starts with one of those, was wrapped.
_DANGLING = (
    "and",
    "to",
    "in",
    "into",
    "at",
    "the",
    "with",
    "from",
    "via",
    "using",
    "of",
    "not",
    "do not",
    "dont",
    "and then",
)
_CONTINUING = ("to", "destination", "new destination", "from", "origin", "with", "via", "using", "in")
_AUXILIARIES = (
    "can",
    "could",
    "is",
    "are",
    "does",
    "do",
    "did",
    "will",
    "would",
    "should",
    "which",
    "where",
    "who",
    "when",
)
_AFTERTHOUGHTS = ("actually", "on second thought", "on second thoughts", "rather")
_LEAD_INS = ("ok", "also", "wait")
_PLEASE = ("please", "pls", "plz")
_ASKING_FIRST = ("does", "can", "could", "is", "are", "has", "did")
_ASKS = re.compile(
    r"if .* (?:does|do (?:i|we|they)|can (?:i|we|he|she|they)|will (?:it|i)|what happens|who)\b"
    r"|which (?!case)|am i\b|have you\b|(?:can|could) you (?:remind|tell) me"
    r"|(?:where|who) (?:\w+ ){0,3}(?:is|are|does|do|can)\b|who \w+s\b"
    r"|must (?:i|we|it)\b|(?:please )?(?:list\b|say \w)"
)
_POLITE = re.compile(
    r"(?:can|could|would|will) (?:you|u)|(?:can|could|may) (?:i|we) (?:just |please )?(?:have|get)"
)


@dataclass(frozen=True)
class Sentence:
    words: Sequence[Word]
    asks: bool  # a question, or thinking aloud
    new_line: bool
    topic: Sequence[Word] = ()  # the talk just before it, to which `it` or `them` may refer


def _runs_on(last: Word, following: Word) -> bool:
    """Whether a line break between these words falls inside a sentence."""
    return last.text in _DANGLING or (following.text in _CONTINUING and last.kind != "chat")


def sentences_in(words: Sequence[Word]) -> Iterator[Sentence]:
    current: list[Word] = []
    new_line = True
    for word, following in zip(words, [*words[1:], None], strict=False):
        runs_on = current and following and _runs_on(current[-1], following)
        if word.kind == "newline" and runs_on:
            continue
        if word.kind not in ("newline", "stop", "query"):
            current.append(word)
            continue
        if current:
            yield Sentence(current, word.kind == "query", new_line)
            new_line = False
        current, new_line = [], new_line or word.kind == "newline"
    if current:
        yield Sentence(current, False, new_line)


def _opens_a_question(words: Sequence[Word]) -> bool:
    """`Do craters block shots` asks, and `do the same` orders."""
    first, second = words[0].text, "".join(word.text for word in words[1:2])
    typed = " ".join(word.text for word in words)
    if first == "do":
        return second.endswith("s") or bool(re.search(r" (?:have to|still|count|need to) ", typed))
    if words[-1].text == "right" and any(word.text == "is" for word in words[1:-2]):
        return True
    if _ASKS.match(typed):
        return True
    return first in _ASKING_FIRST and second not in ("also", "be", "to", "like", "still", "just")


def with_question_apart(sentence: Sentence) -> Iterator[Sentence]:
    """A question may follow an order in one sentence, and may lack its question mark."""
    words = sentence.words
    if words[1:] and words[-1].text in _AFTERTHOUGHTS:  # which takes nothing back, unlike one that leads
        words = [*words[:-1], words[-1].meaning("filler")]
    opening = next((word for word in words if word.kind not in ("chat", "comma")), words[0])
    if opening.text.split()[0] in ("can", "could", "may") and any(word.text in _PLEASE for word in words):
        yield Sentence([word for word in words if word.kind != "question"], False, sentence.new_line)
        return
    for index, word in enumerate(words):
        before = until_comma(reversed(words[:index]))
        opens_clause = all(
            each.kind in ("chat", "and", "but", "because") or each.text in _LEAD_INS for each in before
        )
        opens_sentence = all(each.text in _LEAD_INS for each in words[:index])
        inverted = (sentence.asks and word.text in _AUXILIARIES) or (
            opens_sentence and _opens_a_question(words[index:])
        )
        is_label = bool(of_kind(words[index + 1 : index + 2], "colon"))  # as in "How: strategic"
        if (opens_clause and not is_label and (word.kind == "question" or inverted)) or word.kind == "maybe":
            is_bare = all(each.kind in EMPTY for each in [*words[index + 1 :], *before])
            if is_bare and before and word.kind == "question" and not sentence.asks:
                continue  # "A hold, let's see what she does"
            start = 0 if is_bare else index - len(before)
            if start:
                yield Sentence(words[:start], False, sentence.new_line)
            yield Sentence(words[start:], True, sentence.new_line and not start)
            return
    polite = any(_POLITE.fullmatch(word.text) for word in words)
    yield Sentence(words, sentence.asks and not polite, sentence.new_line)


def split_at(words: Sequence[Word], *kinds: str) -> list[list[Word]]:
    """Runs of words. Each word of these kinds starts a new one."""
    runs: list[list[Word]] = [[]]
    for word in words:
        if word.kind in kinds and runs[-1]:
            runs.append([])
        runs[-1].append(word)
    return runs


def until_comma(words: Iterable[Word]) -> list[Word]:
    return list(takewhile(lambda word: word.kind != "comma", words))


def of_kind(words: Sequence[Word], *kinds: str) -> list[Word]:
    return [word for word in words if word.kind in kinds]


def respellings(words: Sequence[Word]) -> str:
    """A note of the slips that were mended and the words that were passed over, for the player to check."""
    notes = []
    if mended := [word for word in words if word.misspelt and word.kind not in EMPTY]:
        notes.append(f"I read {', '.join(f'{quoted(word.misspelt, 30)} as {word.text}' for word in mended)}")
    if passed := [word for word in words if word.value == PASSED_OVER]:
        notes.append(f"I passed over {', '.join(quoted(word.text, 30) for word in passed)}")
    return "".join(f" *({note})*" for note in notes)


def without_padding(words: Sequence[Word], matters: Callable[[int], bool]) -> list[Word]:
    """A wordy order may have a strange word or two that add nothing. In a terse one, every word counts.

    `matters` says whether the unknown word at an index stands where it could be a part of the order.
    """
    unknown = [index for index, word in enumerate(words) if word.kind == "unknown"]
    length = sum(len(word.text.split()) for word in words if word.kind not in MARKS)
    if length < _WORDY or _WORDS_TO_ONE_UNKNOWN * len(unknown) > length:
        return list(words)
    return [
        word.meaning("filler", PASSED_OVER) if index in unknown and not matters(index) else word
        for index, word in enumerate(words)
    ]
