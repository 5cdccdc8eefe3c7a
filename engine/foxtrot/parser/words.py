"""Foxtrot's words, and the ways that a hex can be written."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.foxtrot.hexes import Hex
from engine.foxtrot.parser.dictation import with_hexes_in_figures
from engine.parsing.lexicon import Lexicon, Phrases, Word, phrases_in, spelt, synonyms_in
from engine.protocol import Choice

_PATTERNS = {
    # The bot's own remarks, which come back when its lines are copied.
    "remark": r"\(as before\)|\(I (?:read|passed over) [^)]*\)"
    r"|\(replaces [^)]*\)|(?m:^if unopposed$)"
    r"|\b[a-e] (?:arrives (?:this turn|in \d+ turns)|takes over \d+ turns|holds(?=, \d+ tanks? in enemy))[^\n]*"
    r"|\b[a-e] \(\d+\) is split by[^\n]*",
    "title": r"(?m:^@[a-z]\w+)|"
    r"\b(?:turn|round|opord|frago|t)\s?#?\d{1,3}(?: of \d+)?\b(?! ?hex)"
    r"|\bo7\b|(?<=\w a )[1-4]:[12]\b|\b\d(?:st|nd|rd|th)(?=[,:])"
    r"|\bby \d\d[03]0\b|\bnlt \d{4}\b|\b\d{4} ?(?:hrs|hours|z)\b",
    "hex": r"\b(?:column|col|c|x) ?=? ?\d{1,2}(?:,| ?/)? ?(?:and )?(?:row|r|y) ?=? ?\d{1,2}\b"
    r"|(?<=at )[0-3]\d [0-2]\d\b(?! ?(?:hover)?tank)|\brow ?\d{1,2},? ?col(?:umn)? ?\d{1,2}\b"
    r"|(?<!\d)\d{1,2}(?:\s?-\s?|[./,:]|, (?=\d\d?\)))\d{1,2}(?!\d)"
    r"|\b(?=[ol\d]*\d[ol\d]*\d)[ol\d]{4}\b|(?<!\d)\d{3,4}(?!\d)",
    "tank": r"\b[a-e]\d{1,2}\b(?![-./,]\d)",
    "count": r"\b\d{1,2} ?x? ?(?:hover)?tanks?\b",
    "strength": r"(?<=\b[a-e] )\(\d{1,2}\)",  # as the bot writes it after a platoon's letter
    "span": r"\b[a-d] ?(?:-|through|thru|up to and including) ?[b-e]\b(?!')|\ba to [c-e](?= (?:get|each|all)\b)",
    "letters": r"\b(?!be\b|ace\b|ad\b|abe\b)(?=[a-e]{2,5}\b)a?b?c?d?e?\b(?<=\w)",
}
_SYNONYMS = synonyms_in("engine.foxtrot.parser")
LEXICON = Lexicon(phrases_in("engine.foxtrot.parser", "words.toml"), _SYNONYMS, _PATTERNS)
_RESERVED = (
    "own cp", "enemy cp", "cp", "post", "home", "exit", "enemy", "objective", "centre", "sighting",
    "ready", "clear", "the",
)  # fmt: skip
# In `(a) B to the hill`, only B is a platoon.
_LETTERED_ITEM = re.compile(r"(?m)^ *\(?[a-h][.)] (?=(?i:platoon )?[A-E]\b)")
_CHAIN = re.compile(r"(?i)\b[a-e](?:-\d{4}){2,}(?:-[a-z]+)?\b")
_SHORTHAND = re.compile(r"(?i)\b(?:h|halt)\s?[&+/]\s?(e|rf?)\b|\b(halt|stop)\s?[/-]\s?(?=engage|return)")


def why_not_a_name(name: str) -> str:
    """Why orders could not call an objective this, if they could not."""
    kind, _ = LEXICON.phrases.get(spelt(name), ("filler", None))
    taken = kind not in ("place", "filler", "chat") or name.lower() in _RESERVED
    if (
        taken
        or all(word.kind in ("letters", "tank", "hex", "title") for word in LEXICON.words(name))
        or len(name) < 2
    ):
        return "already means something else in an order."
    return ""


@lru_cache(maxsize=4)
def lexicon_with(names: tuple[str, ...]) -> Lexicon:
    """With a scenario's own places. One word of a longer name will do for it, like `bridge` for `north bridge`."""
    own: Phrases = {}
    for name in (name for name in names if name not in (*_RESERVED, "hill", "flag")):
        words = [
            word for word in spelt(name) if word.isalpha() and len(word) > 2 and not why_not_a_name(word)
        ]
        own |= {
            (word,): ("place", word)
            for word in words
            if LEXICON.phrases.get((word,), ("place",))[0] == "place"
        }
        for word in (
            word for word in spelt(name) if word not in words and word.isalpha() and spelt(name)[1:]
        ):
            # After `the` or `to` it is the place, though it can also be a formation or a platoon.
            kind, _ = LEXICON.phrases.get((word,), ("", None))
            own |= {
                (before, word): ("place", word)
                for before in {"formation": ["the"], "letter": ["to", "at"]}.get(kind, ())
            }
        own |= dict.fromkeys({spelt(name), spelt(re.sub(r"['’]s\b", "", name))}, ("place", name))
    return Lexicon(LEXICON.phrases | own, _SYNONYMS, _PATTERNS) if own else LEXICON


def with_names_whole(text: str, names: Iterable[str]) -> str:
    """A full stop within a name, as in `St. Mary's` or `Bridge No. 2`, does not end the sentence."""
    for word in {word for name in names for word in spelt(name)[:-1] if len(word) <= 3}:
        text = re.sub(rf"(?i)\b({re.escape(word)})\.(?= ?\w)", r"\1 ", text)
    return text


def with_shorthand_spelt(text: str) -> str:
    """`H/E`, `halt-engage` and spoken hexes as the lexicon has them, and a wrapped `B Platoon:` on one line."""
    text = with_hexes_in_figures(_LETTERED_ITEM.sub("", text))
    text = _CHAIN.sub(lambda found: found[0].replace("-", " - "), text)
    text = re.sub(r"(?i)\b([a-e])\s*\n\s*(?=platoon:)", r"\1 ", text)
    return _SHORTHAND.sub(lambda found: f"hn{found[1]}" if found[1] else "halt ", text)


class Refusal(Exception):
    """An order that cannot be taken as it stands. Each option is a whole order that can."""

    def __init__(self, reason: str, options: Sequence[Choice] = ()) -> None:
        super().__init__(reason)
        self.reason, self.options = reason, tuple(options)


def number_in(word: Word) -> int:
    """Of a number, or a count such as `6 tanks`."""
    return int("".join(filter(str.isdecimal, word.text))) if word.kind == "count" else int(word.value)


def hex_in(word: Word) -> Hex:
    written = (
        word.text
        if " " in word.text or len(word.text) != 4
        else word.text.replace("o", "0").replace("l", "1")
    )
    numbers = [int(number) for number in re.findall(r"\d+", written)]
    if written.startswith("row"):
        numbers.reverse()
    return numbers[0] if len(numbers) == 1 else 100 * numbers[0] + numbers[1]


def hex_named(text: str) -> Hex | None:
    """The hex, if the text is one and nothing else."""
    words = LEXICON.words(re.sub(r"(?<=\d) (?=\d)", "-", text[:40]))
    hexes = [word for word in words if word.kind == "hex"]
    others = [word for word in words if word.kind != "hex" and word.text.isalnum()]
    return hex_in(hexes[0]) if len(hexes) == 1 and not others else None
