"""A message as sentences, with questions, comments and pasted text told apart from orders."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from engine.parsing.lexicon import Lexicon, Word
from engine.protocol import Answer
from engine.text import plain_lines, quoted

MARKS = ("comma", "colon", "slash", "newline")
EMPTY = ("filler", "chat", "and", "but", "of", *MARKS)  # kinds that say nothing by themselves
_PASTED = (
    "That is a copy of my briefing, so I took no orders from it. To use its example, send just those lines."
)

PASSED_OVER = "passed over"
MOST_WORDS = 300  # in one sentence, since each is compared with its neighbours
_TOO_LONG = (
    f"That runs to more than {MOST_WORDS} words, so I have not read it. Put each order on its own line."
)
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
_CONTINUING = ("to", "from", "with", "via", "using", "in")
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
_COMMENT = re.compile(r"(?:^|(?<=\s))//.*|/\*.*?\*/")
_TAG_QUESTION = re.compile(
    r"(?i)(?<=\w)[, ]+(?:ok|okay|yeah|right|alright|please|pls|got it|copy|sounds? good)\?+"
)


@dataclass(frozen=True)
class Sentence:
    words: Sequence[Word]
    asks: bool  # a question, or thinking aloud
    new_line: bool


class Message:
    def __init__(self, text: str, lexicon: Lexicon, briefing_opens: str | tuple[str, ...] = ()) -> None:
        """A line that starts with `briefing_opens` begins a pasted briefing, of which nothing is read."""
        lines = [_COMMENT.sub("", line).strip() for line in plain_lines(text)]
        own = list(takewhile(lambda line: not (briefing_opens and line.startswith(briefing_opens)), lines))
        self.unread = [Answer("Objective: …", refused=_PASTED)] if len(own) < len(lines) else []
        self.text = _TAG_QUESTION.sub(".", "\n".join(own))
        self.sentences: list[Sentence] = []
        for sentence in _sentences(lexicon.words(self.text)):
            if len(sentence.words) > MOST_WORDS:
                self.unread.append(Answer(self.typed(sentence.words), refused=_TOO_LONG))
            else:
                self.sentences += _parted(sentence)

    def typed(self, words: Sequence[Word]) -> str:
        """The stretch of the message that these words came from."""
        start, end = min(word.start for word in words), max(word.end for word in words)
        stretch = " ".join(self.text[start:end].split()).strip(" ,;")
        return stretch + ")" if stretch.count("(") > stretch.count(")") else stretch


def _runs_on(last: Word, following: Word) -> bool:
    """Whether a line break between these words falls inside a sentence."""
    return last.text in _DANGLING or (following.text in _CONTINUING and last.kind != "chat")


def _sentences(words: Sequence[Word]) -> Iterator[Sentence]:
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
    return first == "does" or (first == "do" and second.endswith("s")) or (first, second) == ("can", "my")


def _parted(sentence: Sentence) -> Iterator[Sentence]:
    """A question may follow an order in one sentence, and may lack its question mark."""
    words = sentence.words
    for index, word in enumerate(words):
        before = list(takewhile(lambda each: each.kind != "comma", reversed(words[:index])))
        opens_clause = all(
            each.kind in ("chat", "and", "but", "because") or each.text in ("ok", "also") for each in before
        )
        inverted = (sentence.asks and word.text in _AUXILIARIES) or (not index and _opens_a_question(words))
        if (opens_clause and (word.kind == "question" or inverted)) or word.kind == "maybe":
            start = (
                index - len(before)
                if any(each.kind not in EMPTY for each in [*words[index + 1 :], *before])
                else 0
            )
            if start:
                yield Sentence(words[:start], False, sentence.new_line)
            yield Sentence(words[start:], True, sentence.new_line and not start)
            return
    polite = any(re.fullmatch(r"(?:can|could|would|will) (?:you|u)", word.text) for word in words)
    yield Sentence(words, sentence.asks and not polite, sentence.new_line)


def split_at(words: Sequence[Word], *kinds: str) -> list[list[Word]]:
    """Runs of words. Each word of these kinds starts a new one."""
    runs: list[list[Word]] = [[]]
    for word in words:
        if word.kind in kinds and runs[-1]:
            runs.append([])
        runs[-1].append(word)
    return runs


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
