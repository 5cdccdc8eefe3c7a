"""Typed orders, tried against the position and added to a draft."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from engine.fortress.deployments import READY_MADE
from engine.fortress.drafts import effect_of, replaces
from engine.fortress.orders import Attack, ReadyMade
from engine.fortress.parser import board_tokens, edits, questions
from engine.fortress.parser.amendments import amendment, in_place_of_the_last
from engine.fortress.parser.boundaries import Clause
from engine.fortress.parser.clauses import Clauses
from engine.fortress.parser.doubts import is_denied, left_over
from engine.fortress.parser.editing import Editor
from engine.fortress.parser.lines import exact_order, order_in
from engine.fortress.parser.meanings import Meanings, meanings_of
from engine.fortress.parser.mixed_stacks import with_each_choice
from engine.fortress.parser.pieces import follows_an_attack
from engine.fortress.parser.vocabulary import LEXICON, without_dots
from engine.fortress.plan.plan import Illegal, Plan
from engine.fortress.state import View
from engine.parsing import rivals
from engine.parsing.lexicon import Word
from engine.parsing.message import Message
from engine.parsing.parser import Parser
from engine.parsing.sentences import of_kind, respellings, without_padding
from engine.protocol import Answer, Choice, Draft, Reading, Reply

MOST_READ = 150  # orders in one message
_MOST_TRIALS = 300  # of doubtful meanings in one message
_MOST_OPTIONS, _MOST_REPLIES = 8, 3
_BRIEFING_OPENS = ("Objective: Hold ", "Objective: Cut the rebel", "The battles are over, and each unit")


def message_in(text: str) -> Message:
    return Message(without_dots(text), LEXICON, _BRIEFING_OPENS)


def read(view: View, draft: Draft, text: str, example: Callable[[str], str] = lambda verb: "") -> Reading:
    """`example` gives a correct order with a verb."""
    return read_exact(view, draft, text) or rivals.read(parser_for(view, example), draft, text)


def parser_for(view: View, example: Callable[[str], str] = lambda verb: "") -> Parser:
    return Parser(
        message_in,
        partial(_read, view, example),
        partial(_change, view),
        partial(effect_of, view),
        partial(board_tokens.tokens_in, view),
        partial(edits.edited, view),
        partial(example, "move"),
    )


def read_exact(view: View, draft: Draft, text: str) -> Reading | None:
    """Lines that are just as a draft has them, as from a menu or the computer, need no interpreting.

    None for any others, or if one is refused. In the second move a line may replace another, so none is exact.
    """
    lines = text.split("\n")
    orders = [exact_order(line) for line in lines[:MOST_READ]]
    if view.position.stage != "orders" or lines[MOST_READ:] or not all(orders):
        return None
    editor, answers = Editor(view, draft, frozenset(draft)), []
    try:
        for line, order in zip(lines, filter(None, orders), strict=True):
            answers += [Answer(line, told) for told in editor.carry_out(order)]
    except Illegal:
        return None
    return Reading(editor.draft, tuple(answers))


def _change(view: View, before: Draft, after: Draft) -> str:
    """The orders that turn one draft into another."""
    for name in READY_MADE[view.own] if view.position.stage == "set-up" and after != before else ():
        editor = Editor(view, before, frozenset())
        with suppress(Illegal):
            editor.carry_out(ReadyMade(name))
        if editor.draft == after:
            return name
    # An attack cannot be taken out from under the lines that follow it up, so those are given again.
    undermined = any(isinstance(order_in(line), Attack) and line not in after for line in before)
    gone, new = [], list(after)
    for number, line in enumerate(before, 1):
        if line in new and not (undermined and follows_an_attack(order_in(line))):
            new.remove(line)
        elif not any(replaces(order_in(each), order_in(line)) for each in after if each not in before):
            gone.append(str(number))
    return "; ".join([f"remove {', '.join(gone)}", *new] if gone else new)


def _read(view: View, example: Callable[[str], str], draft: Draft, message: Message) -> Reading:
    clauses = Clauses(message, view)
    reader = _Reader(Editor(view, draft, frozenset(draft)), message, example)
    answers, put_off = [], {}
    for clause in clauses.orders[:MOST_READ]:
        answers.append(reader.take(clause))
        if reader.is_illegal and reader.verb in ("move", "attack", "advance", "take", "firepower"):
            put_off[len(answers) - 1] = reader.editor.draft
    # A move may have come before the line that makes it possible.
    for index, earlier in put_off.items():
        if earlier != reader.editor.draft and not reader.editor.removed:
            reader.editor.last = None
            if not (again := reader.take(clauses.orders[index]))[0].refused:
                answers[index] = again
    if any(not each[0].refused for each in answers):
        for index, clause in enumerate(clauses.orders[:MOST_READ]):
            if answers[index][0].refused and clause.is_only_a_heading:
                answers[index] = []
                clauses.talk.append(clause.words)
    if unread := clauses.orders[MOST_READ:]:
        why = f"I read {MOST_READ} orders in a message, and stopped here."
        answers.insert(0, [Answer(message.typed(unread[0].words), refused=why)])
    answers.append(message.unread)
    replies, talk = [], [*message.talk, *clauses.talk]
    for words in clauses.questions[:_MOST_REPLIES]:
        if reply := reader.reply(words):
            replies.append(reply)
        else:
            talk.append(words)
    talk.sort(key=lambda words: words[0].start if words else 0)
    chat = tuple(message.typed(words) for words in talk if any(word.text[0].isalnum() for word in words))
    return Reading(
        reader.editor.draft, tuple(answer for each in answers for answer in each), tuple(replies), chat
    )


def _may_be_a_name(words: Sequence[Word], index: int) -> bool:
    """Whether an unknown word might be a place or a unit that the lexicon lacks, or the order's only verb."""
    before = [word for word in words[:index] if word.kind != "filler"][-1:]
    after = words[index + 1 : index + 2]
    governed = of_kind(
        before, "to", "from", "in", "with", "via", "toward", "number", "not", "except", "of", "and"
    )
    acts = of_kind(words, "verb", "mode", "card", "to")
    return bool(governed or of_kind(after, "unit", "troops", "to") or not acts)


