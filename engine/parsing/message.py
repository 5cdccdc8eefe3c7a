"""A typed message, with its talk, comments and pasted text set apart from its orders."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from engine.parsing.lexicon import Lexicon, Word
from engine.parsing.sentences import (
    EMPTY,
    MARKS,
    NO_WORD,
    Sentence,
    of_kind,
    sentences_in,
    with_question_apart,
)
from engine.protocol import Answer
from engine.text import plain_lines

_PASTED = (
    "That is a copy of my briefing, so I took no orders from it. To use its example, send just those lines."
)
MOST_WORDS = 300  # in one sentence, since each is compared with its neighbours
_TOO_LONG = (
    f"That runs to more than {MOST_WORDS} words, so I have not read it. Put each order on its own line."
)
_PROBABLY, _SURELY = 0.5, 0.95  # chances that a word is talk
_PROSE = ("filler", "chat", "unknown", "statement", "because", "theirs", "foes")
_NAMING = (
    *MARKS, "stop", "query", "title", "remark", "place", "hex", "number", "count", "strength", "card", "unit", "letter",
    "speed", "formation", "combat", "direction", "ready_made", "firepower", "automatic", "by_hand", "colour",
    "platoon", "span",
)  # fmt: skip
_OWN_WORDS = (
    *"abcde", "all", "at", "in", "from", "to", "toward", "via", "with", "using", "then", "when", "attacked", "first",
    "always", "never", "cities", "default", "own", "enemy", "facing", "hold", "covert", "open", "go covert", "go open",
    "attack", "cancel", "colour", "declare", "defend", "destroy", "hunt", "keep", "move", "pass", "place", "play",
    "reinforce", "remove", "retreat", "strike", "target", "everything else", "stays", "nobody", "advance", "advances",
    "take", "route",
)  # fmt: skip
_OWN_PAIRS = (("is", "attacked"), ("the", "place"))  # a word, and the kind of the next
_BARE = ("the", "in", "with", "my", "enemy", *"abcdefghjklmnopqrstvwxyz")
_BINDING = ("of", "from", "with", "via", "the")
_OPENING_OF_A_DRAFT = re.compile(
    r"(?i)(?:all|[a-e](?:, [a-e])*):"
    r"|(?:move|then|attack|hunt|declare|reinforce|place|play|strike|go (?:covert|open)|keep|maximum"
    r"|target|retreat|defend|second|remove|cancel|pass|colour|advance)\b"
)
_COMMENT = re.compile(r"(?:^|(?<=\s))//.*|/\*.*?\*/")
_DOTTED_LINE = re.compile(r" \.{3,} |\.{4,}")  # between the columns of a list
_TAG_QUESTION = re.compile(
    r"(?i)(?<=\w)[, ]+(?:ok|okay|yeah|right|alright|please|pls|got it|copy|sounds? good)\?+"
)


class Message:
    def __init__(self, text: str, lexicon: Lexicon, briefing_opens: str | tuple[str, ...] = ()) -> None:
        """A line that starts with `briefing_opens` begins a pasted briefing, of which nothing is read."""
        lines = [_COMMENT.sub("", line).strip() for line in plain_lines(text)]
        own = list(takewhile(lambda line: not (briefing_opens and line.startswith(briefing_opens)), lines))
        self.unread = [Answer("Objective: …", refused=_PASTED)] if len(own) < len(lines) else []
        self.text = _DOTTED_LINE.sub(" ", _TAG_QUESTION.sub(".", "\n".join(own)))
        self._lexicon, self.words = lexicon, lexicon.words(self.text)
        self._whole: list[Sentence] = []
        for sentence in sentences_in(self.words):
            if len(sentence.words) > MOST_WORDS:
                self.unread.append(Answer(self.typed(sentence.words), refused=_TOO_LONG))
            else:
                self._whole += with_question_apart(sentence)
        self.sentences: list[Sentence] = self._whole
        self.talk: list[list[Word]] = []

    @property
    def is_terse(self) -> bool:
        """Whether it has only names, manners and the words that the bot's own orders have."""
        return all(
            word.kind in _NAMING or word.text in _OWN_WORDS or (word.text, after.kind) in _OWN_PAIRS
            for word, after in pairwise([*self.words, NO_WORD])
        )

    @property
    def words_outside_talk(self) -> list[Word]:
        return [word for sentence in self.sentences for word in sentence.words]

    @property
    def has_wordy_orders(self) -> bool:
        """Whether a sentence that is not all talk has more in it than the parts of orders, such as `on turn 3`."""
        kept = {word.start for word in self.words_outside_talk}
        return any(
            is_wordy(each.words) or of_kind(each.words[1:], "title")
            for each in self._whole
            if any(word.start in kept for word in each.words)
        )

    @property
    def may_amend(self) -> bool:
        """Whether a terse message is not put as the bot would put it, and so may be about saved orders."""
        names_something = of_kind(self.words, "unit", "troops", "place")
        if of_kind(self.words, "place", "way", "then", "from") and not self.opens_like_a_draft:
            return True  # as in `Aspen -> Pueblo`
        padded = [*self.words, NO_WORD, NO_WORD]
        for word, after, next_but_one in zip(padded, padded[1:], padded[2:], strict=False):
            if word.text == "the":
                return True
            # The bot writes only `keep 2 infantry` and `remove 2`.
            if word.value in ("stay", "remove") and after.kind != "number" and names_something:
                return True
            if word.value == "remove" and next_but_one.kind == "unit":
                return True
        return False

    @property
    def opens_like_a_draft(self) -> bool:
        """As a menu's lines do, with one of the bot's own verbs or with `A:`."""
        return bool(_OPENING_OF_A_DRAFT.match(self.text))

    def without_talk(self, chances_of_talk: Sequence[float]) -> "Message":
        """Each word that is probably talk is moved from `sentences` to `talk`. A terse sentence has none."""
        wordy = {
            word.start
            for each in self._whole
            if is_wordy(each.words) and not is_a_bare_command(each.words)
            for word in _after_a_sure_opening(each.words)
        }
        chances = {
            word.start: chance
            for word, chance in zip(self.words, chances_of_talk, strict=False)
            if word.start in wordy
        }
        message, topic = copy(self), list[Word]()
        message.sentences, message.talk = [], []
        for sentence in self._whole:
            has_mark = self.text.startswith(("?", " ?"), sentence.words[-1].end)
            if sentence.asks and (has_mark or not _only_muses_first(sentence.words, chances)):
                message.sentences.append(sentence)
                continue
            kept: list[Word] = []
            before = topic
            for is_talk, group in groupby(
                sentence.words, lambda word: chances.get(word.start, 0) > _PROBABLY
            ):
                words = list(group)
                if (
                    not is_talk
                    or _cuts_a_phrase(kept, words, sentence.words)
                    or _is_a_caveat(words)
                    or (kept and _goes_on_with_the_order(words, chances))
                    or (kept and self._is_a_slip(words))
                    or _takes_an_order_back(kept, words)
                ):
                    kept += words
                    continue
                message.talk.append(words)
                if any(word.kind not in EMPTY for word in kept):
                    kept += of_kind(words, "comma")[:1]
                else:
                    topic = before = [*before, *words]
            if any(word.kind not in EMPTY for word in kept):
                message.sentences.append(replace(sentence, words=kept, asks=False, topic=before))
                topic = []
        return message

    def _is_a_slip(self, talk: Sequence[Word]) -> bool:
        """A lone strange word at the end of a list may be a part of the order, too badly spelt to mend."""
        is_listed = len(talk) == 2 and (talk[0].text, talk[1].kind) == (",", "unknown")
        return is_listed and self._lexicon.resembles_a_word(talk[1].text, slips=2)

    def typed(self, words: Sequence[Word]) -> str:
        """The stretch of the message that these words came from."""
        start, end = min(word.start for word in words), max(word.end for word in words)
        stretch = " ".join(self.text[start:end].split()).strip(" ,;")
        return stretch + ")" if stretch.count("(") > stretch.count(")") else stretch


