"""A message cut into one run of words for each order. The rest of it is talk or questions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from msgspec import structs

from engine.foxtrot.parser.legs import MANNERS
from engine.foxtrot.parser.letters import PARTS
from engine.foxtrot.parser.platoons import ALL, NAMED, REST, with_platoons
from engine.foxtrot.parser.references import with_friend_named, with_topic
from engine.foxtrot.state import View
from engine.parsing.lexicon import Word
from engine.parsing.message import Message
from engine.parsing.sentences import EMPTY, of_kind, split_at

VERBS = ("go", "attack", "defend", "back", "relation", "cancel", "split")
_SIGN_OFFS = ("regards", "sincerely", "yours", "signed", "respectfully")
_SAYS_SOMETHING = (
    *PARTS,
    "same",
    "unchanged",
    "enemy",
    "friend",
    "way",
    "count",
    "number",
    "tank",
    "excepted",
)


@dataclass
class Run:
    subject: Word | None
    words: list[Word] = field(default_factory=list)

    @property
    def everything(self) -> list[Word]:
        return [self.subject, *self.words] if self.subject else self.words

    @property
    def says_something(self) -> bool:
        return bool(of_kind(self.words, *_SAYS_SOMETHING))


class Runs:
    def __init__(self, message: Message, view: View) -> None:
        self.orders: list[Run] = []
        self.questions: list[list[Word]] = []
        self.talk: list[list[Word]] = []
        self._open: Run | None = None  # the order that words with no platoon of their own go on with
        self._pair: Run | None = None  # the second of two bare targets that `and` joins
        self._sentence_start = 0  # how many orders came before this sentence
        for sentence in message.sentences:
            words = with_platoons(sentence.words, view, message.text)
            if sentence.asks:
                self.questions.append(words)
                self._open = None
            elif _is_only_talk(words) or (
                not self.orders and len(message.sentences) > 1 and _only_corrects(words)
            ):
                self.talk.append(words)
            elif words:
                topic = with_platoons(sentence.topic, view, message.text)
                if self._turns_to_another(topic):
                    self._open = None
                self._add_sentence(with_topic(words, topic))
        for run in [run for run in self.orders if self._only_mentions(run)]:
            self.orders.remove(run)
            self.talk.append(run.everything)

    def _only_mentions(self, run: Run) -> bool:
        """Whether a run is only a heading, or gives no order to platoons that get one elsewhere in the message."""
        parts = [word.kind for word in of_kind(run.words, *_SAYS_SOMETHING)]
        is_vague = parts in ([], ["way"]) or (parts == ["direction"] and not run.subject)
        if not is_vague or of_kind(run.words, "cancel", "not", "retraction", "split"):
            return False
        others = [each for each in self.orders if each is not run and each.says_something]
        ordered = "".join(each.subject.value for each in others if each.subject)
        if not run.subject or run.subject.value == ALL:
            return bool(ordered or self.questions) and not (run.subject and of_kind(run.words, *VERBS))
        if of_kind(run.words, *VERBS):  # "C and E move up, C to 1413 and E to 1309"
            later = self.orders[self.orders.index(run) :]
            ordered = "".join(
                each.subject.value for each in later if each.subject and of_kind(each.words, "hex")
            )
        return all(letter in ordered for letter in run.subject.value)

    def _turns_to_another(self, topic: Sequence[Word]) -> bool:
        subject = self._open and self._open.subject
        if not subject:
            return False
        return any(word.value != subject.value for word in of_kind(topic, "ordered"))

    def _add_sentence(self, words: list[Word]) -> None:
        if label := _strange_label(words):
            self.talk.append(label)
            words = words[len(label) + 1 :]
        self._sentence_start = len(self.orders)
        is_open = False  # whether this sentence has begun an order
        heading = _manners_heading(words)
        waiting: list[Word] = []  # clauses before the sentence's first platoon, as in "At speed, move A"
        for clause in split_at(words, "comma", "because"):
            if _tells_of_the_enemy(clause):
                self.talk.append(clause)
            elif of_kind(clause, "swap") and len(self.orders) == 2 and not of_kind(clause, "ordered"):
                first, second = self.orders
                first.subject, second.subject = (
                    _in_place_of(first.subject, second.subject),
                    _in_place_of(second.subject, first.subject),
                )
                _handed_on(second)
            elif of_kind(clause, "ordered"):
                self._add_orders([*waiting, *clause], opens_sentence=not is_open)
                if is_open and self._open and not of_kind(self._open.words, *(word.kind for word in heading)):
                    self._open.words += [
                        structs.replace(word, start=clause[-1].end, end=clause[-1].end) for word in heading
                    ]
                waiting, is_open = [], True
            elif is_open or (self._open and not of_kind(words, "ordered")):
                self._go_on(clause, new_sentence=clause[0] is words[0])
            else:
                waiting += clause
        if any(word.kind not in (*EMPTY, "unknown", "because", "side", "at") for word in waiting):
            self._start(Run(None, waiting))
        elif waiting:
            self.talk.append(waiting)

    def _start(self, run: Run) -> None:
        named = [each.subject.value for each in self.orders if each.subject]
        letters = "".join(dict.fromkeys("".join(each for each in named if each not in (ALL, REST, NAMED))))
        # After several orders, "all in column" is about those, but "all hold" is not.
        sums_up = (
            run.subject
            and run.subject.text == "all"
            and not of_kind(run.words, "hex", "place", "hold", "stay", "excepted", "unchanged")
            and (of_kind(run.words, "facing") or not of_kind(run.words, "direction", "way"))
        )
        if run.subject and (run.subject.value == NAMED or sums_up) and letters[1:]:
            run.subject = run.subject.meaning(
                "ordered",
                letters[-2:] if run.subject.text == "both" else self._meant_by(run.subject, letters),
            )
        self.orders.append(run)
        self._open = run

    def _meant_by(self, subject: Word, letters: str) -> str:
        """`each` is of the platoons in its own sentence, if that has named several."""
        here = "".join(run.subject.value for run in self.orders[self._sentence_start :] if run.subject)
        return here if subject.text == "each" and here[1:] and here.isalpha() else letters

    def _go_on(self, clause: list[Word], new_sentence: bool) -> None:
        assert self._open
        # A line that opens like an order of its own, and names a second target, has lost its letter.
        targets = all(of_kind(words, "hex", "place") for words in (clause, self._open.words))
        if new_sentence and ((targets and clause[0].kind == "go") or clause[0].kind == "tank"):
            self._start(Run(None, clause))
        else:
            if not new_sentence and self._ends_a_pair(clause):
                self.orders[-2].words += clause
            self._open.words += clause

    def _ends_a_pair(self, clause: list[Word]) -> bool:
        """In `A 1709 and C 1713, strategic`, the speed is for both."""
        if len(self.orders) < 2 or self._pair is not self._open:
            return False
        return all(word.kind in (*EMPTY, *MANNERS) for word in clause)

    def _add_orders(self, clause: list[Word], opens_sentence: bool) -> None:
        pieces = split_at(clause, "ordered")
        lead_in = [] if pieces[0][0].kind == "ordered" else pieces.pop(0)
        for subject, *body in pieces:
            run = Run(subject, body)
            if subject.value == NAMED and not body and self._open:  # "…, fire at will all three"
                run.words = of_kind(self._open.words[-1:], *MANNERS)
            if lead_in:
                labelled = bool(body) and body[0].kind == "colon"
                has_parts = bool(of_kind(lead_in, *_SAYS_SOMETHING))
                is_its_own = lead_in[-1].text.endswith("for") and not labelled  # "1313 for C"
                ends_the_last = labelled or (run.says_something and not opens_sentence)
                if self._open and has_parts and ends_the_last and not is_its_own:
                    self._open.words += lead_in
                else:
                    run.words = [word for word in lead_in if word.kind != "then"] + body
            lead_in = _handed_on(run) if subject is not pieces[-1][0] else []
            # "Leave D at home" is an order to stay, and a bare "leave D" takes its order back.
            leaving = "hold" if run.says_something else "cancel"
            if of_kind(run.words[:3], "unchanged"):  # "leave D alone"
                leaving = "filler"
            run.words = [
                word.meaning(leaving) if word.text == "leave" and word.start < subject.start else word
                for word in run.words
            ]
            run.words = with_friend_named(run.words, self._open.subject if self._open else None)
            self._correct(run)
            self._start(run)
        if len(pieces) == 2 and of_kind(pieces[0][-1:], "and") and not of_kind(clause, *MANNERS):
            self._pair = self._open if all(of_kind(piece, "hex") for piece in pieces) else None

    def _has_order(self, run: Run) -> bool:
        """Whether the message has ordered this platoon already."""
        return any(
            each.subject and run.subject and each.subject.value == run.subject.value for each in self.orders
        )

    def _correct(self, run: Run) -> None:
        """`A 1208, sorry, I meant B` gives the last order to another platoon."""
        last = self._open
        if not (last and last.subject) or of_kind(run.words, "cancel"):
            return
        tail = last.words[len(last.words) - len(_handed_on(Run(None, list(last.words)))) :]
        marks = of_kind(
            [*tail, *(w for w in run.words if run.subject and w.start < run.subject.start)],
            "correction",
            "retraction",
        )
        if not run.says_something:
            marks += of_kind(run.words, "instead")
            nearby = [*(self.talk[-1] if self.talk else ()), *(run.words if len(run.words) < 3 else ())]
            marks = marks or [
                word for word in nearby if word.text == "sorry" and word.start > last.subject.start
            ]
        again = run.subject and run.subject.value == last.subject.value and of_kind(run.words, "hex", "place")
        if not marks or (marks[0].text in ("actually", "edit") and not again):
            return
        same_target = {w.text for w in of_kind(last.words, "hex", "place")} & {w.text for w in run.words}
        if not run.says_something:
            if of_kind(run.words, "go") and not of_kind(last.words, "hex", "place", "direction", "way"):
                return  # "C stays, send E instead" does not have E stay
            run.words = [word for word in last.words if word not in tail]
        elif not (
            same_target
            or (marks[0].kind == "retraction" and not self._has_order(run))
            or (run.subject and run.subject.value == last.subject.value)
        ):
            return
        elif again and marks[0].kind == "correction" and marks[0].text == "correction":
            last.words = [word for word in last.words if word not in tail]  # its other parts still stand
            return
        self.orders.remove(last)


def _strange_label(words: Sequence[Word]) -> list[Word]:
    """As `Left wing` is in `Left wing: A 1306`."""
    label = list(takewhile(lambda word: word.kind not in ("colon", "ordered", "hex", "if", "not"), words))
    leads_in = [word.kind for word in words[len(label) :][:2]] == ["colon", "ordered"]
    return label if leads_in and of_kind(label, "unknown") and not of_kind(label, *MANNERS) else []


def _manners_heading(words: Sequence[Word]) -> list[Word]:
    """In `Strategic: B 1611, D 1010`, the speed is for the whole line."""
    heading = list(takewhile(lambda word: word.kind in (*MANNERS, "filler"), words))
    return of_kind(heading, *MANNERS) if of_kind(words[len(heading) :][:1], "colon") else []


def _handed_on(run: Run) -> list[Word]:
    """Take from the end of a run the words that lead into the next, as in `and then move`."""
    start = len(run.words)
    ands = [index for index, word in enumerate(run.words) if word.kind == "and"]
    if ands and run.words[-1].text == "for":  # "1309 for E and 1313 for C"
        start = ands[-1]
    leading = (
        "and",
        "but",
        "go",
        "filler",
        "chat",
        "not",
        "correction",
        "retraction",
        "comma",
        "cancel",
        "same",
        "at",
    )
    while start and run.words[start - 1].kind in (*leading, "then", "ours", "side"):
        start -= 1
    # `B too` and `B same` are whole orders.
    while start < len(run.words) and _repeats_an_order(run.words[start]):
        start += 1
    lead_in, run.words[start:] = run.words[start:], []
    return lead_in


def _repeats_an_order(word: Word) -> bool:
    """`same for` points to the platoon that follows."""
    return (word.kind == "same" and not word.text.endswith("for")) or word.text in ("too", "also", "as well")


def _only_corrects(words: Sequence[Word]) -> bool:
    return bool(of_kind(words, "correction")) and all(word.kind in (*EMPTY, "correction") for word in words)


def _is_only_talk(words: Sequence[Word]) -> bool:
    """A sign-off such as `Cheers, Ann`, or a report such as `Enemy armour at 2211`."""
    if not words or of_kind(words, "ordered", *VERBS):
        return False
    if words[0].text in _SIGN_OFFS and not of_kind(words, "hex", "place"):
        return True
    if [word.kind for word in words] == ["theirs", "place"]:
        return False  # a line of a route
    if words[0].kind == "theirs" and not of_kind(words, "combat", "speed", "formation", "facing"):
        return True
    return bool(of_kind(words, "chat")) and all(word.kind in (*EMPTY, "unknown") for word in words)


def _tells_of_the_enemy(clause: Sequence[Word]) -> bool:
    """As `their B will go to 1811` does."""
    opening = [word.kind for word in clause if word.kind not in (*EMPTY, "platoon")][:2]
    return (
        opening in (["theirs", "enemy"], ["side", "enemy"])
        and len(clause) > 3
        and not of_kind(clause, "ordered")
    )


def _in_place_of(subject: Word | None, other: Word | None) -> Word | None:
    return subject and other and subject.meaning("ordered", other.value)
