"""Which words are a platoon's letter. `a` is also an article, `e` a direction, and `c` short for column."""

import re
from collections.abc import Sequence

from engine.foxtrot.scenario.values import LETTERS
from engine.parsing.lexicon import Word, joined
from engine.parsing.sentences import NO_WORD, of_kind

PARTS = (
    "hex",
    "place",
    "hold",
    "stay",
    "speed",
    "formation",
    "combat",
    "either_way",
    "unchecked",
    "direction",
    "facing",
)

_BEFORE_ARTICLE = (
    "in", "into", "form", "forming", "as", "make", "keep", "is", "it", "for", "have", "what", "at", "use", "using",
    "adopt", "such",  "was", "take", "to", "on", "of", "with", "quite", "do", "got", "get", "like", "assume", "just",
    "makes", "forms", "takes", "does", "has", "thats", "theres", "its",
)  # fmt: skip
_AFTER_LETTER = (
    "is", "will", "shall", "should", "must", "can", "needs", "gets", "has", "you", "also", "too", "as well", "just",
    "please", "pls", "now", "with", "in", "keep", "keeps", "form", "forms", "switch", "switches", "change", "stays",
    "only", "target",
    "turn", "turns", "to", "get", "take", "head", "stay", "lead", "leads", "cover", "covers", "up", "on",
)  # fmt: skip
_GROUND = ("spot", "hex", "place", "position", "current", "old")
_SOUNDS = {"be": "B", "bee": "B", "see": "C", "sea": "C", "dee": "D"}  # from dictation and autocorrect
_ABBREVIATED = {
    "t": ("speed", "tactical"),
    "s": ("speed", "strategic"),
    "l": ("formation", "line"),
    "c": ("formation", "column"),
    "b": ("formation", "box"),
    "e": ("either_way", ("engage_at_will", "evade")),
}
_COMPASS = {"n": "north", "e": "east", "s": "south", "w": "west"}


def with_letters(words: Sequence[Word], text: str) -> list[Word]:
    """With each name of a platoon as one word of kind `letter`."""
    found: list[Word] = []
    for index, word in enumerate(words):
        before = found[-1] if found else NO_WORD
        after = words[index + 1] if index + 1 < len(words) else NO_WORD
        in_a_list = all(each.kind in ("letter", "slash") for each in found) and word.text.upper() in tuple(
            LETTERS
        )
        has_subject = any(each.kind == "letter" for each in found) and not (
            in_a_list and before.kind == "slash"
        )
        following = [each.kind for each in words[index + 1 : index + 4] if each.text != "x"]
        has_a_size = word.text == "e" and following[:2] == ["number", "hex"]
        if word.text != "n" or not of_kind(
            found[-2:-1], "way", "direction"
        ):  # in "left 3 n stop" it is "and"
            word = _single(word, before, after, text, has_subject and not has_a_size)
        next_up = [each for each in words[index + 1 : index + 3] if each.kind != "comma"][:1]
        if word.text == "sorry" and of_kind(next_up, "speed", "formation", "combat", "hex", "direction"):
            word = word.meaning("correction")
        # As in "2 south of the hill, E 2 north of it, and B on top".
        if (word.text == "it" and before.text in ("of", "above", "below", "onto")) or (
            word.text == "top" and before.text == "on" and after.kind != "of"
        ):
            word = next(
                (word.meaning(each.kind, each.value) for each in reversed(found) if each.kind == "place"),
                word,
            )
        elif word.kind == "number" and after.text in ("tank", "tanks", "hovertanks") and word.value != 1:
            word = Word("count", word.value, f"{word.value} tanks", word.start, word.end)
        is_owner = text[word.start : word.end].endswith("'s") and before.kind not in ("theirs", "side")
        if word.kind == "letter" and is_owner and has_subject and after.text in _GROUND:
            found.append(word.meaning("relation", "where"))  # "D takes B's spot"
        if word.kind == "letter" and before.kind == "platoon":
            word = joined([found.pop(), word], "letter", word.value)
        elif (
            word.kind == "platoon" and before.kind == "letter" and not _is_label(words[index + 1 : index + 3])
        ):
            word = joined([found.pop(), word], "letter", before.value)
        found.append(word)
    return found


def _is_label(words: Sequence[Word]) -> bool:
    return (
        len(words) == 2 and len(words[0].text) == 1 and words[0].text.isalpha() and words[1].kind == "colon"
    )