def is_wordy(words: Sequence[Word]) -> bool:
    """Whether there is more to these words than the bare parts of orders."""
    return any(word.kind in _PROSE and word.text not in _BARE for word in words)


def _after_a_sure_opening(words: Sequence[Word]) -> Sequence[Word]:
    """`B: 1208` opens an order, whatever follows it."""
    if (
        len(words[0].text) == 1
        and words[0].text.isalpha()
        and [word.kind for word in words[1:3]] == ["colon", "hex"]
    ):
        return words[3:]
    return words


def _goes_on_with_the_order(talk: Sequence[Word], chances: dict[int, float]) -> bool:
    """`and` more often leads to another part of an order than to talk, however oddly that is put."""
    words = [word for word in talk if word.kind != "comma"]
    return (
        bool(of_kind(words[:1], "and") and of_kind(words, "unknown", "not"))
        and min(chances[word.start] for word in words) < _SURELY
    )


def is_a_bare_command(words: Sequence[Word]) -> bool:
    """`attack Narnia` and `B Narnia` need an answer, however strange their object."""
    opens_an_order = bool(words) and (words[0].kind == "verb" or words[0].text in tuple("bcde"))
    return opens_an_order and [word.kind for word in words[1:]] in (["unknown"], ["to", "unknown"])


def _cuts_a_phrase(kept: Sequence[Word], talk: Sequence[Word], sentence: Sequence[Word]) -> bool:
    """No order stops at `from`, and none starts just after `of` or `decided against`."""
    lacks_its_object = bool(kept) and (
        kept[-1].text in _BINDING or (kept[-1].text, talk[0].text) == ("in", "a")
    )
    ends_early = lacks_its_object and talk[0].kind not in MARKS
    binds_the_next = talk[-1].text in _BINDING or (talk[-1].kind == "not" and " " in talk[-1].text)
    return ends_early or (binds_the_next and talk[-1] is not sentence[-1])


def _only_muses_first(words: Sequence[Word], chances: dict[int, float]) -> bool:
    """`LA would be empty, so leave the blues there` asks nothing."""
    talk = list(takewhile(lambda word: chances.get(word.start, 0) > _PROBABLY, words))
    ends_a_clause = of_kind(talk[-2:], "because", "comma")
    return bool(of_kind(talk, "maybe", "question") and ends_a_clause) and len(talk) < len(words)


def _takes_an_order_back(kept: Sequence[Word], talk: Sequence[Word]) -> bool:
    """As what follows `actually` does in `actually don't strike`."""
    return bool(of_kind(kept[-1:], "correction")) and talk[0].kind == "not"


def _is_a_caveat(talk: Sequence[Word]) -> bool:
    """As `if it is safe` and `leaving 1 behind` are, which must never be dropped from an order."""
    words = [word for word in talk if word.kind not in MARKS]
    leaves_some = [word.kind for word in words[1:2]] == ["number"] and words[0].text == "leaving"
    return 0 < len(words) <= 5 and (
        leaves_some or words[0].text in ("if", "unless", "provided", "as long as")
    )
