"""Which words name platoons, and whether each is being ordered or only spoken of.

Afterwards a word's kind is `ordered` (its value is letters, ALL, REST or NAMED), `excepted`, `enemy`, `friend`,
or `unclear` where it could be the player's own or the enemy's.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from engine.foxtrot.board import enemy_of
from engine.foxtrot.hexes import distance
from engine.foxtrot.parser.references import with_described_platoons
from engine.foxtrot.parser.words import hex_in
from engine.foxtrot.scenario.values import LETTERS
from engine.foxtrot.state import View
from engine.parsing.lexicon import Word, joined
from engine.parsing.sentences import of_kind

ALL, REST, NAMED = "*", "+", "="  # the last is those that the message has named, as in "both in line"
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

_UNREAD = ("remark", "title", "strength")
_NOTHING = Word("", None, "", 0, 0)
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
_NUMBERED_ALL = {"all three": 3, "all four": 4, "all five": 5}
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


def with_platoons(words: Sequence[Word], view: View, text: str) -> list[Word]:
    """A sentence's words, with the platoons in it marked."""
    if not view.position.turn:
        words = [word.meaning("count") if word.kind == "strength" else word for word in words]
    words = with_described_platoons([word for word in words if word.kind not in _UNREAD], view)
    lettered = _lettered(words, text)
    marked: list[Word] = []
    index = 0
    while index < len(lettered):
        word = lettered[index]
        if word.kind == "nobody":
            marked += [word.meaning("ordered", REST if marked else ALL), lettered[index + 1].meaning("stay")]
            index += 1
        elif word.kind in ("all", "rest"):
            marked.append(_everyone(word, marked, lettered[index + 1 :], len(view.platoons)))
        elif word.text == "both" and _stands_for_platoons(lettered, index):
            marked.append(word.meaning("ordered", NAMED))
        elif word.kind == "letter" and _is_ruled_out(marked, lettered[index + 1 :]):
            marked.pop()
        elif word.kind == "letter":
            role = _role(word, marked, lettered[index + 1 :], view)
            end = _end_of_list(lettered, index) if role in ("ordered", "excepted") else index
            letters = "".join(
                dict.fromkeys("".join(w.value for w in lettered[index : end + 1] if w.kind == "letter"))
            )
            marked.append(joined(lettered[index : end + 1], role, letters))
            index = end
        else:
            marked.append(word)
        index += 1
    return marked


def _is_ruled_out(earlier: list[Word], later: Sequence[Word]) -> bool:
    """In `I meant B, not C`, C is given no order."""
    subjects = [word.value for word in earlier if word.kind == "ordered"]
    if not earlier or ALL in subjects or REST in subjects:
        return False
    if earlier[-1].text in ("rather than", "instead of"):
        return True
    others = subjects or any(word.kind == "letter" for word in later)
    ends_clause = all(word.kind in ("chat", "comma", "letter", "correction") for word in later[:1])
    return bool(others) and earlier[-1].text == "not" and ends_clause


def _stands_for_platoons(words: Sequence[Word], index: int) -> bool:
    """Whether `both` is in a clause that has no letters."""
    sides = (reversed(words[:index]), words[index + 1 :])
    clause = [word for side in sides for word in takewhile(lambda each: each.kind != "comma", side)]
    # In "for both, strategic" the parts come after the comma.
    rest = takewhile(lambda each: each.kind != "letter", words[index + 1 :])
    has_parts = any(word.kind in PARTS for word in (*clause, *rest))
    # In "A 1208 and C 1313 both in column" it follows a whole order.
    follows_orders = (words[index - 1].kind in PARTS or words[index - 1].text == "please") and sum(
        word.kind == "letter" for word in words[:index]
    ) > 1
    manner_follows = any(
        word.kind in ("speed", "formation", "combat") for word in words[index + 1 : index + 3]
    )
    return has_parts and (
        (follows_orders and manner_follows) or not any(word.kind == "letter" for word in clause)
    )


