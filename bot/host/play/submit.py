"""The one way in: typed, tapped and computed orders all reach a draft through `submit`."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.host.core import rights, visible
from bot.host.core.alarms import restart_clock
from bot.host.core.host import Host
from bot.host.core.keywords import Request
from bot.host.core.people import Person
from bot.host.core.storage import save_table
from bot.host.core.table import Table, to_json
from bot.host.core.views import SeatView
from bot.host.messages import announcements, outbox
from bot.host.messages.answers import Question
from bot.host.play import credit, downtime, locking, orders, questions, receipts, turns
from db import inbox, steps
from db.database import Transaction
from db.games import Seat
from db.inbox import Letter
from db.steps import DraftRow
from engine.protocol import Answer, Reply

Status = Literal[
    "saved",
    "duplicate",  # its message was held back, and has been dealt with since
    "locked",
    "stale",  # it was written for another step
    "overtaken",  # the draft has changed since it was written
]


@dataclass(frozen=True)
class Submission:
    """A request, and what its sender had before them. It is saved only if all of that still holds."""

    game_id: int
    user_id: int
    request: Request
    step_id: int | None  # None is whichever step was open when `letter` was sent
    letter: Letter | None = None  # the message that it came in, which is stored with it
    order_count: int | None = None
    draft: DraftRow | None = None
    seat_id: int | None = None  # for a computer player, since two of one level share a user id


@dataclass(frozen=True)
class Submitted:
    status: Status
    view: SeatView  # afterwards
    answers: Sequence[Answer] = ()
    why_not_ready: str = ""
    receipt: str = ""
    changed: bool = False  # whether the orders did
    replies: Sequence[Reply] = ()
    chat: Sequence[str] = ()
    questions: Sequence[Question] = ()


async def submit(host: Host, submission: Submission) -> Submitted:
    """Whatever is saved is on disk when this returns. Raises Refused for someone who is not playing."""
    await turns.advance(host, submission.game_id)
    async with (
        host.user_locks[submission.user_id, submission.seat_id],
        host.lock_table(submission.game_id) as table,
    ):
        seat = rights.player(table, submission.user_id)
        seat = table.seat(submission.seat_id) or seat
        if obstacle := await _obstacle(host, table, seat, submission):
            return Submitted(obstacle, visible.to_seat(table, seat))
        return await store(host, table, seat, submission.request, submission.letter)


async def _obstacle(host: Host, table: Table, seat: Seat, submission: Submission) -> Status | None:
    letter = submission.letter
    if letter and letter.id and not await held_letter(host, letter.id):
        return "duplicate"
    if table.game.locked:
        return "locked"
    if submission.step_id is None:
        in_time = letter is None or letter.sent_at >= table.step.opened_at
    else:
        in_time = submission.step_id == table.step.id
    if not in_time or seat.user_id != submission.user_id:
        return "stale"
    if submission.order_count not in (None, len(table.lines(seat))):
        return "overtaken"
    return None if submission.draft in (None, table.draft(seat)) else "overtaken"


async def held_letter(host: Host, letter_id: int) -> Letter | None:
    async with host.db.transaction() as tx:
        letter = await inbox.get(tx, letter_id)
    return letter if letter and letter.held else None


async def store(
    host: Host, table: Table, seat: Seat, request: Request, letter: Letter | None = None
) -> Submitted:
    """Carry out a request that has passed the checks, with the table locked."""
    view, before = visible.to_seat(table, seat), table.draft(seat)
    # In a thread and not a worker, so that saving orders never waits in a queue.
    decision = await asyncio.to_thread(orders.decide, view, before, request)
    edit, ready, receipt = decision.edit, decision.ready, ""
    changed = edit.lines != view.orders
    if ready and not before.ready and table.game.draw_offer not in (None, seat.side):
        table.clock.draw_passed = True
    table.clock.flagged |= edit.refused
    async with host.db.transaction(brief=True) as tx:
        await credit.tell_overruled(host, tx, table, seat, edit.lines)
        table.drafts[seat.id] = replace(
            before, ready=ready, warned=True, earlier=to_json(edit.earlier), ready_for=decision.ready_for
        )
        table.set_lines(seat, edit.lines)
        if changed:
            reset_teammates(table, view)
        for each in table.team(seat):
            await steps.save_draft(tx, table.step.id, table.draft(each))
        letter_id = None
        if letter:
            filed = replace(letter, game_id=table.game.id, step_id=table.step.id, held=False)
            letter_id = await inbox.save(tx, filed)
        giver, how = Person(seat.user_id or 0, seat.name or ""), credit.how_given(seat, request, bool(letter))
        readiness = None if ready == bool(before.ready) else ready
        await credit.note(host, tx, table, seat, giver, how, view.orders, edit, letter_id, readiness)
        asked = await questions.keep(host, tx, view, edit)
        await _heard_from(host, tx, table, seat)
        if ready:
            receipt = (await receipts.issue(host, tx, table, seat, "ready")).hash
        locked = await locking.lock_if_ready(host, tx, table)
        if ready != bool(before.ready) and not locked:
            await outbox.update_card(host, tx, table)
        for teammate in table.team(seat):
            if changed and teammate != seat:
                await outbox.refresh_turn_card(host, tx, table, teammate)
    after = replace(visible.to_seat(table, seat), known_review=decision.review)
    return Submitted(
        "saved", after, edit.answers, decision.why_not, receipt, changed, edit.replies, edit.chat, asked
    )


def reset_teammates(table: Table, changer: SeatView) -> None:
    """After one member changes the orders, no other can undo past that, and a captain must commit them afresh."""
    for other in table.team(changer.reader):
        if other != changer.reader:
            draft = table.draft(other)
            ready = draft.ready and bool(changer.parts)
            table.drafts[other.id] = replace(
                draft, earlier="[]", warned=False, ready=ready, ready_for=draft.ready_for if ready else 0
            )


async def _heard_from(host: Host, tx: Transaction, table: Table, seat: Seat) -> None:
    await downtime.repay(host, tx, table)
    clock = table.clock
    clock.misses.pop(seat.id, None)
    if clock.vacant.pop(seat.id, None):
        await restart_clock(tx, table, host.now())
        await outbox.to_thread(host, tx, table, announcements.returned(visible.turn(table), seat))
        await outbox.update_card(host, tx, table)
    clock.heard[seat.id] = clock.pause.since if clock.pause else host.now()
    if not clock.due and clock.due_from(seat.id) - table.terms.pace.grace > host.now():
        clock.told.pop(seat.id, None)
    await save_table(tx, table)
