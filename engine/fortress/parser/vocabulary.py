"""The words of Fortress's orders: those of `words.toml`, and the names of spaces, units and cards."""

import re
from collections import Counter

from engine.fortress.components import CARDS, KINDS, SPACES, UNITS, ZONES
from engine.fortress.deployments import READY_MADE_NAMES
from engine.fortress.parser.words import ABBREVIATIONS
from engine.parsing.lexicon import Lexicon, Phrases, phrases_in, spelt, synonyms_in

# These codes are English words too, so they are places only in capitals or where a place must come.
ALSO_ENGLISH = {
    "was": "WAS",
    "she": "SHE",
    "bad": "BAD",
    "far": "FAR",
    "bit": "BIT",
    "min": "MIN",
    "sat": "SAT",
    "no": "NOL",
}
PLACES = ("place", "region")
SUBSTANCE = (*PLACES, "unit", "number", "card", "ready_made", "firepower", "automatic", "by_hand")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six")


def _names() -> Phrases:
    common = phrases_in("engine.parsing", "english.toml")
    own = phrases_in("engine.fortress.parser", "words.toml")
    names: Phrases = {
        spelt(start): ("place", code) for start, code in ABBREVIATIONS.items() if spelt(start) not in common
    }
    # Any one word of a card's title will do, if it means nothing else.
    title_words = Counter(word for card in CARDS.values() for word in spelt(card.title))
    for number, card in CARDS.items():
        title = spelt(card.title)
        parts = [(word,) for word in title if title_words[word] == 1 and len(word) > 3] + [
            title[:2],
            title[-2:],
        ]
        names |= {
            part: ("card", number) for part in parts if part not in common and part[-1] not in ("in", "the")
        }
    names |= {
        phrase: ("troops" if kind == "unit_class" else kind, value) for phrase, (kind, value) in own.items()
    }
    for code, space in SPACES.items():
        names |= {spelt(name): ("place", code) for name in (code, space.name, *space.also)}
    for code in ZONES:
        colour, digit = spelt(SPACES[code].name)
        names |= dict.fromkeys(
            [(colour, _NUMBER_WORDS[int(digit) - 1]), (colour, "zone", digit)], ("place", code)
        )
    for kind in KINDS:
        names |= {spelt(name): ("unit", kind) for name in (kind, UNITS[kind].plural, *UNITS[kind].also)}
    names |= {spelt(card.title): ("card", number) for number, card in CARDS.items()}
    names |= {(name,): ("ready_made", name) for name in READY_MADE_NAMES}
    return {phrase: meaning for phrase, meaning in names.items() if " ".join(phrase) not in ALSO_ENGLISH}


_PATTERNS = {
    # The bot's own remarks, which come back when its lines are copied.
    "remark": r"\( ?(?:captures it|against \d|if the battle"
    r"|covert, so|starts a battle|\d+ of \d+:|I read|I passed)[^)]*\)"
    r"|(?m:^.*(?:Clears|firepower: clears|as ordered\): clears) [<>]?\d+%.*$)",
    "title": r"\b(?:(?:government|govt?|rebel) )?(?:turn|round|phase|step|opord|frago|t) ?#?\d{1,3}\b"
    r"(?:, second move)?|\bw/|\([a-h]\)|\b(?:order|battle) #?\d{1,2} ?:",
}
# These are spelt out, or they could be taken for talk.
_CODE_OR_WORD = re.compile(r"\b(?:SAT|WAS|MIN|FAR|BAD|SHE|BIT)\b|(?<=\bto )(?:sat|min)\b")
_LETTERED_ITEM = re.compile(r"(?im)^ *[a-h](?:\)|\.(?! ?[a-z]\.)) ")
_CARD_BY_NUMBER = re.compile(r"(?im)^no\. ?(?=\d+ ?(?::|$))")
_MOST_RANGES = 5  # in one message
_LINE_RANGE = re.compile(
    r"(?i)\b(remove|keep|delete|drop|cancel|only|lines?) (\d\d?) ?(?:-|through|thru) ?(\d\d?)\b"
)
_WHOLE_WORDS = {
    word for space in SPACES.values() for name in (space.name, *space.also) for word in spelt(name)
}
# Or `bare` would be a slip for `bake`, which is short for Bakersfield.
LEXICON = Lexicon(
    _names(),
    synonyms_in("engine.fortress.parser"),
    _PATTERNS,
    exact={start.split()[-1] for start in ABBREVIATIONS} - _WHOLE_WORDS,
)


def without_dots(text: str) -> str:
    """A full stop ends a sentence, but not in `St. Louis` or `D.C.`. `remove 2-4` is spelt out too."""
    text = _CARD_BY_NUMBER.sub("card ", _LETTERED_ITEM.sub("", text))
    text = text.replace(".,", ",")
    text = re.sub(r"(?i)\b(st|mt|inf|spec|max|no)\.(?= ?[a-z0-9])", r"\1 ", text)
    text = _LINE_RANGE.sub(
        lambda found: f"{found[1]} {', '.join(map(str, range(int(found[2]), int(found[3]) + 1)))}",
        text,
        count=_MOST_RANGES,
    )
    if not text.isupper():
        text = _CODE_OR_WORD.sub(lambda found: SPACES[found[0].upper()].name, text)
    text = re.sub(r"(?i)\bw/o\b", "without", text).replace("w/", "with ")
    return re.sub(
        r"(?i)\b([a-z])\.([a-z])\.(?:([a-z])\.)?",
        lambda found: f"{found[1]}{found[2]}{found[3] or ''} ",
        text,
    )