def _lettered(words: Sequence[Word], text: str) -> list[Word]:
    """With each name of a platoon as one word of kind `letter`."""
    found: list[Word] = []
    for index, word in enumerate(words):
        before = found[-1] if found else _NOTHING
        after = words[index + 1] if index + 1 < len(words) else _NOTHING
        in_a_list = all(each.kind in ("letter", "slash") for each in found) and word.text.upper() in tuple(
            LETTERS
        )
        has_subject = any(each.kind == "letter" for each in found) and not (
            in_a_list and before.kind == "slash"
        )
        following = [each.kind for each in words[index + 1 : index + 4] if each.text != "x"]
        has_a_size = word.text == "e" and following[:2] == ["number", "hex"]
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
    if word.kind == "letters":
        return word.meaning("letter", word.text.upper())
    if (
        word.text == "he"
        and after.kind not in ("", "comma", "letter", *PARTS)
        and text[word.start : word.end] != "HE"
    ):
        return word.meaning("filler")  # the opponent, and not Halt and Engage
    if (
        word.text == "2"
        and before.kind in ("go", "letter")
        and (after.text == "the" or after.kind in ("place", "hex"))
    ):
        return word.meaning("at")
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
        if before.kind == "letter" and word.text == "h":
            return word.meaning("hold")
        if before.kind == "letter" and word.text == "s" and after.text.upper() in tuple(LETTERS):
            return word  # a Diplomacy player's "supports", or shorthand for a speed and a formation
        counted = (
            before.kind == "number"
            or after.text == "by"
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
    if after.kind == "platoon":
        return not capital and before.kind == "go" and not text.islower()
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


def _everyone(word: Word, earlier: list[Word], later: Sequence[Word], platoons: int) -> Word:
    """`all` names platoons, unless it is what is attacked or only adds force, as in `all the way`."""
    before = earlier[-1] if earlier else _NOTHING
    has_subject = any(each.kind == "ordered" for each in earlier)
    clause = list(takewhile(lambda each: each.kind != "comma", later))
    orders_follow = any(each.kind in (*PARTS, "unchanged", "same", "relation", "way") for each in clause)
    spoken_of = before.kind in ("combat", "attack", "ordered") or (
        clause[:1] and clause[0].text in ("the", "way", "out")
    )
    of_a_platoon = bool(of_kind(clause[:1], "letter")) and word.text.endswith("of")
    of_a_platoon |= [each.kind for each in clause[:2]] == ["of", "letter"]
    if has_subject and before.text == "for" and not clause:  # "…, tactical for the lot"
        return word.meaning("ordered", NAMED)
    if of_a_platoon or (has_subject and (spoken_of or not orders_follow)):
        return word.meaning("filler")
    if _NUMBERED_ALL.get(word.text, platoons) != platoons:
        return word.meaning("ordered", NAMED)
    several = sum(len(each.value) for each in earlier if each.kind == "ordered") > 1
    has_target = any(each.kind in ("hex", "place", "hold", "stay") for each in clause)
    if word.text == "all" and several and not has_target:
        return word.meaning("ordered", NAMED)
    return word.meaning("ordered", ALL if word.kind == "all" else REST)


def _role(word: Word, earlier: list[Word], later: Sequence[Word], view: View) -> str:
    meaningful = [each for each in earlier if each.kind != "platoon" and each.text not in ("the", "to", "up")]
    if meaningful and (
        meaningful[-1].kind == "ours" or (meaningful[-1].kind, meaningful[-1].value) == ("side", view.own)
    ):
        meaningful, is_own = meaningful[:-1], True
    else:
        is_own = False
    before = meaningful[-1] if meaningful else _NOTHING
    subjects = [each.value for each in earlier if each.kind == "ordered"]
    if before.kind == "theirs" or (before.kind, before.value) == ("side", enemy_of(view.own)):
        return "enemy"
    after = later[0] if later else _NOTHING
    afterthought = before.kind == "not" and not subjects and all(each.kind == "chat" for each in later)
    everyone = ALL in subjects or REST in subjects or afterthought
    if before.kind == "except" or (before.kind in ("but", "not") and everyone):
        return "excepted"
    if after.kind == "colon":
        return "ordered"
    if before.kind == "of" and not subjects and meaningful[-2:-1] and meaningful[-2].kind == "filler":
        return "ordered"  # "the rest of B"
    if before.kind in ("relation", "of", "facing") or (
        before.kind == "same" and before.text.endswith(("as", "copy", "copies"))
    ):
        return "friend"
    if not subjects:
        return (
            "enemy"
            if before.kind in ("attack", "combat") and any(w.text == "with" for w in later)
            else "ordered"
        )
    if before.kind == "attack" and not is_own:
        return "enemy"
    if before.kind == "combat" and not is_own:
        return _after_combat(word, later, view)
    opens_clause = [each.kind for each in earlier[-3:-1]] in (
        ["comma", "hex"],
        ["and", "hex"],
        ["comma", "place"],
    )
    has_own_place = [each.kind for each in earlier[-2:-1]] == ["comma"] and of_kind(
        later[:4], "hex", "place", "relation"
    )
    if before.text == "with" and (opens_clause or has_own_place):  # "hill with B, 1309 with E"
        return "ordered"
    if (
        before.text in ("with", "like", "toward", "towards", "by", "from", "at", "on")
        or earlier[-1].text == "to"
    ):
        return (
            "friend"
            if earlier[-1].text in ("to", "toward", "towards") or before.text == "like"
            else "unclear"
        )
    return "ordered"


def _after_combat(word: Word, later: Sequence[Word], view: View) -> str:
    """In `A engage B`, B is the enemy's. In `A engage B hold`, one order runs into the next."""
    words = [each for each in later if each.kind not in ("filler", "platoon")]
    if not words or words[0].kind in ("comma", "and", "then", "because") or words[0].text == "on":
        return "enemy"
    enemy = view.position.companies[enemy_of(view.own)].platoons.get(word.value)
    hexes = [hex_in(each) for each in words[:2] if each.kind == "hex"]
    if enemy and hexes and any(distance(spot, hexes[0]) <= 2 for spot in enemy.tanks.values()):
        return "enemy"
    if words[0].kind in ("hex", "place", "hold", "stay", "go", "unchanged", "back") or words[0].text == "to":
        return "ordered"
    return "unclear"


def _end_of_list(words: Sequence[Word], index: int) -> int:
    """The last of `A, B and D`."""
    end = index
    for position in range(index + 1, len(words)):
        kind = words[position].kind
        if kind == "letter" and _starts_own_clause(words, index, position):
            break
        if kind == "letter":
            end = position
        elif kind == "comma" and end > index and words[end - 1].kind == "and":
            return end
        elif kind not in ("comma", "and", "slash") or position > end + 2:
            break
    return end


def _starts_own_clause(words: Sequence[Word], first: int, position: int) -> bool:
    """In `send B, C can stay`, C is not sent."""
    sent = bool(first) and words[first - 1].kind in ("go", "correction", "stay")
    after = words[position + 1] if position + 1 < len(words) else _NOTHING
    acts = after.kind in ("hold", "stay", "go") or after.text in ("can", "will", "should", "is")
    return sent and acts and words[position - 1].kind == "comma"
