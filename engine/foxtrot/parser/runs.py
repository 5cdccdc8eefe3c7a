"""A message cut into one run of words for each order. The rest of it is talk or questions."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.foxtrot.parser.platoons import PARTS, with_platoons
from engine.foxtrot.state import View
from engine.parsing.lexicon import Word
from engine.parsing.sentences import EMPTY, Message, of_kind, split_at

VERBS = ("go", "attack", "defend", "back", "relation", "cancel", "split")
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
_SURE_SIGNS = ("hex", "formation", "combat", "either_way", "tank")  # talk seldom has these
_TALK = ("chat", "unknown", "statement")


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
                self._add_sentence(words)

    def _add_sentence(self, words: list[Word]) -> None:
        before = len(self.orders)
        waiting: list[Word] = []  # clauses before the sentence's first platoon, as in "At speed, move A"
        for clause in split_at(words, "comma", "because"):
            if _is_talk(clause):
                self.talk.append(clause)
                if len(self.orders) == before and len(clause) > 3:
                    self._open = None
            elif of_kind(clause, "ordered"):
                self._add_orders([*waiting, *clause], opens_sentence=len(self.orders) == before)
                waiting = []
            elif len(self.orders) > before or (self._open and not of_kind(words, "ordered")):
                self._go_on(clause, new_sentence=len(self.orders) == before and clause[0] is words[0])
            else:
                waiting += clause
        if waiting and _could_be_an_order(waiting):
            self._start(Run(None, waiting))
        elif waiting:
            self.talk.append(waiting)
        # A platoon that is named in passing is given no order.
        for run in self.orders[before:]:
            if (
                not run.says_something
                and (of_kind(run.words, "chat", "statement") or len(of_kind(run.words, "unknown")) > 1)
                and not of_kind(run.words, *VERBS, "colon")
                and not any(word.text == "to" for word in run.words)
            ):
                self.orders.remove(run)
                self.talk.append(run.everything)
                self._open = None

    def _start(self, run: Run) -> None:
        self.orders.append(run)
        self._open = run

    def _go_on(self, clause: list[Word], new_sentence: bool) -> None:
        assert self._open
        # A line that opens like an order of its own, and names a second target, has lost its letter.
        targets = all(of_kind(words, "hex", "place") for words in (clause, self._open.words))
        if new_sentence and ((targets and clause[0].kind == "go") or clause[0].kind == "tank"):
            self._start(Run(None, clause))
        elif (
            _could_be_an_order(clause)
            or of_kind(clause, "if")
            or not new_sentence
            or not of_kind(clause, *_TALK)
        ):
            self._open.words += clause
        else:
            self.talk.append(clause)

    def _add_orders(self, clause: list[Word], opens_sentence: bool) -> None:
        pieces = split_at(clause, "ordered")
        lead_in = [] if pieces[0][0].kind == "ordered" else pieces.pop(0)
        for subject, *body in pieces:
            run = Run(subject, body)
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
            self._correct(run)
            self._start(run)

    def _has_order(self, run: Run) -> bool:
        """Whether the message has ordered this platoon already."""
        return any(
            each.subject and run.subject and each.subject.value == run.subject.value for each in self.orders
        )

    def _correct(self, run: Run) -> None:
        """`A 1208, sorry, I meant B` gives the last order to another platoon."""
        last = self._open
        if not (last and last.subject):
            return
        tail = last.words[len(last.words) - len(_handed_on(Run(None, list(last.words)))) :]
        marks = of_kind(
            [*tail, *(w for w in run.words if run.subject and w.start < run.subject.start)],
            "correction",
            "retraction",
        )
        if not run.says_something:
            nearby = [*(self.talk[-1] if self.talk else ()), *(run.words if len(run.words) < 3 else ())]
            marks = marks or [
                word for word in nearby if word.text == "sorry" and word.start > last.subject.start
            ]
        if not marks or marks[0].text in ("actually", "edit"):
            return
        same_target = {w.text for w in of_kind(last.words, "hex", "place")} & {w.text for w in run.words}
        if not run.says_something:
            run.words = [word for word in last.words if word not in tail]
        elif not (
            same_target
            or (marks[0].kind == "retraction" and not self._has_order(run))
            or (run.subject and run.subject.value == last.subject.value)
        ):
            return
        self.orders.remove(last)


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
    if words[0].kind == "theirs" and not of_kind(words, "combat", "speed", "formation", "facing"):
        return True
    return bool(of_kind(words, "chat")) and all(word.kind in (*EMPTY, "unknown") for word in words)


def _could_be_an_order(words: Sequence[Word]) -> bool:
    if len(of_kind(words, *_TALK)) > 3 and not of_kind(words, *VERBS):
        return False
    if words[0].text in ("move", "advance", "send") or (
        of_kind(words, "facing") and of_kind(words, "direction")
    ):
        return True
    if of_kind(words, *_SURE_SIGNS, "correction", "retraction", "excepted") or any(
        w.text in ("tactical", "strategic") for w in words
    ):
        return True
    talk = of_kind(words, *_TALK)
    has_verb = bool(of_kind(words, "go", "attack", "defend", "back"))
    if has_verb and of_kind(words, "place"):
        return len(talk) < 3
    parts = [
        word
        for word in of_kind(words, *PARTS, "unchanged", "attack", "back", "split")
        if word.kind != "facing"
    ]
    return bool(parts) and not talk


def _is_talk(clause: Sequence[Word]) -> bool:
    """Whether a clause gives a reason, tells of the past, or chats."""
    ordered = of_kind(clause, "ordered")
    opening = [word.kind for word in clause if word.kind not in (*EMPTY, "platoon")][:2]
    if not ordered and opening in (["theirs", "enemy"], ["side", "enemy"]) and len(clause) > 3:
        return True  # what the enemy is doing
    following = next((word for word in clause[1:] if word.kind != "filler"), clause[0])
    if (clause[0].text, following.text) == ("and see", "to"):  # dictation's "and C to"
        return False
    if clause[0].kind == "because" and not (clause[0].text == "so" and following.kind in (*VERBS, *PARTS)):
        # "So A goes to 1208" is an order, and "so B can take the hill" is a reason.
        if any(word.text == "lets" for word in clause[:2]):
            return not ordered
        return not ordered or any(
            word.text in ("can", "could", "will", "is", "has", "doesnt", "cant") for word in clause
        )
    if of_kind(clause, "statement"):
        return not of_kind(clause, "hex", "formation", "combat") or not ordered
    if ordered or of_kind(clause, "if", "excepted", "correction", "retraction", "instead", "count", "number"):
        return False
    personal = any(
        word.text in ("i", "im", "ive", "ill", "its", "thats", "you", "youre", "we", "were")
        for word in clause
    )
    talk = of_kind(clause, *_TALK)
    if not talk or _could_be_an_order(clause) or following.kind in ("speed", "formation", "combat"):
        return False
    # A strange word or two beside an order may be part of it, so the player must be asked.
    return personal or bool(of_kind(talk, "chat")) or len(clause) > 5
