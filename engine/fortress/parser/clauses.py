"""A message cut into one clause for each order. The rest of it is talk or questions."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from engine.fortress.parser.talk import is_aside, orders_nothing
from engine.fortress.parser.vocabulary import PLACES, SUBSTANCE, in_context, with_card_number
from engine.fortress.state import View
from engine.parsing.lexicon import Word
from engine.parsing.sentences import EMPTY, Message, of_kind, split_at

_JOINTS = ("comma", "and", "then", "but")
_COUNTS = ("number", "both", "all")
_CORRECTABLE = (*PLACES, *_COUNTS, "unit", "card", "ready_made")
_HEADINGS = ("move", "attack", "reinforce", "place", "play")


@dataclass
class Clause:
    words: list[Word]
    inherits: str = ""  # the verb of the heading or the clause before, for one with none of its own
    follows: bool = False  # it is in the same line as the last, so "them" may refer to that

    @property
    def verbs(self) -> list[str]:
        return [word.value for word in of_kind(self.words, "verb")]

    @property
    def is_card(self) -> bool:
        return (
            "play" in self.verbs[:1]
            or bool(of_kind(self.words, "card", "card_word"))
            or (not self.verbs and self.inherits == "play")
        )


def _without_line_label(words: Sequence[Word]) -> list[Word]:
    """In `amend line 3: the tank goes to Houston`, 3 is not a number of units."""
    is_label = [word.kind for word in words[1:4]] == ["line", "number", "colon"]
    return list(words[4:] if is_label and words[0].text in ("amend", "change", "edit", "fix") else words)


class Clauses:
    def __init__(self, message: Message, view: View) -> None:
        self.view = view
        self.orders: list[Clause] = []
        self.questions: list[list[Word]] = []
        self.talk: list[list[Word]] = []
        self._heading = ""
        self._listing = False  # the last order ended its line with a colon, so lines below belong to it
        for sentence in message.sentences:
            words = _without_line_label(sentence.words)
            words = with_card_number(in_context(words, message.text), view.secrets.hand)
            if sentence.asks:
                self.questions.append(words)
            elif words := self._without_talk(words):
                self._add(words, sentence.new_line)
        idle = [clause for clause in self.orders if orders_nothing(clause.words, clause.inherits)]
        self.talk += [clause.words for clause in idle]
        self.orders = [clause for clause in self.orders if clause not in idle]

    def _without_talk(self, words: list[Word]) -> list[Word]:
        kept: list[Word] = []
        for part in split_at(words, "comma", "because", "colon"):
            if is_aside(part, kept):
                self.talk.append(part)
            else:
                kept += part
        return kept if any(word.kind not in EMPTY for word in kept) else []

    def _add(self, words: list[Word], new_line: bool) -> None:
        verbs = of_kind(words, "verb")
        if words[-1].kind == "colon" and not of_kind(words, *SUBSTANCE):
            self._heading = next(
                (word.value for word in verbs if word.value in _HEADINGS),
                "play" if of_kind(words, "card_word") else "",
            )
            self._listing = False
            return
        last = self.orders[-1] if self.orders else None
        if last and self._goes_on(last, words, new_line):
            words = [*self.orders.pop().words, words[0].meaning("comma"), *words]
            inherits, follows = last.inherits, last.follows
        else:
            inherits, follows = self._heading, not new_line
            bare_card = all(
                word.kind in ("card", "card_word", "number", "filler") or word.value == "play"
                for word in words
            )
            self._listing = words[-1].kind == "colon" or (
                bare_card and Clause(words).is_card and self.view.own == "rebel"
            )
        words = self._corrected(words)
        while words:
            cut = self._end_of_order(words, inherits)
            self.orders.append(clause := Clause(words[:cut], inherits, follows))
            words, follows = words[cut:], True
            inherits = clause.verbs[-1] if clause.verbs else inherits

    def _goes_on(self, last: Clause, words: list[Word], new_line: bool) -> bool:
        """Whether a sentence is part of the order before it."""
        verbs = [word.value for word in of_kind(words, "verb")]
        opening = next((word for word in words if word.kind not in EMPTY), words[0])
        if opening.kind in ("correction", "retraction") and (not verbs or opening.text != "actually"):
            return True
        if (
            last.is_card
            and not of_kind(words, "card", "card_word", "mode")
            and set(verbs) <= {"kill", "place"}
        ):
            bare = not of_kind(last.words, *PLACES) or self._listing or not new_line or "kill" in verbs
            return (
                bare
                and not (_is_a_move(words) and not of_kind(last.words, "colon"))
                and (self.view.own == "rebel" or self._listing or "kill" in verbs)
            )
        if verbs or last.is_card:
            return False
        names_target = any(self._is_hostile(word) for word in words)
        attacks = "attack" in last.verbs or not last.verbs
        lacks_units = (
            attacks
            and of_kind(last.words, *PLACES)
            and all(map(self._is_hostile, of_kind(last.words, *SUBSTANCE)))
        )
        gives_units = (
            (not new_line or of_kind(words, "from")) and not names_target and not of_kind(words, "to")
        )
        if lacks_units and gives_units and of_kind(words, *PLACES, "unit") and self.view.position.turn:
            return True
        if not last.verbs:
            return False
        unfinished = not of_kind(last.words, *SUBSTANCE) and last.verbs[-1] in _HEADINGS
        listed = (
            self._listing
            and not (of_kind(words, "to") and of_kind(last.words, "to"))
            and not ("attack" in last.verbs and names_target)
        )
        return (
            unfinished
            or listed
            or opening.kind in ("with", "using")
            or (opening.kind == "unit" and last.words[-1].kind == "number")
        )

    def _corrected(self, words: list[Word]) -> list[Word]:
        """`to Wind River, actually no, Casper` as `to Casper`."""
        marks = [
            index
            for index, word in enumerate(words)
            if word.kind in ("correction", "retraction") or _is_bare_no(words, index)
        ]
        if not marks:
            return words
        earlier, mark, later = words[: marks[0]], words[marks[0]], words[marks[0] + 1 :]
        while later and (
            later[0].kind in ("correction", "retraction", "comma", "chat") or later[0].text == "no"
        ):
            later = later[1:]
        if not of_kind(earlier, *SUBSTANCE, "verb", "ready_made"):
            return self._corrected([mark.meaning("instead"), *later]) if later else []
        fix = list(takewhile(lambda word: word.kind not in ("not", "then", "comma", "verb"), later))
        if not of_kind(fix, *_CORRECTABLE) or of_kind(later[len(fix) : len(fix) + 1], "verb"):
            # The order is taken back, and any that follows stands by itself. Orders before it stay.
            start = 0
            while (cut := start + self._end_of_order(earlier[start:], "")) < len(earlier):
                start = cut
            self.talk.append(earlier[start:])
            return self._corrected(earlier[:start] + later) if later else earlier[:start]
        for index, word in enumerate(fix):
            if word.kind in _CORRECTABLE:
                earlier = self._with_fix(earlier, word, fix[:index], fix[index + 1 :])
        rest = later[len(fix) :]
        if rest and rest[0].kind == "not":
            rest = rest[len(list(takewhile(lambda word: word.kind not in _JOINTS, rest))) :]
        return self._corrected([*earlier, fix[-1].meaning("filler"), *rest])

    def _with_fix(
        self, words: list[Word], fix: Word, before: Sequence[Word], after: Sequence[Word]
    ) -> list[Word]:
        kinds = next((group for group in (PLACES, _COUNTS) if fix.kind in group), (fix.kind,))
        found = [index for index, word in enumerate(words) if word.kind in kinds]
        if fix.kind in PLACES:
            is_origin = bool(of_kind(before[-1:], "from", "with") or of_kind(after[:1], "to", "unit"))
            goals = [i for i in found if i and words[i - 1].kind == "to"] or [
                i for i in found if self._is_hostile(words[i])
            ]
            found = ([i for i in found if i not in goals] if is_origin else goals) or found
        if not found:
            return [*words, *before[-1:], fix]
        return [*words[: found[-1]], fix, *words[found[-1] + 1 :]]

    def _is_hostile(self, word: Word) -> bool:
        return word.kind == "place" and self.view.position.holder(word.value) != self.view.own

    def _end_of_order(self, words: list[Word], inherits: str) -> int:
        for index in range(1, len(words)):
            so_far, word = Clause(words[:index], inherits), words[index]
            verbs = so_far.verbs or [inherits]
            if so_far.is_card and not _leaves_card(words, index):
                continue
            if word.kind in _JOINTS and _ranks_targets(so_far.words) and of_kind(words[index:], "verb"):
                return index
            if word.kind in _JOINTS and so_far.verbs == ["strike"] and not of_kind(so_far.words, *PLACES):
                return index
            stays = so_far.verbs == ["stay"] and of_kind(so_far.words, *SUBSTANCE)
            if word.kind == "comma" and stays and has_destination(_until_verb(words[index:])):
                return index
            if word.kind in ("verb", "card", "card_word", "automatic", "by_hand") or (
                word.kind == "mode" and _acts(words, index)
            ):
                ends_line = not so_far.verbs and all(each.kind in EMPTY for each in words[index + 1 :])
                if _is_whole(so_far, word) and not (ends_line and word.value in ("attack", "reinforce")):
                    return _start_of_next(words, index)
            elif (
                has_destination(so_far.words)
                and words[index - 1].kind in PLACES
                and has_destination(_until_verb(words[index:]))
            ):
                if word.kind not in ("via", "to"):
                    return index
            elif (
                word.kind in _JOINTS
                and verbs[-1] in ("attack", "bomb", "take", "hit")
                and any(map(self._is_hostile, so_far.words))
            ):
                following = [
                    each for each in words[index + 1 :] if each.kind not in ("filler", "and", "then", "in")
                ]
                if following and self._is_hostile(following[0]):
                    return index
        return len(words)


def _is_a_move(words: Sequence[Word]) -> bool:
    """As `Omaha to Des Moines` is, though it has no verb."""
    kinds = [word.kind for word in words if word.kind != "filler"]
    return "from" in kinds or ("place", "to") in pairwise(kinds)


def _ranks_targets(words: Sequence[Word]) -> bool:
    """`tanks first` is a whole order."""
    return words[-1].text == "first" and bool(of_kind(words, "unit")) and not of_kind(words, *PLACES)


def _is_bare_no(words: Sequence[Word], index: int) -> bool:
    return (
        words[index].text == "no"
        and words[index].kind == "not"
        and bool(
            index
            and (
                of_kind(words[index + 1 : index + 2], "comma")
                or [word.kind for word in words[index + 1 :]] == ["number"]
            )
        )
    )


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
    if verb.kind == "verb" and meaningful and meaningful[-1].kind == "to" and not has_destination(words):
        return False  # "send the bomber to attack"
    if (
        verb.value == "defend"
        and (of_kind(words, "firepower") or "retreat" in verbs or "hit" in verbs)
        and words[-1].kind not in _JOINTS
    ):
        return False
    if set(verbs) & {"strike", "pass"} or of_kind(words, "ready_made", "automatic", "by_hand"):
        return bool(of_kind(words, *_JOINTS)) or "strike" not in verbs
    if (
        "remove" in verbs
        and verb.text in ("moves", "attacks", "move", "attack")
        and not of_kind(words, *_JOINTS)
    ):
        return False  # "cancel all moves"
    acts = verbs or any(word.kind == "mode" and _acts(words, index) for index, word in enumerate(words))
    if acts:
        joined = bool(of_kind(meaningful[-1:], *_JOINTS))
        if verb.kind == "mode" and not of_kind(words, *_JOINTS) and not has_destination(words):
            return False  # "put the Omaha partisan underground"
        return bool(of_kind(words, *SUBSTANCE, "all", "them", "troops")) or (joined and verbs != ["move"])
    joints = [index for index, word in enumerate(words) if word.kind in ("comma", "then")]
    if has_destination(words):
        return True
    before = words[: joints[-1]] if joints else []
    return bool(
        of_kind(before, "card", "firepower")
        or (of_kind(before, "in", "from") and len(of_kind(before, *PLACES)) > 1)
        or (of_kind(before, "in") and of_kind(before, "number") and of_kind(before, *PLACES))
    )


def _start_of_next(words: Sequence[Word], verb: int) -> int:
    """The next order may name its units before its verb, as in `…, and Phoenix attacks San Diego`."""
    start = verb
    while (
        start > 1
        and words[start - 1].kind not in ("verb", "to", "colon")
        and words[start].kind not in _JOINTS
    ):
        start -= 1
    if words[start].kind not in _JOINTS:  # nothing parts the two, so only small words go with the verb
        start = verb
        while start > 1 and words[start - 1].kind in ("filler", "not", "nobody", "never", "always"):
            start -= 1
    while start > 1 and words[start - 1].kind in _JOINTS:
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


def has_destination(words: Sequence[Word]) -> bool:
    meaningful = [word for word in words if word.kind != "filler"]
    return any(a.kind == "to" and b.kind in PLACES for a, b in pairwise(meaningful))
