"""The words of Fortress's orders: those of `words.toml`, and the names of spaces, units and cards."""

import re
from collections import Counter
from collections.abc import Sequence

from engine.fortress.components import CARDS, KINDS, SPACES, UNITS, ZONES
from engine.fortress.deployments import READY_MADE_NAMES
from engine.fortress.parser.words import ABBREVIATIONS
from engine.fortress.state import STACK
from engine.parsing.lexicon import Lexicon, Phrases, Word, phrases_in, spelt

# These codes are English words too, so they are places only in capitals or where a place must come.
_ALSO_ENGLISH = {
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
    names |= own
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
    return {phrase: meaning for phrase, meaning in names.items() if " ".join(phrase) not in _ALSO_ENGLISH}


_PATTERNS = {
    # The bot's own remarks, which come back when its lines are copied.
    "remark": r"\( ?(?:captures it|against \d|if the battle"
    r"|covert, so|starts a battle|\d+ of \d+:|I read|I passed)[^)]*\)"
    r"|(?m:^.*(?:Clears|firepower: clears|as ordered\): clears) [<>]?\d+%.*$)",
    "title": r"\b(?:(?:government|govt?|rebel) )?(?:turn|round|t) ?#?\d{1,3}\b(?:, second move)?|\bw/",
}
_MOST_RANGES = 5  # in one message
_LINE_RANGE = re.compile(
    r"(?i)\b(remove|keep|delete|drop|cancel|only|lines?) (\d\d?) ?(?:-|through|thru) ?(\d\d?)\b"
)
LEXICON = Lexicon(_names(), _PATTERNS)


def without_dots(text: str) -> str:
    """A full stop ends a sentence, but not in `St. Louis` or `D.C.`. `remove 2-4` is spelt out too."""
    text = re.sub(r"(?i)\b(st|mt|inf|spec|max|no)\.(?= ?[a-z0-9])", r"\1 ", text)
    text = _LINE_RANGE.sub(
        lambda found: f"{found[1]} {', '.join(map(str, range(int(found[2]), int(found[3]) + 1)))}",
        text,
        count=_MOST_RANGES,
    )
    text = re.sub(r"(?i)\bw/o\b", "without", text).replace("w/", "with ")
    return re.sub(
        r"(?i)\b([a-z])\.([a-z])\.(?:([a-z])\.)?",
        lambda found: f"{found[1]}{found[2]}{found[3] or ''} ",
        text,
    )


def in_context(all_words: Sequence[Word], text: str) -> list[Word]:
    """Settle the words that could be two things, by their neighbours."""
    words = [word for word in all_words if word.kind not in ("remark", "title")]
    found: list[Word] = []
    for index, word in enumerate(words):
        before, after = found[-1] if found else None, words[index + 1] if index + 1 < len(words) else None
        leads_to_place = before and (
            before.kind in ("from", "to", "in", "via") or before.value in ("attack", "take")
        )
        in_capitals = text[word.start : word.end].isupper() and not text.isupper()
        ends_a_list = (
            before
            and before.kind in ("place", "unit")
            and word.text != "no"
            and (not after or after.kind in ("place", "to"))
        )
        if word.text in _ALSO_ENGLISH and (
            leads_to_place or ends_a_list or (in_capitals and (word.text != "no" or before))
        ):
            word = word.meaning("place", _ALSO_ENGLISH[word.text])
        elif (
            word.kind == "place"
            and word.text.startswith("blue ")
            and before
            and before.kind == "number"
            and after
            and after.kind == "unit"
        ):
            # In "2 blue 3 infantry" the blue is not the zone Blue 3.
            found.append(word.meaning("unit", "blue infantry"))
            word = word.meaning("number", int(word.value[1]))
        elif word.text in ("a", "an", "another") and _is_unit_next(words[index + 1 : index + 3]):
            word = word.meaning("number", 1)
        elif word.kind == "region" and " " not in word.value:
            word = word.meaning("place", word.value)
        elif word.text in ("go in", "goes in", "after") and after and after.kind in ("place", "region"):
            word = word.meaning("to")
        elif word.text == "attacking" and after and after.kind == "colon" and words[index + 2 :]:
            word = word.meaning("with")
        elif (
            word.text.startswith("air ")
            and word.kind == "troops"
            and any(each.kind == "unit" for each in words[index:])
        ):
            word = word.meaning("and")  # the aircraft are named after it
        elif word.kind == "both" and before and before.kind in ("from", "in"):
            continue
        elif word.text in ("leave", "leaving", "keep") and found and words[-1].text == "out":
            word = word.meaning("except")
        elif word.text == "wait" and after and after.kind in ("verb", "comma"):
            word = word.meaning("chat")
        elif word.text == "pair" and before and before.kind == "place":
            word = word.meaning("troops")
        elif word.text == "too" and (not after or after.kind in ("comma", "and", "chat")):
            word = word.meaning("filler")
        elif word.kind == "number" and (
            _counts_orders(words[index + 1 : index + 3])
            or (before and before.text == "my" and after and after.kind == "colon")
        ):
            continue
        elif word.kind == "card" and " " not in word.text and len(words) > 4 and not _speaks_of_cards(words):
            word = word.meaning("unknown")
        elif word.kind == "troops" and before and before.kind == "unit":
            continue
        elif word.kind == "foes" and word.text.startswith("reb") and before and before.kind == "number":
            word = word.meaning("troops")
        found.append(word)
    return found


def _is_unit_next(following: Sequence[Word]) -> bool:
    """As in `a tank`, or `a Chicago agent`."""
    kinds = [word.kind for word in following if word.kind != "place"]
    return bool(kinds) and kinds[0] in ("unit", "troops", "mode")


def _counts_orders(following: Sequence[Word]) -> bool:
    """As the number does in `Three attacks: …`."""
    nouns = ("reinforcements", "attacks", "moves", "orders", "things")
    return bool(following) and following[0].text in nouns and following[-1].kind == "colon"


def _speaks_of_cards(words: Sequence[Word]) -> bool:
    """One word of a title is taken for the card only then, or at the start."""
    return words[0].kind == "card" or any(
        word.kind == "card_word" or word.value == "play" or word.text == "use" for word in words
    )


def with_card_number(words: list[Word], hand: Sequence[int]) -> list[Word]:
    """`11: 3 in Shreveport` plays card 11, but `1: Omaha to Des Moines` is the first of a list."""
    used = len(words) > 1 and words[0].text == "use" and words[1].kind == "number" and words[1].value in hand
    if used and all(word.kind in ("colon", "comma") for word in words[2:3]):
        return [words[1].meaning("card", words[1].value), *words[2:]]
    if len(words) < 3 or words[0].kind != "number":
        return words
    headed = words[1].kind in ("colon", "comma") or (
        words[0].value > STACK and words[1].kind in ("place", "in")
    )
    moves = any(
        word.kind in ("to", "from", "mode") or (word.kind == "verb" and word.value not in ("kill", "place"))
        for word in words
    )
    if headed and words[0].value in hand and not moves and words[2].kind != "card":
        return [words[0].meaning("card", words[0].value), *words[1:]]
    return words