def _may_be_reinforcements(clause: Clause, plan: Plan) -> bool:
    """As `2 blue into Atlanta` is, when none can move there."""
    arrive = plan.side == "government" and plan.position.stage == "orders"
    only_blue = {word.value for word in of_kind(clause.words, "unit")} == {"blue infantry"}
    from_nowhere = not (clause.verbs or of_kind(clause.words, "from")) and (
        of_kind(clause.words, "each") or len(of_kind(clause.words, "place")) == 1
    )
    return bool(arrive and only_blue and from_nowhere and of_kind(clause.words, "number"))


@dataclass(frozen=True)
class _Outcome:
    editor: Editor
    told: list[str]
    sure: bool


class _Reader:
    def __init__(self, editor: Editor, message: Message, example: Callable[[str], str]) -> None:
        self.editor, self.message, self.example = editor, message, example
        self.verb, self.trials = "", 0
        self.is_illegal = False  # whether the last order had no sure meaning that the board allows
        self.counted = False  # whether the last order gave a number of units

    def take(self, clause: Clause) -> list[Answer]:
        typed = self.message.typed(clause.words)
        clause.words = without_padding(clause.words, partial(_may_be_a_name, clause.words))
        if amended := amendment(clause.words, self.editor):
            found = Meanings("remove", amended)
        else:
            found = meanings_of(clause, self.editor.plan, self.editor.last)
        if of_kind(clause.words, "instead") and not amended:
            found = replace(found, meanings=in_place_of_the_last(found.meanings, self.editor))
        choices = [each for meaning in found.meanings for each in with_each_choice(meaning, self.editor.plan)]
        found = replace(found, meanings=choices)
        outcomes, fault = self._legal(found)
        if not any(outcome.sure for outcome in outcomes) and _may_be_reinforcements(clause, self.editor.plan):
            arriving = meanings_of(clause, self.editor.plan, self.editor.last, "place")
            if any(outcome.sure for outcome in self._legal(arriving)[0]):
                found, (outcomes, fault) = arriving, self._legal(arriving)
        self.verb = found.verb
        certain = [outcome for outcome in outcomes if outcome.sure]
        self.is_illegal = not certain
        if self.counted and clause.follows and found.verb == "stay" and self._changes_lines(certain):
            found = replace(found, doubt="That leaves fewer units than you have just ordered.")
        if len(certain) == 1 and not found.doubt:
            found = replace(
                found, doubt=left_over(clause.words, found.verb, certain[0].told, certain[0].editor.plan)
            )
        self.counted = bool(of_kind(clause.words, "number"))
        if len(certain) == 1 and not found.doubt:
            self.editor, told = certain[0].editor, certain[0].told
            told[-1] += respellings(clause.words)
            if is_denied(clause.words) and of_kind(clause.words, "unit"):
                self.editor.last = None  # a later `it` is these units, and not those of the order before
            return [Answer(typed, line) for line in told]
        self.editor.last = None  # whatever refers to this order is in doubt too
        options = self._options(certain or outcomes)
        ask = "" if not options else "Do you mean this?" if len(options) == 1 else "Which do you mean?"
        cause = found.doubt or (fault.reason if fault and not certain else "")
        if not (options or cause):
            cause = "I can't make an order out of that. Which units, and where?"
        suggestion = options[0].text if options else self._checked(fault.suggestion if fault else "")
        options = options or ((Choice(suggestion, suggestion),) if suggestion else ())
        shown = "" if found.verb == "strike" else self.example(found.verb) or self.example("move")
        return [Answer(typed, "", f"{cause} {ask}".strip(), suggestion, shown, options=options)]

    def _changes_lines(self, outcomes: Sequence[_Outcome]) -> bool:
        new = [line for line in self.editor.draft if line not in self.editor.older]
        return any(line not in outcome.editor.draft for outcome in outcomes for line in new)

    def _legal(self, found: Meanings) -> tuple[list[_Outcome], Illegal | None]:
        """The different drafts that the meanings give, and why the first that fails does."""
        outcomes: dict[Draft, _Outcome] = {}
        fault = None
        sure = [meaning for meaning in found.meanings if meaning.sure]
        for meanings in (sure, [meaning for meaning in found.meanings if not meaning.sure]):
            for meaning in meanings if not outcomes else ():
                plain = len(sure) == 1 and meaning.sure and not found.doubt
                self.trials += not plain
                if not plain and self.trials > _MOST_TRIALS:
                    return [], Illegal(
                        "This message has too many unclear orders. Send this one again by itself"
                    )
                editor = self.editor.copy()
                if plain:  # nothing else will need the plan as it was
                    editor.known_plan, self.editor.known_plan = self.editor.known_plan, None
                try:
                    told = [line for request in meaning.requests for line in editor.carry_out(request)]
                except Illegal as illegal:
                    fault = fault or (illegal if meaning.sure else None)
                else:
                    outcomes.setdefault(
                        editor.draft, _Outcome(editor, told or ["Nothing changes."], meaning.sure)
                    )
        return list(outcomes.values()), fault or found.fault

    def _options(self, outcomes: Sequence[_Outcome]) -> tuple[Choice, ...]:
        """Each outcome as text that would give it."""
        options = []
        for outcome in outcomes[:_MOST_OPTIONS]:
            if text := _change(self.editor.view, self.editor.draft, outcome.editor.draft):
                options.append(Choice(text if text.startswith("remove") else text.rpartition("; ")[2], text))
        return tuple(options)

    def _checked(self, suggestion: str) -> str:
        """A suggestion is passed on only if it would itself be accepted."""
        if not suggestion or suggestion == "clear":  # which is the host's word
            return suggestion
        message = Message(suggestion, LEXICON)
        trial = _Reader(self.editor.copy(), message, self.example)
        clauses = Clauses(message, self.editor.view).orders
        legal = [trial._legal(meanings_of(clause, trial.editor.plan, None))[0] for clause in clauses]
        return suggestion if legal and all(legal) else ""

    def reply(self, words: list[Word]) -> Reply | None:
        """A question that could be an order is answered with what that order would do."""
        view, plan = self.editor.view, self.editor.plan
        if rule := questions.about_the_rules(view, plan, self.message.typed(words)):
            return Reply(rule)
        if not questions.is_for_facts(words):
            body = [
                word for word in words if word.kind not in ("question", "maybe", "if", "unknown", "statement")
            ]
            found = meanings_of(Clause(body), plan, None)
            outcomes, fault = (
                self._legal(found)
                if any(word.kind in ("verb", "to", "mode", "card") for word in body)
                else ([], None)
            )
            if options := self._options([outcome for outcome in outcomes if outcome.sure]):
                return Reply(questions.what_if(outcomes[0].told, outcomes[0].editor.plan), options)
            if fault and sum(word.kind in ("place", "region") for word in body):
                return Reply(f"That order would be refused. {fault.reason}")
        answer = questions.about_the_board(view, plan, words)
        return Reply(answer) if answer else None
