"""What a request makes of a seat's draft, and whether the seat is then ready. Nothing here is stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import msgspec

from bot.host.core.keywords import MOST_TURNS_READY, Request, take_apart
from bot.host.core.notices import Refused
from bot.host.core.views import SeatView
from bot.host.messages import briefings
from bot.host.play import team_orders
from db.steps import DraftRow
from engine.protocol import Answer, Draft, Reply, Review
from engine.text import quoted

_MOST_UNDOS = 40
_UNREAD = "I can read only typed text or a `.txt` file. Type or paste the orders that are in it."
_NO_ANSWER = "I have no answer to that. `/rules` explains the game, and `/dispatch` writes to another player."
_ONE_STEP_ONLY = "Here you can be ready for this turn only."


@dataclass
class Edit:
    lines: Draft
    earlier: list[Draft]
    answers: list[Answer] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    chat: list[str] = field(default_factory=list)
    finished: bool = False

    @property
    def refused(self) -> bool:
        return any(answer.refused for answer in self.answers)

    def change(self, lines: Draft, answers: Sequence[Answer]) -> None:
        """Orders that each add a line are undone one by one; any other change is undone whole."""
        kept, added = len(self.lines), sum(not answer.refused for answer in answers)
        if lines[:kept] == self.lines and len(lines) == kept + added:
            self.earlier += [lines[:length] for length in range(kept, len(lines))]
        elif lines != self.lines:
            self.earlier.append(self.lines)
        self.lines, self.earlier = lines, self.earlier[-_MOST_UNDOS:]
        self.answers += answers

    def replace(self, lines: Draft) -> None:
        if lines != self.lines:
            self.lines, self.earlier = lines, [*self.earlier, self.lines][-_MOST_UNDOS:]

    def undo(self) -> None:
        if not (self.earlier or self.lines):
            self.answers.append(Answer("undo", refused="There is nothing to undo."))
            return
        lines = self.earlier.pop() if self.earlier else self.lines[:-1]
        gone = [line for line in self.lines if line not in lines]
        self.answers.append(
            Answer("undo", f"Took back {quoted(gone[0]) if len(gone) == 1 else 'your last change.'}")
        )
        self.lines = lines


def _parts(view: SeatView, request: Request) -> Iterator[tuple[str, str]]:
    """The request's parts, with a pressed choice or lesson as the text that it stands for."""
    for kind, text in request.parts:
        if kind == "choose":
            if int(text) >= len(view.briefing.choices):
                raise Refused("That choice is no longer on offer. `/game status` shows what is.")
            yield from take_apart(view.briefing.choices[int(text)].text).parts
        elif kind == "lesson":
            if int(text) == len(view.orders):  # a second press adds nothing
                yield from take_apart(briefings.lesson_for(view).example).parts
        else:
            yield kind, text


def edited(view: SeatView, before: DraftRow, request: Request) -> Edit:
    edit = Edit(view.orders, msgspec.json.decode(before.earlier, type=list[Draft]))
    for kind, text in request.parts:
        if kind == "orders":
            reading = view.rules.read(view.position, edit.lines, text)
            edit.change(reading.draft, reading.answers)
            edit.replies += reading.replies
            if reading.asks and not (reading.replies or reading.answers):
                edit.replies.append(Reply(_NO_ANSWER))
            edit.chat += reading.chat
            edit.finished = reading.finished
        elif kind == "replace":
            edit.replace(view.rules.read(view.position, (), text).draft)
        elif kind == "clear":
            edit.change((), [Answer(kind, "Cleared your orders.")])
        elif kind == "undo" and len(view.team(view.reader)) > 1 and not edit.earlier:
            edit.answers.append(
                Answer(kind, refused="I can undo only your own changes since a teammate's last.")
            )
        elif kind == "undo":
            edit.undo()
        elif kind == "unread file":
            edit.answers.append(Answer("your attachment", refused=_UNREAD))
        elif kind == "stay-ready" and not view.hosted.aids.can_stay_ready(view.position):
            edit.answers.append(Answer("ready until contact", refused=_ONE_STEP_ONLY, suggestion="ready"))
        elif kind == "misspelt":
            edit.answers.append(Answer(text, refused="Did you mean ready?", suggestion="ready"))
    edit.lines, edit.answers = team_orders.confined(view, edit.lines, edit.answers)
    return edit


@dataclass(frozen=True)
class Decision:
    edit: Edit
    ready: bool = False
    why_not: str = ""  # for a player who might expect to be ready
    review: Review | None = None  # of the edited orders, if the rules had to be asked
    ready_for: int = 0  # steps, counting this one


def decide(view: SeatView, before: DraftRow, request: Request) -> Decision:
    request = Request(request.games, tuple(_parts(view, request)))
    edit = edited(view, before, request)
    changed = edit.lines != view.orders
    asked = [kind for kind, _ in request.parts if kind in ("ready", "stay-ready", "unready")]
    wants_ready = asked[-1] != "unready" if asked else before.ready
    if edit.finished and view.acts and not (asked or before.ready or edit.refused):
        return Decision(edit, why_not="If you have finished, press Ready.")
    if not (wants_ready and view.acts):
        return Decision(edit)
    # A turn must not lock on the old orders while a change to them waits for a tap.
    is_asked = any(answer.options for answer in edit.answers)
    if edit.refused and (changed or is_asked or not before.ready):
        if all(answer.options for answer in edit.answers if answer.refused):
            return Decision(edit, why_not="I have not made you ready yet. Answer the question first.")
        return Decision(edit, why_not="A line was refused, so I have not made you ready.")
    if any(reply.options or not edit.lines for reply in edit.replies) and not before.ready:
        return Decision(
            edit, why_not="You asked about an order that is not saved, so I have not made you ready."
        )
    review = view.rules.review(view.position, edit.lines)
    if review.blocker:
        return Decision(edit, review=review)
    if review.confirm and (changed or not before.warned) and not view.reader.computer:
        why_not = "Please read the warnings above first. If you mean it, press Ready."
        return Decision(edit, why_not=why_not, review=review)
    ready_for = before.ready_for
    if asked:
        ready_for = MOST_TURNS_READY if asked[-1] == "stay-ready" else 0
    return Decision(edit, ready=True, review=review, ready_for=ready_for)
