"""Changing a seat's draft, and saying whether it is ready."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import msgspec

from bot.host import announcements, briefings, locking, outbox
from bot.host.community import teams
from bot.host.host import Host, log_failure
from bot.host.keywords import Request
from bot.host.notices import BoardRef, Notice, lines
from bot.host.proof import receipts
from bot.host.table import Table, to_json
from bot.host.timing import downtime
from bot.host.workers import Workers
from db import inbox, steps
from db.database import Transaction
from db.games import Seat
from db.inbox import Letter
from engine.protocol import Answer, Draft
from engine.text import quoted

_MOST_UNDOS = 40


@dataclass
class Edit:
    lines: Draft
    earlier: list[Draft]
    answers: list[Answer] = field(default_factory=list)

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


async def apply(
    host: Host, table: Table, seat: Seat, request: Request, letter: Letter | None = None, note: str = ""
) -> Notice:
    """Carry out a request on the open step. The answer is given only once the change is on disk."""
    return await (await save(host, table, seat, request, letter, note))()


async def save(
    host: Host, table: Table, seat: Seat, request: Request, letter: Letter | None = None, note: str = ""
) -> Callable[[], Awaitable[Notice]]:
    """The first half of `apply`. What it gives makes the answer, which can wait for a worker: unlock the game first."""
    # In a thread and not a worker, so that saving orders never waits in a queue.
    edit, ready, why_not = await asyncio.to_thread(_considered, table, seat, request)
    before, saved = table.draft(seat), table.lines(seat)
    table.drafts[seat.id] = replace(before, ready=ready, warned=True, earlier=to_json(edit.earlier))
    table.set_lines(seat, edit.lines)
    if edit.lines != saved:
        teams.note_change(table, seat)
    async with host.db.transaction() as tx:
        for each in table.team(seat):
            await steps.save_draft(tx, table.step.id, table.draft(each))
        if letter:
            await inbox.save(tx, replace(letter, game_id=table.game.id, step_id=table.step.id, held=False))
        await _heard_from(host, tx, table, seat)
        hashed = (
            (await receipts.issue(host, tx, table, seat, "ready")).hash
            if ready and len(table.team(seat)) == 1
            else ""
        )
        if (
            not await locking.lock_if_ready(host, tx, table)
            and ready != bool(before.ready)
            and not seat.computer
        ):
            await outbox.to_thread(host, tx, table, announcements.readiness(table, seat))
    return partial(
        _answer, host, table, seat, edit.answers, lines(note, why_not), hashed, edit.lines != saved
    )


async def _answer(
    host: Host, table: Table, seat: Seat, answers: list[Answer], note: str, hashed: str, changed: bool
) -> Notice:
    await host.study(table, seat)
    if table.game.locked or seat.computer or not table.to_move(seat):
        return briefings.receipt(table, seat, answers, note, hashed)
    answer = briefings.receipt(table, seat, answers, note, hashed, await forecast(table, seat, host.clerks))
    preview = BoardRef(table.step.id, seat.side, kind="preview", draft=table.lines(seat))
    return msgspec.structs.replace(answer, board=preview if changed and table.hosted.studio else None)


async def forecast(table: Table, seat: Seat, workers: Workers | None = None) -> str:
    """Left out when it would keep the answer waiting."""
    workers = workers or Workers()
    if workers.behind or not (table.lines(seat) and table.to_move(seat)):
        return ""
    try:
        return await workers.run(table.hosted.aids.forecast, table.view(seat.side), table.lines(seat))
    except Exception as error:  # the orders are saved, and the player must hear so
        log_failure("forecasting orders", error)
        return ""


async def _heard_from(host: Host, tx: Transaction, table: Table, seat: Seat) -> None:
    await downtime.repay(host, tx, table)
    clock = table.clock
    clock.misses.pop(seat.id, None)
    if clock.vacant.pop(seat.id, None):
        await table.wind(tx, host.now())
        await outbox.to_thread(host, tx, table, announcements.returned(table, seat))
        await outbox.update_card(host, tx, table)
    clock.heard[seat.id] = clock.pause.since if clock.pause else host.now()
    if not clock.due and clock.due_from(seat.id) - table.terms.pace.grace > host.now():
        clock.told.pop(seat.id, None)
    await table.save(tx)


def edited(table: Table, seat: Seat, request: Request) -> Edit:
    """What a request would make of a seat's draft. Nothing is stored."""
    edit = Edit(table.lines(seat), msgspec.json.decode(table.draft(seat).earlier, type=list[Draft]))
    view = table.view(seat.side)
    for kind, text in request.parts:
        if kind == "orders":
            reading = table.rules.read(view, edit.lines, text)
            edit.change(reading.draft, reading.answers)
        elif kind == "replace":
            reading = table.rules.read(view, (), text)
            edit.replace(reading.draft)
        elif kind == "clear":
            edit.change((), [Answer(kind, "Cleared your orders.")])
        elif kind == "undo" and len(table.team(seat)) > 1 and not edit.earlier:
            edit.answers.append(
                Answer(kind, refused="I can undo only your own changes since a teammate's last.")
            )
        elif kind == "undo":
            edit.undo()
        elif kind == "misspelt":
            edit.answers.append(Answer(text, refused="Did you mean ready?", suggestion="ready"))
    edit.lines, edit.answers = teams.confined(table, seat, edit.lines, edit.answers)
    return edit


def _considered(table: Table, seat: Seat, request: Request) -> tuple[Edit, bool, str]:
    edit = edited(table, seat, request)
    return edit, *_readiness(table, seat, request, edit)


def _readiness(table: Table, seat: Seat, request: Request, edit: Edit) -> tuple[bool, str]:
    """Whether the seat is ready after this edit, and why not if the player might expect it to be."""
    before = table.draft(seat)
    changed = edit.lines != table.lines(seat)
    asked = [kind for kind, _ in request.parts if kind in ("ready", "unready")]
    if asked[-1:] == ["unready"] or not (asked or before.ready) or not table.acts(seat):
        return False, ""
    if edit.refused and (changed or not before.ready):
        return False, "A line was refused, so I have not made you ready."
    review = table.review(seat, edit.lines)
    if review.blocker:
        return False, ""
    if review.confirm and (changed or not before.warned):
        return False, "Please read the warnings below first. If you mean it, press Ready."
    return True, ""
