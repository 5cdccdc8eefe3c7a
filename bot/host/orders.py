"""Changing a seat's draft, and saying whether it is ready."""

import asyncio
from dataclasses import dataclass, field, replace

from bot.host import announcements, briefings, outbox
from bot.host.host import Host
from bot.host.keywords import Request
from bot.host.notices import Notice
from bot.host.table import Table, to_json
from db import games, inbox, steps
from db.games import Seat
from db.inbox import Letter
from engine.protocol import Answer, Draft
from engine.text import quoted


@dataclass
class _Edit:
    lines: Draft
    answers: list[Answer] = field(default_factory=list)

    @property
    def refused(self) -> bool:
        return any(answer.refused for answer in self.answers)


async def apply(
    host: Host, table: Table, seat: Seat, request: Request, letter: Letter | None = None
) -> Notice:
    """Carry out a request on the open step. The answer is given only once the change is on disk."""
    edit = await asyncio.to_thread(_edit, table, seat, request)
    before = table.draft(seat)
    ready, note = _readiness(table, seat, request, edit)
    table.drafts[seat.id] = steps.Draft(seat.id, to_json(edit.lines), ready, warned=True)
    async with host.db.transaction() as tx:
        await steps.save_draft(tx, table.step.id, table.draft(seat))
        if letter:
            await inbox.save(tx, replace(letter, game_id=table.game.id, step_id=table.step.id, held=False))
        if not table.awaited:
            table.game.locked = True
            await games.save_progress(tx, table.game)
        elif ready != bool(before.ready):
            await outbox.to_thread(host, tx, table, announcements.readiness(table, seat))
    return briefings.receipt(table, seat, edit.answers, note)


def _edit(table: Table, seat: Seat, request: Request) -> _Edit:
    edit, view = _Edit(table.lines(seat)), table.view(seat.side)
    for kind, text in request.parts:
        if kind == "orders":
            reading = table.rules.read(view, edit.lines, text)
            edit.lines = reading.draft
            edit.answers += reading.answers
        elif kind == "clear":
            edit.lines = ()
            edit.answers.append(Answer(kind, "Cleared your orders."))
        elif kind == "undo" and edit.lines:
            edit.answers.append(Answer(kind, f"Took back {quoted(edit.lines[-1])}"))
            edit.lines = edit.lines[:-1]
        elif kind == "undo":
            edit.answers.append(Answer(kind, refused="There is nothing to undo."))
    return edit


def _readiness(table: Table, seat: Seat, request: Request, edit: _Edit) -> tuple[bool, str]:
    """Whether the seat is ready after this edit, and why not if the player might expect it to be."""
    before = table.draft(seat)
    changed = edit.lines != table.lines(seat)
    asked = [kind for kind, _ in request.parts if kind in ("ready", "unready")]
    if asked[-1:] == ["unready"] or not (asked or before.ready) or not table.acts(seat):
        return False, ""
    if edit.refused and (changed or not before.ready):
        return False, "Since a line was refused, I have saved the rest but not made you ready."
    review = table.rules.review(table.view(seat.side), edit.lines)
    if review.blocker:
        return False, ""
    if review.confirm and (changed or not before.warned):
        return False, "Please read the warnings below first. If you mean it, press Ready."
    return True, ""
