"""Typed text as words, each with a kind and a meaning. `english.toml` explains the word files."""

import re
import tomllib
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from functools import lru_cache
from importlib.resources import files
from itertools import product
from typing import Any

from msgspec import Struct, structs
from rapidfuzz import process
from rapidfuzz.distance import OSA

Meaning = tuple[str, Any]  # a kind of word, and its value
Phrases = dict[tuple[str, ...], Meaning]
Synonyms = dict[tuple[str, ...], tuple[str, ...]]  # each phrase, and the one to read in its place

_TOKEN = r"(?P<number>\d+)|(?P<word>[^\W\d_]+(?:'[^\W\d_]+)?)|(?P<mark>-+>|=+>|(?<!\w)-|-(?!\w)|[\n,;.:!?=&+/>()@])"
_SPOKEN_MARKS = {"&": "and", "+": "and", ">": "to", "@": "at"}
_MARKS = {
    "\n": "newline",
    ".": "stop",
    ";": "stop",
    "!": "stop",
    "?": "query",
    ":": "colon",
    "=": "colon",
    "/": "slash",
}
_CONTRACTED = ("let", "it", "that", "there", "here", "what", "where", "how", "who", "when")
_NEVER_GUESSED = (
    "filler",
    "chat",
    "statement",
    "maybe",
    "question",
    "correction",
    "retraction",
    "because",
    "if",
    "number",
)


class Word(Struct, frozen=True):
    """One word, a phrase that acts as one, or a punctuation mark."""

    kind: str
    value: Any
    text: str  # in lower case, as the lexicon spells it
    start: int
    end: int
    misspelt: str = ""  # as it was typed, if it had to be respelt

    def meaning(self, kind: str, value: Any = None) -> "Word":
        return Word(kind, value, self.text, self.start, self.end, self.misspelt)


def _expanded(written: str) -> Iterator[tuple[str, ...]]:
    for phrase in re.split(r"[,\n]", written):
        if slots := [list(_choices(slot)) for slot in phrase.split()]:
            yield from (spelt(" ".join(words)) for words in product(*slots))


def _choices(slot: str) -> Iterator[str]:
    for word in slot.rstrip("?").split("/"):
        yield from _inflected(word[:-1]) if word.endswith("+") else [word]
    if slot.endswith("?"):
        yield ""


def _inflected(verb: str) -> list[str]:
    """The last consonant may or may not be doubled, so some of these are no words, which does no harm."""
    if re.search("[^aeiou]y$", verb):
        return [verb, f"{verb[:-1]}ies", f"{verb}ing"]
    ending = "es" if verb.endswith(("s", "sh", "ch", "x")) else "s"
    return [verb, verb + ending, f"{verb.removesuffix('e')}ing", f"{verb}{verb[-1]}ing"]


def synonyms_in(package: str) -> Synonyms:
    entries = tomllib.loads((files(package) / "synonyms.toml").read_text(encoding="utf-8"))
    return {phrase: spelt(usual) for usual, written in entries.items() for phrase in _expanded(written)}


def phrases_in(package: str, name: str) -> Phrases:
    phrases: Phrases = {}
    for kind, entry in tomllib.loads((files(package) / name).read_text(encoding="utf-8")).items():
        for value, written in entry.items() if isinstance(entry, dict) else [(None, entry)]:
            meaning = kind, int(value) if value and value.isdecimal() else value
            phrases |= dict.fromkeys(_expanded(written), meaning)
    return phrases


def spelt(name: str) -> tuple[str, ...]:
    """A name as a key of `Phrases`."""
    return tuple(re.findall(r"\d+|[^\W\d_]+", name.lower().replace("'", "")))