def _single(word: Word, before: Word, after: Word, text: str, has_subject: bool) -> Word:
    """A lone letter may be a platoon, the word "a", a point of the compass or an abbreviation."""
    if word.kind == "span":
        return word.meaning(
            "letter", LETTERS[LETTERS.index(word.text[0].upper()) : LETTERS.index(word.text[-1].upper()) + 1]
        )
    if word.kind == "letters" or (word.text == "bc" and not before.kind and after.kind in (*PARTS, "at")):
        return word.meaning("letter", word.text.upper())
    if (
        word.text == "he"
        and after.kind not in ("", "comma", "letter", *PARTS)
        and text[word.start : word.end] != "HE"
    ):
        return word.meaning("filler")  # the opponent, and not Halt and Engage
    if (
        word.text in ("2", "two")
        and before.kind in ("go", "letter")
        and (after.text == "the" or after.kind in ("place", "hex"))
    ):
        return word.meaning("at")
    if word.text == "camp" and after.kind in ("", "comma"):
        return word.meaning("hold")
    if word.text == "nothing" and before.kind == "colon" and not after.kind:
        return word.meaning("stay")
    if (
        word.text == "post"
        and (after.text.upper() in tuple(LETTERS) or before.kind in ("", "comma"))
        and after.kind
    ):
        return word.meaning("go")
    if word.text in ("until", "till") and after.kind == "hex":
        return word.meaning("at")
    if word.text == "right" and not before.kind and after.kind in ("", "comma", "chat"):
        return word.meaning("chat")
    if word.text == "wait" and before.kind in ("", "chat") and after.kind not in ("", "at"):
        return word.meaning("correction")
    if word.kind == "unknown" and text[word.start : word.end].lower().endswith("'s") and len(word.text) > 1:
        return word.meaning("theirs")  # a rival's name
    if word.text in ("nobody", "noone") and after.kind == "go":
        return word.meaning("nobody")
    sounds_named = "platoon" in (before.kind, after.kind) or (
        before.kind in ("", "and", "comma", "go") and (after.text == "to" or after.kind in ("hex", "go"))
    )
    if word.text in _SOUNDS and sounds_named:
        return word.meaning("letter", _SOUNDS[word.text])
    if not re.fullmatch("[a-z]", word.text) or word.text in ("i", "u"):
        return word
    labelled = after.kind in ("colon", "platoon") or before.kind == "platoon"
    if has_subject and not labelled:
        if before.kind in ("letter", "colon") and word.text == "h":
            return word.meaning("hold")
        if before.kind == "letter" and word.text == "s" and after.text.upper() in tuple(LETTERS):
            return word  # a Diplomacy player's "supports", or shorthand for a speed and a formation
        counted = (
            before.kind == "number"
            or after.text == "by"
            or (before.text == "hexes" and after.kind == "of")
            or (after.kind == "number" and before.kind not in ("and", "comma"))
        )
        if word.text in _COMPASS and (counted or before.kind == "facing"):
            return word.meaning("direction", _COMPASS[word.text])
        in_shorthand = (
            len(before.text) == 1 and before.kind in ("speed", "formation", "slash") and after.kind != "hex"
        )
        if word.text in _ABBREVIATED and (
            word.text in "tsl"
            or (in_shorthand and before.text != "/")
            or (in_shorthand and after.kind == "slash")
        ):
            return word.meaning(*_ABBREVIATED[word.text])
    if word.text == "a" and _is_article(word, before, after, text, has_subject):
        return word
    known = (
        word.text.upper() in LETTERS or labelled or (not before.kind and after.kind in (*PARTS, "at", "go"))
    )
    return word.meaning("letter", word.text.upper()) if known else word


def _is_article(word: Word, before: Word, after: Word, text: str, has_subject: bool) -> bool:
    capital = text[word.start] == "A" and not text.isupper()
    another_shape = re.search(r"\bin a \w+ and $", text[max(0, word.start - 20) : word.start])
    if after.kind == "formation" and not capital and (before.kind == "letter" or another_shape):
        return True
    if after.kind == "platoon":
        return not capital and (before.kind == "go" or before.text == "have") and not text.islower()
    if before.kind == "platoon" or after.kind in (
        "",
        "colon",
        "comma",
        "and",
        "slash",
        "at",
        "letter",
        "hex",
    ):
        return False
    if capital:
        return before.text in ("in", "into", "form") and after.kind == "formation"
    if after.kind in ("number", "count") or after.text in ("this turn", "for now"):
        return False
    writes_capitals = bool(re.search(r"\b[B-E]\b", text)) and not text.isupper()
    if writes_capitals and before.kind not in ("", "comma", "and", *PARTS):
        return True
    if before.text in _BEFORE_ARTICLE:
        return after.kind != "go" or has_subject
    if after.kind in ("speed", "formation") and before.kind and not text.islower():
        return True
    return (
        after.kind in ("filler", "chat", "unknown", "route")
        and after.text not in _AFTER_LETTER
        and len(after.text) > 1
    )
