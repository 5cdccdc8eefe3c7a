"""A message cut into one clause for each order. The rest of it is talk or questions."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise, takewhile

from msgspec import structs

from engine.fortress.parser.boundaries import Clause, end_of_order, has_destination, is_hostile
from engine.fortress.parser.context import in_context, with_card_number
from engine.fortress.parser.corrections import corrected, with_place_swapped
from engine.fortress.parser.references import (
    with_that_unit_placed,
    with_the_others_placed,
    with_there_named,
    with_topic,
)
from engine.fortress.parser.vocabulary import PLACES, SUBSTANCE
from engine.fortress.state import View
from engine.parsing.lexicon import Word
from engine.parsing.message import Message
from engine.parsing.sentences import EMPTY, of_kind

_ORDERING = (*SUBSTANCE, "verb", "mode", "card_word", "colour", "nobody", "preset", "prizes")
_HEADINGS = ("move", "attack", "reinforce", "place", "play")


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
        self._origin: Word | None = None  # a heading that says where the units of the lines below are
        self._listing = False  # the last order ended its line with a colon, so lines below belong to it
        for sentence in message.sentences:
            words = _without_line_label(sentence.words)
            words = with_card_number(in_context(words, message.text), view.secrets.hand)
            if sentence.asks:
                self.questions.append(words)
            elif any(word.kind not in EMPTY for word in words):
                first = len(self.orders)
                self._add(words, sentence.new_line)
                topic = in_context(sentence.topic, message.text)
                for clause in self.orders[first : first + 1]:
                    clause.words = with_there_named(with_topic(clause.words, topic, view), topic, view)
        for last, clause in pairwise(self.orders):
            words = with_there_named(clause.words, last.words, view)
            words = with_the_others_placed(words, last.words, view)
            clause.words = with_that_unit_placed(words, last.words)
        idle = [clause for clause in self.orders if not of_kind(clause.words, *_ORDERING)]
        self.talk += [clause.words for clause in idle]
        self.orders = [clause for clause in self.orders if clause not in idle]

    def _add(self, words: list[Word], new_line: bool) -> None:
        verbs = of_kind(words, "verb")
        if words[-1].kind == "colon" and not of_kind(words, *SUBSTANCE):
            self._heading = next(
                (word.value for word in verbs if word.value in _HEADINGS),
                "play" if of_kind(words, "card_word") else "",
            )
            self._listing, self._origin = False, None
            return
        # `Moves: none` is an order when it turns down the drafted second move.
        names_the_draft = self.view.position.stage == "second" and any("move" in word.text for word in words)
        if (_says_none(words) and not names_the_draft) or _only_approves(words):
            self.talk.append(words)
            return
        if [word.kind for word in words] == ["place", "colon"] and self._is_manned(words[0]):
            self._origin = words[0]
            return
        if self._origin and self._lacks_an_origin(words):
            words = [structs.replace(self._origin, start=words[0].start, end=words[0].start), *words]
        last = self.orders[-1] if self.orders else None
        if last and (swapped := with_place_swapped(last.words, words)):
            last.words = swapped
            return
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
        words, attacks = corrected(self.view, self.talk, words), 0
        if [word.text for word in words[-2:]] == ["as", "reinforcements"]:
            inherits = "reinforce"
        while words:
            cut = end_of_order(self.view, words, inherits)
            self.orders.append(clause := Clause(words[:cut], inherits, follows, attacks > 1))
            words, follows = words[cut:], True
            attacks = attacks + 1 if any(map(partial(is_hostile, self.view), clause.words)) else 0
            inherits = clause.verbs[-1] if clause.verbs else inherits

    def _is_manned(self, word: Word) -> bool:
        return word.kind == "place" and bool(self.view.position.units_of(self.view.own, word.value))

    def _lacks_an_origin(self, words: list[Word]) -> bool:
        """As `1 tank to Reno` does, and `play 8` does not."""
        clause = Clause(words)
        if clause.is_card or not set(clause.verbs) <= {"move", "attack", "take", "stay"}:
            return False
        subject = list(takewhile(lambda word: word.kind != "to", words))
        if of_kind(words, "in") or any(map(self._is_manned, subject)):
            return False
        return bool(of_kind(subject, "unit", "number", "troops", "all", "both", "rest"))

    def _goes_on(self, last: Clause, words: list[Word], new_line: bool) -> bool:
        """Whether a sentence is part of the order before it."""
        verbs = [word.value for word in of_kind(words, "verb")]
        opening = next((word for word in words if word.kind not in EMPTY), words[0])
        adds_an_order = verbs and opening.text == "actually" and not of_kind(words, "retraction")
        if opening.kind in ("correction", "retraction") and not adds_an_order:
            return True
        if (
            last.is_card
            and not of_kind(words, "card", "card_word", "mode")
            and set(verbs) <= {"kill", "place"}
        ):
            is_rebel = self.view.own == "rebel"  # who places units only by card
            bare = not of_kind(last.words, *PLACES) or self._listing or not new_line
            return (
                (bare or "kill" in verbs or (is_rebel and verbs == ["place"]))
                and not (_is_a_move(words) and not of_kind(last.words, "colon"))
                and (is_rebel or self._listing or "kill" in verbs)
            )
        if not last.is_card and self._gives_attackers(last, words, new_line):
            return True
        if verbs or last.is_card:
            return False
        names_target = any(is_hostile(self.view, word) for word in words)
        if not last.verbs:  # as in "Blue infantry, 2 each:", with a place on each line below
            only_places = all(word.kind in (*EMPTY, "place") for word in words)
            return bool(self._listing and only_places and of_kind(last.words, "each"))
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

    def _gives_attackers(self, last: Clause, words: list[Word], new_line: bool) -> bool:
        """Whether a sentence names the units for an attack that has only its target so far."""
        hostile = partial(is_hostile, self.view)
        attacks = "attack" in last.verbs or last.verbs in ([], ["declare"], ["take"], ["hit"])
        named = of_kind(last.words, *SUBSTANCE)
        if not (self.view.position.turn and attacks and named and all(map(hostile, named))):
            return False
        if any(map(hostile, words)) or has_destination(words) or not of_kind(words, *PLACES, "unit"):
            return False
        if verbs := Clause(words).verbs:
            return verbs == ["attack"] and words[-1].kind == "them" and not last.verbs
        return not new_line or bool(of_kind(words, "from"))


def _says_none(words: Sequence[Word]) -> bool:
    """As `Attacks: none` does."""
    ending = [word.kind for word in words[-2:]]
    return (
        ending == ["colon", "nobody"]
        and not of_kind(words, *SUBSTANCE)
        and "advance" not in Clause(list(words)).verbs
    )


def _only_approves(words: Sequence[Word]) -> bool:
    """As `Boston: as drafted` does."""
    return words[-1].text == "as drafted" and all(word.kind in (*EMPTY, "place") for word in words)


def _is_a_move(words: Sequence[Word]) -> bool:
    """As `Omaha to Des Moines` is, though it has no verb."""
    kinds = [word.kind for word in words if word.kind != "filler"]
    before_goal = list(takewhile(lambda kind: kind != "to", kinds))
    return "from" in kinds or ("to" in kinds and "place" in before_goal[-2:])