class Lexicon:
    def __init__(
        self, phrases: Phrases, synonyms: Synonyms, patterns: Mapping[str, str], exact: Collection[str] = ()
    ) -> None:
        """`patterns` are regular expressions for kinds of word that no list could hold, such as hexes.

        No slip is taken for one of the `exact` words.
        """
        self.phrases = phrases_in("engine.parsing", "english.toml") | phrases
        self._synonyms = synonyms_in("engine.parsing") | synonyms
        listed = [*self.phrases, *self._synonyms]
        self._starts = {phrase[:length] for phrase in listed for length in range(1, len(phrase) + 1)}
        self._known = {word for phrase in listed for word in phrase}
        talk = {
            word for phrase, (kind, _) in self.phrases.items() if kind in _NEVER_GUESSED for word in phrase
        }
        self._guessable = sorted(
            {
                word
                for phrase, (kind, _) in self.phrases.items()
                if kind not in _NEVER_GUESSED
                for word in phrase
            }
            - {word for word in talk if self.phrases.get((word,), ("",))[0] in _NEVER_GUESSED}
            - set(exact)
        )
        own = "".join(f"(?P<{kind}>{pattern})|" for kind, pattern in patterns.items())
        self._token = re.compile(own + _TOKEN, re.IGNORECASE)
        self._respelt = lru_cache(maxsize=4096)(self._respell)

    def words(self, text: str) -> list[Word]:
        tokens = self._rejoined([self._token_for(found) for found in self._token.finditer(text)])
        words, index = [], 0
        while index < len(tokens):
            self._put_usually(tokens, index)
            word, index = self._phrase_at(tokens, index)
            words.append(word)
        return words

    def _rejoined(self, tokens: list[Word]) -> list[Word]:
        """With a word that autocorrect has split, like `heart land`, whole again."""
        found: list[Word] = []
        for token in tokens:
            parts = [each.misspelt.lower() or each.text for each in (*found[-1:], token)]
            whole = "".join(parts)
            if len(whole) > 5 and not self._known.issuperset(parts) and whole in self._guessable:
                token = Word("unknown", None, whole, found.pop().start, token.end)
            found.append(token)
        return found

    def _token_for(self, found: re.Match[str]) -> Word:
        kind, text = found.lastgroup or "", found[0].lower()
        if kind == "mark":
            spoken = _SPOKEN_MARKS.get(text[-1])
            return Word(
                "unknown" if spoken else _MARKS.get(text, "comma"), None, spoken or text, *found.span()
            )
        if kind != "word":
            return Word(kind, int(text[:6]) if kind == "number" else text, text, *found.span())
        stem = text.removesuffix("'s")
        text = (text if stem in _CONTRACTED else stem).replace("'", "")
        guess = text if text in self._known else self._respelt(text)
        return Word("unknown", None, guess, *found.span(), misspelt="" if guess == text else found[0])

    def _respell(self, typed: str) -> str:
        """The one word of the game that this could be a slip for, or else itself."""
        if not 3 <= len(typed) <= 20:
            return typed
        if (unstretched := re.sub(r"(.)\1\1+", r"\1", typed)) in self._known:  # "slowww"
            return unstretched
        swaps = (typed[:i] + typed[i + 1] + typed[i] + typed[i + 2 :] for i in range(1, len(typed) - 1))
        if (
            len(typed) > 4 and len(swapped := self._known.intersection(swaps)) == 1
        ):  # seldom a word of its own
            return swapped.pop()
        near = process.extract(
            typed, self._guessable, scorer=OSA.distance, score_cutoff=1 if len(typed) < 8 else 2
        )
        # A slip seldom changes the first letter, and short words are too easily taken for each other.
        likely = [
            (slips, word)
            for word, slips, _ in near
            if len(word) > 3 and (word[0] == typed[0] or word[:2] == typed[1::-1] or len(typed) > 6)
            if len(typed) > 3 or typed == word[:3] or word[0] + word[2:] == typed
            if not _only_ends_alike(typed, word, slips)
        ]
        best = [word for slips, word in likely if slips == min(likely)[0]]
        best = [word for word in best if sorted(word) == sorted(typed)] or best  # swapped letters
        best = [word for word in best if not any(other != word and other.startswith(word) for other in best)]
        meanings = {self.phrases.get((word,), word) for word in best}
        return best[0] if len(meanings) == 1 else typed

    def resembles_a_word(self, typed: str, slips: int = 1) -> bool:
        """Whether an unknown word is so like one of the game's that it may be a slip for it."""
        near = process.extract(typed, self._guessable, scorer=OSA.distance, score_cutoff=slips)
        return typed not in self._known and any(
            count == 1 or word[:3] == typed[:3] for word, count, _ in near
        )

    def _longest(
        self, tokens: list[Word], index: int, listed: Container[tuple[str, ...]]
    ) -> tuple[list[Word], int]:
        """The longest listed phrase that starts here, if any, and the index after it. It may be wrapped over lines."""
        best, so_far = (list[Word](), index), list[Word]()
        for position in range(index, len(tokens)):
            token = tokens[position]
            if token.kind == "newline" and so_far and so_far[-1].text != "hold":
                continue
            so_far.append(token)
            if _spelling(so_far) not in self._starts:
                break
            if _spelling(so_far) in listed:
                best = list(so_far), position + 1
        return best

    def _put_usually(self, tokens: list[Word], index: int) -> None:
        """Replace a synonym that starts here, unless it is only a part of some phrase."""
        rare, end = self._longest(tokens, index, self._synonyms)
        if rare and end > self._longest(tokens, index, self.phrases)[1]:
            tokens[index:end] = [
                structs.replace(self._token_for(found), start=rare[0].start, end=rare[-1].end)
                for found in self._token.finditer(" ".join(self._synonyms[_spelling(rare)]))
            ]

    def _phrase_at(self, tokens: list[Word], index: int) -> tuple[Word, int]:
        """The word or phrase that starts here, and the index after it."""
        phrase, end = self._longest(tokens, index, self.phrases)
        if phrase:
            return joined(phrase, *self.phrases[_spelling(phrase)]), end
        word = tokens[index]
        if word.kind == "unknown" and word.misspelt:  # the guess was for a part of a phrase that is not there
            word = Word(word.kind, None, word.misspelt.lower(), word.start, word.end)
        return word, index + 1


def _spelling(tokens: Iterable[Word]) -> tuple[str, ...]:
    return tuple(token.text for token in tokens)


def _only_ends_alike(typed: str, word: str, slips: int) -> bool:
    """`blocking` is no slip for `looking`, nor `bored` for `boxed`. An ending says nothing of what was meant."""
    ending = re.search(r"(?:ing|ed|s)$", typed)
    return bool(ending and word.endswith(ending[0]) and ending.start() < (4 if slips == 1 else 7))


def joined(words: Iterable[Word], kind: str, value: Any = None) -> Word:
    """Several neighbouring words as one."""
    parts = list(words)
    misspelt = " ".join(word.misspelt for word in parts if word.misspelt)
    return Word(kind, value, " ".join(word.text for word in parts), parts[0].start, parts[-1].end, misspelt)
