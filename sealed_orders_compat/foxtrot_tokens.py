"""Typed text as words, cut into one run of words for each order."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from engine.foxtrot.hexes import Hex
from engine.foxtrot.scenario.values import LETTERS
from engine.text import plain_lines, quoted

T = TypeVar("T")

EVERYONE = "*"
_TOKEN = re.compile(
    r"(?P<slip>\b(?=[o\d]*o)(?=[o\d]*\d)[o\d]{3,4}\b)"
    r"|(?P<hex>(?<!\d)\d{1,2}(?:\s?-\s?|[./,])\d{1,2}(?!\d))"
    r"|(?P<tank>\b[a-e]\d{1,2}\b(?![-./,]\d))"
    r"|(?P<number>\d+)"
    r"|(?P<word>\bh\s?[&+/]\s?(?:e|rf?)\b|[^\W\d]+(?:'[^\W\d]+)?)"
    r"|(?P<mark>[:;.!?=,&+/-])",
    re.IGNORECASE,
)
_PLATOON_WORDS = ("platoon", "platoons", "plt", "pl")
_ALL_WORDS = ("all", "everyone", "everybody", "company")
_BEFORE_ARTICLE = (
    "in",
    "into",
    "form",
    "forming",
    "as",
    "make",
    "keep",
    "is",
    "it",
    "for",
    "with",
    "have",
    "what",
    "at",
    "use",
    "using",
)
# After one of these a letter is a platoon being spoken of, not one being ordered.
_REFERRING = (
    "except",
    "but",
    "excluding",
    "besides",
    "apart",
    "from",
    "than",
    "without",
    "with",
    "behind",
    "beside",
    "near",
    "follow",
    "support",
    "cover",
    "like",
    "not",
)
_NEGATING = ("not", "don't", "dont", "never")
_MANNERS = ("line", "column", "box", "tactical", "strategic")
MOVE_VERBS = ("move", "go", "advance", "head", "march", "drive", "send")
# A line that ends in one of these was wrapped, so the next line belongs to it whatever it says.
_DANGLING = (
    ",",
    ":",
    "and",
    "to",
    "in",
    "into",
    "at",
    "hex",
    "a",
    "the",
    "on",
    "not",
    "don't",
    "never",
    "halt",
    *_REFERRING,
)


class Refusal(Exception):
    """An order that cannot be taken: why, and what might be typed instead."""

    def __init__(
        self, reason: str, suggestion: str = "", at: "Token | None" = None, whole: bool = False
    ) -> None:
        super().__init__(reason)
        self.reason, self.suggestion, self.at = reason, suggestion, at
        self.whole = whole  # it spoils the order even from a line of its own


@dataclass(frozen=True)
class Token:
    kind: str  # hex, tank, number, word, mark, or slip: a hex typed with the letter O
    text: str
    line: int
    start: int
    end: int

    @property
    def hex(self) -> Hex | None:
        if self.kind == "hex":
            column, row = re.findall(r"\d+", self.text)
            return 100 * int(column) + int(row)
        return int(self.text) if self.kind == "number" and 3 <= len(self.text) <= 4 else None


@dataclass
class Clause(Generic[T]):
    """One order: the platoons it names (or EVERYONE, or none), and its meaning or why it has none."""

    letters: str
    typed: str
    meaning: T | Refusal


class Message:
    def __init__(self, text: str) -> None:
        self.lines = plain_lines(text)
        self.tokens = [
            Token(found.lastgroup or "", _spelling(found[0]), number, found.start(), found.end())
            for number, line in enumerate(self.lines)
            for found in _TOKEN.finditer(line)
        ]

    def typed(self, tokens: Sequence[Token], swap: tuple[Token, str] | None = None) -> str:
        """The text that these tokens came from, with one of them respelt if asked."""
        parts = []
        for number in dict.fromkeys(token.line for token in tokens):
            line, own = self.lines[number], [token for token in tokens if token.line == number]
            start, end = own[0].start, own[-1].end
            if swap and swap[0].line == number:
                parts.append(line[start : swap[0].start] + swap[1] + line[swap[0].end : end])
            else:
                parts.append(line[start:end])
        return " ".join(parts).strip(" ,;")

    def clauses(self, understand: Callable[[Sequence[Token]], T]) -> list[Clause[T]]:
        """Each order in the message. A stray line is split off, so that it does not spoil the one above."""
        found: list[Clause[T]] = []
        for letters, name, body in self._runs(understand):
            if letters:
                body, strays, meaning = self._without_strays(body, understand)
                whole = sorted([*name, *body], key=lambda token: (token.line, token.start))
                found.append(Clause(letters, self.typed(whole), self._with_fix(meaning, whole)))
            else:
                strays = body
                if not isinstance(meaning := _attempt(understand, body), Refusal):
                    found.append(Clause("", self.typed(body), meaning))
                    continue
            lines: dict[int, list[Token]] = {}
            for token in strays:
                lines.setdefault(token.line, []).append(token)
            found += [
                Clause("", self.typed(line), self._with_fix(_attempt(understand, line), line))
                for line in lines.values()
                if any(token.kind != "mark" for token in line)
            ]
        return found

    def _with_fix(self, meaning: T | Refusal, tokens: Sequence[Token]) -> T | Refusal:
        """A refusal about one word suggests another; make that into the whole order, ready to copy."""
        if isinstance(meaning, Refusal) and meaning.at and meaning.suggestion:
            words = self.typed(tokens, (meaning.at, meaning.suggestion)).split()
            while len(words) > 1 and words[-1].lower() in ("then", "and", "to"):  # they led to what was cut
                words.pop()
            meaning.suggestion = " ".join(words).rstrip(",")
        return meaning

    @staticmethod
    def _without_strays(
        body: list[Token], understand: Callable[[Sequence[Token]], T]
    ) -> tuple[list[Token], list[Token], T | Refusal]:
        meaning = _attempt(understand, body)
        if isinstance(meaning, Refusal) and meaning.at:
            cut = next(index for index, token in enumerate(body) if token.line == meaning.at.line)
            # A line that opens like an order of its own has lost its letter; it is not a wrap.
            apart = body[cut].text in MOVE_VERBS or not meaning.whole
            if cut and apart and body[cut - 1].text not in _DANGLING:
                shorter = _attempt(understand, body[:cut])
                if not isinstance(shorter, Refusal):
                    return body[:cut], body[cut:], shorter
        return body, [], meaning

    def _runs(self, understand: Callable[[Sequence[Token]], T]) -> list[tuple[str, list[Token], list[Token]]]:
        """For each order: its platoons, the tokens that name them, and the rest."""
        runs: list[tuple[str, list[Token], list[Token]]] = [("", [], [])]
        index = 0
        while index < len(self.tokens):
            letters, after = self._name_at(index)
            if not letters or self._only_mentioned(runs[-1], index, after, understand):
                runs[-1][2].append(self.tokens[index])
                index += 1
                continue
            lead_in = self._lead_in(runs[-1], index, after, understand)
            del runs[-1][2][len(runs[-1][2]) - len(lead_in) :]
            runs.append((letters, self.tokens[index:after], lead_in))
            index = after
        return [run for run in runs if run[0] or any(token.kind != "mark" for token in run[2])]

    def _only_mentioned(
        self,
        previous: tuple[str, list[Token], list[Token]],
        index: int,
        after: int,
        understand: Callable[[Sequence[Token]], T],
    ) -> bool:
        """Whether a name belongs to the order before it, as in `all but C`, rather than starting another."""
        letters, name, body = previous
        if not (letters and body):
            return False
        if body[-1].text in _REFERRING or (
            body[-1].text in _PLATOON_WORDS and self._text(index - 2) in _REFERRING
        ):
            return True
        labelled = after > index + 1 or self._text(after) == ":"
        same_sentence = name[-1].line == self.tokens[index].line and not any(t.text in ".;!?" for t in body)
        return same_sentence and not labelled and isinstance(_attempt(understand, body), Refusal)

    def _lead_in(
        self,
        previous: tuple[str, list[Token], list[Token]],
        index: int,
        after: int,
        understand: Callable[[Sequence[Token]], T],
    ) -> list[Token]:
        """Words before a platoon's name that are part of its order, as in `move A to 0804`."""
        letters, name, body = previous
        line = self.tokens[index].line
        start = len(body)
        while start and body[start - 1].text not in ".;!?":
            if body[start - 1].line != line and body[start - 1].text not in _NEGATING:
                break
            start, line = start - 1, body[start - 1].line
        line = self.tokens[index].line
        words = body[start:]
        if any(token.text in _NEGATING for token in words[-3:]) and not (letters and start == 0):
            return words
        if not words or self._text(after) in (":", "="):
            return []
        if letters and start == 0 and name[-1].line == line:
            return []  # two orders run together on one line
        if letters and not isinstance(_attempt(understand, body), Refusal):
            name_ends_line = after == len(self.tokens) or self.tokens[after].line != line
            return (
                words
                if name_ends_line and not isinstance(_attempt(understand, body[:start]), Refusal)
                else []
            )
        return words

    def _text(self, index: int) -> str:
        return self.tokens[index].text if 0 <= index < len(self.tokens) else ""

    def _name_at(self, index: int) -> tuple[str, int]:
        """The platoons named from here, such as `A Platoon`, `platoons A and B`, `A-C` or `all`."""
        at = index + (self._text(index) in _PLATOON_WORDS)
        if self._text(at) in _ALL_WORDS:
            return EVERYONE, at + 1 + (self._text(at + 1) in (*_PLATOON_WORDS, "tanks"))
        letters = self._letter(at)
        if not letters:
            return "", index
        at += 1
        while True:
            joint = at
            while joint < at + 3 and self._text(joint) in (",", "and", "-", "/", *_PLATOON_WORDS):
                joint += 1
            following = self._letter(joint)
            if not following or (self.tokens[joint].line != self.tokens[at - 1].line and joint == at):
                return "".join(dict.fromkeys(letters)), at + (self._text(at) in _PLATOON_WORDS)
            if self._text(at) == "-":
                letters += "".join(letter for letter in LETTERS if letters[-1] < letter < following)
            letters, at = letters + following, joint + 1

    def _letter(self, index: int) -> str:
        text = self._text(index)
        if len(text) != 1 or not "a" <= text <= "z":
            return ""
        labelled = self._text(index + 1) in (":", *_PLATOON_WORDS) or self._text(index - 1) in _PLATOON_WORDS
        if labelled:
            return text.upper()
        before_manner = self._text(index + 1) in _MANNERS and self._text(index + 2) in (
            "formation",
            "speed",
            "pace",
        )
        token = self.tokens[index]
        mid_line = (
            index > 0 and self.tokens[index - 1].line == token.line and self._text(index - 1) not in ".;"
        )
        article = before_manner and mid_line and self.lines[token.line][token.start] == "a"
        if text == "a" and (article or self._text(index - 1) in _BEFORE_ARTICLE):
            return ""
        opens_line = index == 0 or self.tokens[index - 1].line != self.tokens[index].line
        return text.upper() if text.upper() in LETTERS or (opens_line and text != "i") else ""


def _spelling(typed: str) -> str:
    text = typed.lower()
    if text in ("&", "+"):
        return "and"
    return re.sub(r"[\s&+/]", "", text) if text[0] == "h" else text


def _attempt(understand: Callable[[Sequence[Token]], T], tokens: Sequence[Token]) -> T | Refusal:
    try:
        return understand(tokens)
    except Refusal as refusal:
        return refusal


def unknown(token: Token, suggestion: str | None, help_text: str) -> Refusal:
    if suggestion:
        return Refusal(
            f"I don't know {quoted(token.text, 30)}. Did you mean {suggestion}?", suggestion, token
        )
    return Refusal(f"I don't know {quoted(token.text, 30)}. {help_text}", at=token)
