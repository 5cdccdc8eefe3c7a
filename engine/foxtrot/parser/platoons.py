"""Which words name platoons, and whether each is being ordered or only spoken of.

Afterwards a word's kind is `ordered` (its value is letters, ALL, REST or NAMED), `excepted`, `enemy`, `friend`,
or `unclear` where it could be the player's own or the enemy's.
"""

from collections.abc import Sequence
from itertools import takewhile

from engine.foxtrot.board import enemy_of
from engine.foxtrot.hexes import distance
from engine.foxtrot.parser.legs import MANNERS
from engine.foxtrot.parser.letters import PARTS, with_letters
from engine.foxtrot.parser.phrases import with_paces_as_speeds
from engine.foxtrot.parser.references import with_described_platoons
from engine.foxtrot.parser.words import hex_in
from engine.foxtrot.state import View
from engine.parsing.lexicon import Word, joined
from engine.parsing.sentences import NO_WORD, of_kind, until_comma

ALL, REST, NAMED = "*", "+", "="  # the last is those that the message has named, as in "both in line"

_UNREAD = ("remark", "title", "strength")
_OF_TWO = ("former", "latter")
_NUMBERED_ALL = {"all three": 3, "all four": 4, "all five": 5}


def with_platoons(words: Sequence[Word], view: View, text: str) -> list[Word]:
    """A sentence's words, with the platoons in it marked."""
    if not view.position.turn:
        words = [word.meaning("count") if word.kind == "strength" else word for word in words]
    words = with_described_platoons([word for word in words if word.kind not in _UNREAD], view)
    lettered = with_letters(with_paces_as_speeds(words, view), text)
    collectives = ("both", "each") if view.position.turn else ("both",)  # in set-up, `each` gives a size
    marked: list[Word] = []
    index = 0
    while index < len(lettered):
        word = lettered[index]
        if word.kind == "nobody":
            marked += [word.meaning("ordered", REST if marked else ALL), lettered[index + 1].meaning("stay")]
            index += 1
        elif word.text in _OF_TWO and (
            pairs := [each for each in of_kind(marked, "ordered") if len(each.value) == 2]
        ):
            marked.append(word.meaning("ordered", pairs[-1].value[_OF_TWO.index(word.text)]))
        elif word.kind in ("all", "rest"):
            marked.append(_everyone(word, marked, lettered[index + 1 :], len(view.platoons)))
        elif word.text in collectives and _stands_for_platoons(lettered, index):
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
    if earlier[-1].text == "not" and [word.kind for word in later[:2]] == ["but", "letter"]:
        return True
    others = subjects or any(word.kind == "letter" for word in later)
    ends_clause = all(word.kind in ("chat", "comma", "letter", "correction") for word in later[:1])
    return bool(others) and earlier[-1].text == "not" and ends_clause


def _stands_for_platoons(words: Sequence[Word], index: int) -> bool:
    """Whether `both` is in a clause that has no letters."""
    sides = (reversed(words[:index]), words[index + 1 :])
    clause = [word for side in sides for word in until_comma(side)]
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


def _everyone(word: Word, earlier: list[Word], later: Sequence[Word], platoons: int) -> Word:
    """`all` names platoons, unless it is what is attacked or only adds force, as in `all the way`."""
    before = earlier[-1] if earlier else NO_WORD
    has_subject = any(each.kind == "ordered" for each in earlier)
    clause = until_comma(later)
    orders_follow = any(each.kind in (*PARTS, "unchanged", "same", "relation", "way") for each in clause)
    spoken_of = before.kind in ("combat", "attack", "ordered") or (
        clause[:1] and clause[0].text in ("the", "way", "out")
    )
    of_a_platoon = bool(of_kind(clause[:1], "letter")) and word.text.endswith("of")
    of_a_platoon |= [each.kind for each in clause[:2]] == ["of", "letter"]
    ends_a_list = (
        before.kind in MANNERS and word.text in _NUMBERED_ALL and len(of_kind(earlier, "ordered")) > 1
    )
    if has_subject and (before.text == "for" or ends_a_list) and not clause:  # "…, tactical for the lot"
        return word.meaning("ordered", NAMED)
    if word.kind == "all" and [each.value for each in earlier if each.kind != "filler"][-1:] == [REST]:
        return word.meaning("filler")  # "the others should all hold"
    if word.text in ("other one", "the other one") and platoons > 2 and not has_subject:
        return word.meaning("platoon")  # which is then asked about
    if of_a_platoon or (has_subject and (spoken_of or not orders_follow)):
        return word.meaning("filler")
    if _NUMBERED_ALL.get(word.text, platoons) != platoons:
        return word.meaning("ordered", NAMED)
    several = sum(len(each.value) for each in earlier if each.kind == "ordered") > 1
    has_target = any(each.kind in ("hex", "place", "hold", "stay") for each in clause)
    if word.text == "all" and not (several or has_target) and len(of_kind(earlier, "hex", "place")) > 1:
        return word.meaning("filler")  # all the legs of one platoon's route
    if word.text in ("all", "all of them") and several and not has_target:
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
    before = meaningful[-1] if meaningful else NO_WORD
    subjects = [each.value for each in earlier if each.kind == "ordered"]
    if before.kind == "theirs" or (before.kind, before.value) == ("side", enemy_of(view.own)):
        return "enemy"
    after = later[0] if later else NO_WORD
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
    if before.kind == "combat" and earlier[-1].text == "to" and of_kind(earlier[-3:-2], "and", "comma"):
        return "ordered"  # "evade to A, and return fire to B"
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
    after = words[position + 1] if position + 1 < len(words) else NO_WORD
    acts = after.kind in ("hold", "stay", "go") or after.text in ("can", "will", "should", "is")
    return sent and acts and words[position - 1].kind == "comma"
