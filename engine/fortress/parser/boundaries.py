"""Where one order ends and the next begins, in a sentence that has several."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import dropwhile, pairwise, takewhile

from engine.fortress.components import SPACES
from engine.fortress.parser.vocabulary import PLACES, SUBSTANCE
from engine.fortress.state import View
from engine.parsing.lexicon import Word
from engine.parsing.sentences import EMPTY, of_kind, until_comma

JOINTS = ("comma", "and", "then", "but")
COUNTS = ("number", "both", "all")
_ARRIVING = ("reinforce", "place")
_NAMING = (*PLACES, *COUNTS, "unit", "troops", "rest", "only")


@dataclass
class Clause:
    words: list[Word]
    inherits: str = ""  # the verb of the heading or the clause before, for one with none of its own
    follows: bool = False  # it is in the same line as the last, so "them" may refer to that
    after_several: bool = False  # attacks, in the same sentence

    @property
    def verbs(self) -> list[str]:
        return [word.value for word in of_kind(self.words, "verb")]

    @property
    def is_only_a_heading(self) -> bool:
        """As `attack all three` is, or the top line of a table."""
        empty = (*EMPTY, "verb", "from", "to", "all", "both", "troops", "number", "nobody")
        return all(word.kind in empty for word in self.words) and self.verbs in (
            ["attack"],
            ["hit"],
            ["reinforce"],
        )

    @property
    def is_card(self) -> bool:
        return (
            "play" in self.verbs[:1]
            or bool(of_kind(self.words, "card", "card_word"))
            or (not self.verbs and self.inherits == "play" and not has_destination(self.words))
        )


def _is_a_bare_move(words: Sequence[Word]) -> bool:
    """As `Omaha to Des Moines` is."""
    clause = list(takewhile(lambda word: word.kind not in ("verb", "comma"), words))
    return has_destination(clause) and bool(of_kind(clause[:3], "place", "unit", "troops"))


def _parts_arrivals_from_a_move(words: Sequence[Word], comma: int) -> bool:
    """As in `2 blue in Dallas, Dallas tank to Houston`, or the other way round."""
    before, after = (
        " ".join(word.kind for word in half if word.kind not in ("filler", "chat", "and"))
        for half in (words[:comma], words[comma + 1 :])
    )
    arrivals, move = r"number unit in place", r"(number )?place (number )?unit (verb )?to place"
    return any(
        re.fullmatch(f"({first} comma )*{first}", before) and re.match(f"{second}( comma|$)", after)
        for first, second in ((arrivals, move), (move, arrivals))
    )


def _opens_with_the_rest(words: Sequence[Word]) -> bool:
    return [word.kind for word in words if word.kind not in EMPTY][:1] == ["rest"]


def _is_for_every_battle(following: Sequence[Word]) -> bool:
    """As in `maximum firepower on both`."""
    return bool(
        of_kind(following[:1], "in", "using") and of_kind(following[1:2], "both", "all", "each", "or")
    )


def _ranks_targets(words: Sequence[Word]) -> bool:
    """`tanks first` is a whole order."""
    return words[-1].text == "first" and bool(of_kind(words, "unit")) and not of_kind(words, *PLACES)


def _acts(words: Sequence[Word], index: int) -> bool:
    """Whether `covert` says what to do, and not which units."""
    word = words[index]
    return word.text not in ("covert", "open", "hidden", "covertly", "openly") or not (
        of_kind(words[index + 1 : index + 2], "unit", "troops")
        or word.text.endswith("ly")
        or of_kind(words[index - 1 : index], "number")
    )


def _is_whole(clause: Clause, verb: Word) -> bool:
    """Whether a clause is an order already, so that another verb starts a new one."""
    words, verbs = clause.words, clause.verbs
    if of_kind(words, "attacked", "if") and not verbs:
        return False
    meaningful = [word for word in words if word.kind != "filler"]
    if (
        verb.kind == "verb"
        and verb.value != "advance"
        and of_kind(meaningful[-1:], "to")
        and not has_destination(words)
    ):
        return False  # "send the bomber to attack"
    if (
        verb.value == "defend"
        and (of_kind(words, "firepower") or "retreat" in verbs or "hit" in verbs)
        and words[-1].kind not in JOINTS
    ):
        return False
    if set(verbs) & {"strike", "pass"} or of_kind(words, "ready_made", "automatic", "by_hand"):
        return bool(of_kind(words, *JOINTS)) or "strike" not in verbs or bool(of_kind(words, "not"))
    if (
        "remove" in verbs
        and verb.text in ("moves", "attacks", "move", "attack", "advance")
        and not of_kind(words, *JOINTS)
    ):
        return False  # "cancel all moves"
    if verb.value in _ARRIVING and len(verbs) == 1 and verbs[0] in _ARRIVING and not of_kind(words, *PLACES):
        return False  # "buy 4 tanks and put them in B4"
    if verb.kind == "card_word" and verbs in (["stay"], ["remove"]) and not of_kind(words, *JOINTS, *PLACES):
        return False  # "keep all my cards"
    acts = verbs or any(word.kind == "mode" and _acts(words, index) for index, word in enumerate(words))
    if acts:
        joined = bool(of_kind(meaningful[-1:], *JOINTS))
        if verb.kind == "mode" and not of_kind(words, *JOINTS) and not has_destination(words):
            return False  # "put the Omaha partisan underground"
        return bool(of_kind(words, *SUBSTANCE, "all", "them", "troops")) or (joined and verbs != ["move"])
    joints = [index for index, word in enumerate(words) if word.kind in ("comma", "then")]
    lands = any(word.kind == "place" and SPACES[word.value].zone for word in words) and of_kind(
        words, "number"
    )
    attacks = verb.value == "advance" and of_kind(words, "from") and len(of_kind(words, *PLACES)) > 1
    after_a_joint = of_kind([word for word in meaningful if word.kind != "them"][-1:], *JOINTS)
    if has_destination(words) or attacks or ((lands or clause.is_card) and after_a_joint):
        return True
    before = words[: joints[-1]] if joints else []
    return bool(
        of_kind(before, "card", "firepower")
        or (of_kind(before, "in", "from", "with") and len(of_kind(before, *PLACES)) > 1)
        or (of_kind(before, "in") and of_kind(before, "number") and of_kind(before, *PLACES))
    )


def _after_goal(words: Sequence[Word], verb: int) -> int:
    """An order that names its units first ends at its goal: `NY attacks Boston | Dallas attacks…`. Otherwise 0."""
    solid = [index for index in range(verb) if words[index].kind != "filler"]
    for lead, goal in reversed(list(pairwise(solid))):
        if words[lead].kind in ("to", "verb") and words[goal].kind in PLACES:
            subject = list(dropwhile(lambda word: word.kind in EMPTY, words[goal + 1 : verb]))
            joins_in = of_kind(subject, "comma", "then", "with", "via", "firepower", "verb")
            closed = (
                of_kind(words[:lead], *PLACES, "unit") and of_kind(subject[:1], *_NAMING) and not joins_in
            )
            return goal + 1 if closed else 0
    return 0


def _start_of_next(words: Sequence[Word], verb: int) -> int:
    """The next order may name its units before its verb, as in `…, and Phoenix attacks San Diego`."""
    start = verb
    while (
        start > 1
        and (
            words[start - 1].kind not in ("verb", "to", "colon")
            or (start == verb and words[start - 1].kind == "to")
        )
        and words[start].kind not in JOINTS
    ):
        start -= 1
    if words[start].kind not in JOINTS:  # nothing parts the two, so only small words go with the verb
        start = verb
        while start > 1 and words[start - 1].kind in ("filler", "not", "nobody", "never", "always"):
            start -= 1
    while start > 1 and words[start - 1].kind in JOINTS:
        start -= 1
    # "Chicago and Detroit hold" has a joint inside its subject.
    if (
        words[start].kind == "and"
        and words[start + 1].kind in (*PLACES, "unit", "number", "filler")
        and start + 1 != verb
    ):
        commas = [i for i in range(1, start) if words[i].kind in ("comma", "then")]
        if (
            commas
            and not of_kind(words[commas[-1] : start], "verb", "to", "from", "firepower")
            and of_kind(words[start:verb], *PLACES, "unit")
        ):
            return commas[-1]
    return start


def _leaves_card(words: Sequence[Word], index: int) -> bool:
    word = words[index]
    if word.kind == "mode":
        return _acts(words, index)
    following = [each.kind for each in words[index + 1 : index + 4]]
    if word.kind == "then" and following[:2] in (
        ["place", "with"],
        ["place", "from"],
        ["place", "to"],
        ["place", "verb"],
    ):
        return True
    if word.kind == "comma" and following == ["place", "to", "place"]:
        return not any(each.text in ("airlift", "29") for each in words[:index])
    if word.value == "play" and any(
        each.kind == "not" or each.value in ("remove", "stay") for each in words[:index]
    ):
        return bool(of_kind(words[:index], "number", "card"))  # "don't play 5, play 1"
    lifting = any(each.text in ("airlift", "29") for each in words[:index]) and word.value == "move"
    return (
        word.kind == "verb"
        and word.value not in ("kill", "place", "play", "reinforce")
        and not lifting
        and not (word.value == "hit" and not of_kind(_until_verb(words[index + 1 :]), "from", "with"))
    )


def _until_verb(words: Sequence[Word]) -> list[Word]:
    return list(takewhile(lambda word: word.kind != "verb", words))


def _is_an_attack_on(view: View, words: Sequence[Word]) -> bool:
    """As `the Dallas tank on San Antonio` is."""
    names_units = any(word.kind == "place" and not is_hostile(view, word) for word in words[:-2])
    return names_units and words[-2].text == "on" and is_hostile(view, words[-1])


def has_destination(words: Sequence[Word]) -> bool:
    meaningful = [word for word in words if word.kind != "filler"]
    return any(a.kind == "to" and b.kind in PLACES for a, b in pairwise(meaningful))


def is_hostile(view: View, word: Word) -> bool:
    return word.kind == "place" and view.position.holder(word.value) != view.own


def end_of_order(view: View, words: list[Word], inherits: str) -> int:
    for index in range(1, len(words)):
        so_far, word = Clause(words[:index], inherits), words[index]
        verbs = so_far.verbs or [inherits]
        if so_far.is_card and not _leaves_card(words, index):
            continue
        if word.kind in JOINTS and _ranks_targets(so_far.words) and of_kind(words[index:], "verb"):
            return index
        moves_next = (
            word.kind == "place" and _is_a_bare_move(words[index:]) and words[index - 1].kind == "verb"
        )
        if (
            (word.kind in JOINTS or moves_next)
            and so_far.verbs == ["strike"]
            and not of_kind(so_far.words, *PLACES)
        ):
            return index
        if (
            word.kind == "firepower"
            and _is_for_every_battle(words[index + 1 :])
            and of_kind(so_far.words, *PLACES)
        ):
            return _start_of_next(words, index)
        if word.kind in ("comma", "then") and so_far.is_card:
            return index
        attacked = {"attack", "hit"} & set(so_far.verbs) and any(
            is_hostile(view, each) for each in so_far.words
        )
        if word.kind in ("then", "comma") and attacked and _is_a_bare_move(words[index + 1 :]):
            return index
        if (
            word.kind == "comma"
            and _is_an_attack_on(view, so_far.words)
            and _is_an_attack_on(view, until_comma(words[index + 1 :]))
        ):
            return index
        if word.kind == "comma" and [each.kind for each in words[index + 1 : index + 3]] == ["not", "verb"]:
            return index  # "…, no attacks"
        if word.kind == "comma" and view.own == "government" and _parts_arrivals_from_a_move(words, index):
            return index
        if word.kind == "comma" and [each.kind for each in so_far.words if each.kind not in EMPTY] == [
            "not",
            "verb",
        ]:
            return index  # "no attacks, …"
        if word.kind == "comma" and [each.kind for each in words[index + 1 : index + 3]] == [
            "nobody",
            "from",
        ]:
            return index
        if (
            word.kind == "slash"
            and of_kind(words[index + 1 : index + 2], "verb")
            and of_kind(so_far.words, *PLACES)
        ):
            return index
        if word.kind == "then" and so_far.verbs == ["declare"] and of_kind(so_far.words, *PLACES):
            return index
        stays = so_far.verbs == ["stay"] and of_kind(so_far.words, *SUBSTANCE)
        about_others = has_destination(_until_verb(words[index:])) or _opens_with_the_rest(words[index:])
        hides = of_kind(so_far.words[:1], "mode") and _opens_with_the_rest(words[index:])
        if word.kind == "comma" and ((stays and about_others) or hides):
            return index
        if word.kind in ("verb", "card", "card_word", "automatic", "by_hand") or (
            word.kind == "mode" and _acts(words, index)
        ):
            ends_line = not so_far.verbs and all(
                each.kind in (*EMPTY, "both", "all") for each in words[index + 1 :]
            )
            if _is_whole(so_far, word) and not (ends_line and word.value in ("attack", "reinforce")):
                return _after_goal(words, index) or _start_of_next(words, index)
        elif (
            has_destination(so_far.words)
            and words[index - 1].kind in PLACES
            and has_destination(_until_verb(words[index:]))
        ):
            if word.kind not in ("via", "to") and word.text not in ("instead of", "rather than"):
                return index
        elif (
            word.kind in JOINTS
            and (
                verbs[-1] in ("attack", "bomb", "take", "hit")
                or (not verbs[-1] and of_kind(so_far.words, "from", "with"))
            )
            and any(map(partial(is_hostile, view), so_far.words))
        ):
            following = [
                each for each in words[index + 1 :] if each.kind not in ("filler", "and", "then", "in")
            ]
            names_units = any(
                each.kind in ("unit", "troops") or each.text == "one" for each in following[1:2]
            )
            if following and is_hostile(view, following[0]) and not (names_units and not following[2:]):
                return index
    return len(words)
