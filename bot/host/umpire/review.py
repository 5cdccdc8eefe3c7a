"""An umpire reading secret orders, and rewriting locked ones. Nothing here touches the dice."""

import asyncio
from dataclasses import replace

from bot.host.core import visible
from bot.host.core.blocks import prose
from bot.host.core.host import Host
from bot.host.core.keywords import take_apart
from bot.host.core.names import readiness, side_and_player, side_title
from bot.host.core.notices import Notice, Refused, game_button, lines, paragraphs
from bot.host.core.table import Table, to_json
from bot.host.messages import clock_wording, outbox
from bot.host.messages.answers import answered
from bot.host.play import credit, orders, receipts
from bot.host.umpire import inquiries
from bot.host.umpire.authority import (
    Umpire,
    announce,
    lock_as_umpire,
    needs_reason,
    note_secrets_seen,
    record,
    seat_named,
)
from db import acts, inbox, order_log, people, steps
from db.database import Transaction
from db.games import Seat
from engine.text import MAX_ORDERS, quoted

ROUTINE = "Routine review of an umpired game."


async def _note_look(host: Host, tx: Transaction, umpire: Umpire, table: Table) -> None:
    """Every look is logged, except another by the same umpire at the same locked orders.

    It is announced too, unless it is the routine review by the umpire whom the players accepted.
    """
    needs_reason(umpire)
    told = f"looked at the {'locked' if table.game.locked else 'secret'} orders for {table.phase.label}."
    same = (umpire.person.id, table.step.id, told)
    earlier = await acts.latest(tx, table.game.guild_id, table.game.id, 20)
    if not (table.game.locked and any((act.user_id, act.step_id, act.told) == same for act in earlier)):
        await note_secrets_seen(tx, umpire, table)
        news = await record(host, tx, umpire, table, "look", told)
        own = await people.umpire_of(tx, table.game.id)
        if not (
            umpire.reason == ROUTINE and table.clock.review_until and own and own.user_id == umpire.person.id
        ):
            await announce(host, tx, table, news)


async def look(host: Host, umpire: Umpire, game_id: int, step_id: int = 0, routine: bool = False) -> Notice:
    """A `routine` look needs no reason of its own, and is only for orders that wait for review."""
    async with lock_as_umpire(host, umpire, game_id, step_id) as table:
        if routine and not table.clock.review_until:
            raise Refused(f"No orders wait for review in game #{game_id}.")
        async with host.db.transaction() as tx:
            await _note_look(host, tx, replace(umpire, reason=ROUTINE) if routine else umpire, table)
        return await _sheet(host, table)


async def _sheet(host: Host, table: Table, note: str = "") -> Notice:
    async with host.db.transaction() as tx:
        letters, log = await inbox.for_step(tx, table.step.id), await order_log.of_step(tx, table.step.id)
    parts = []
    for seat in table.captains:
        review = visible.to_seat(table, seat).review
        parts.append(
            lines(
                f"**{side_and_player(table, seat)}:** {readiness(visible.turn(table), seat)}",
                "__As typed__",
                prose(inquiries.account(table, seat, log, letters)),
                "__As understood__",
                *(review.lines or ["No orders."]),
                *(f"⚠️ {warning}" for warning in review.warnings),
            )
        )
    rewrites = [
        game_button(table.game, f"Rewrite {side_title(table, seat)}", "u-rewrite", seat.id)
        for seat in table.captains
        if _waits(table)
    ]
    carry = [game_button(table.game, "Carry Out", "u-carry", tone="go")] if table.clock.review_until else []
    heading = f"## Game #{table.game.id} · {table.phase.label}: secret orders"
    return Notice(
        paragraphs(lines(heading, note), *parts, clock_wording.waiting(visible.game(table))),
        (*rewrites, *carry),
    )


def _waits(table: Table) -> bool:
    return bool(table.game.locked and (table.game.held or table.game.halted))


async def rewrite(host: Host, umpire: Umpire, game_id: int, side: str, text: str, step_id: int = 0) -> Notice:
    """Change a seat's locked orders as its player would have. The original keeps its receipt."""
    async with lock_as_umpire(host, umpire, game_id, step_id) as table:
        seat = seat_named(table, side)
        if not _waits(table):
            raise Refused(
                "Orders can be rewritten only while they are locked and waiting: in an umpired game, or a halted "
                "one. Until the lock, players change their own."
            )
        if len(text) > MAX_ORDERS:
            raise Refused(f"That is more than {MAX_ORDERS:,} characters, so I have not read it.")
        async with host.db.transaction() as tx:
            await _note_look(host, tx, umpire, table)  # even a refusal may tell them of a hand
        request = take_apart(text.replace(";", "\n"))
        edit = await asyncio.to_thread(
            orders.edited, visible.to_seat(table, seat), table.draft(seat), request
        )
        answers = lines(*answered(edit.answers)).replace("your orders", f"{side_title(table, seat)}'s orders")
        blocker = table.rules.review(table.view(seat.side), edit.lines).blocker if table.to_move(seat) else ""
        if edit.refused or blocker or edit.lines == table.lines(seat):
            again = game_button(table.game, f"Rewrite {side_title(table, seat)}", "u-rewrite", seat.id)
            raise Refused(lines(answers, blocker, "**The orders are unchanged.**"), again)
        async with host.db.transaction() as tx:
            await _store_rewrite(host, tx, umpire, table, seat, edit)
        return await _sheet(host, table, answers)


async def _store_rewrite(
    host: Host, tx: Transaction, umpire: Umpire, table: Table, seat: Seat, edit: orders.Edit
) -> None:
    # The log is public, so a plan for later turns stays out of it.
    before, after = (table.for_this_step(seat.side, each) for each in (table.lines(seat), edit.lines))
    change = lines(
        *(f"Was: {quoted(line, 200)}" for line in before if line not in after),
        *(f"Now: {quoted(line, 200)}" for line in after if line not in before),
    )
    await credit.note(host, tx, table, seat, umpire.person, "rewritten", table.lines(seat), edit)
    table.drafts[seat.id] = replace(
        table.draft(seat), lines=to_json(edit.lines), earlier=to_json(edit.earlier)
    )
    await steps.save_draft(tx, table.step.id, table.draft(seat))
    receipt = await receipts.issue(host, tx, table, seat, "umpire", locked=True)
    told = f"rewrote {side_title(table, seat)}'s orders for {table.phase.label}."
    news = await record(host, tx, umpire, table, "rewrite", told, change)
    await announce(
        host,
        tx,
        table,
        news,
        f"-# `/game log` shows the change once the orders are public. New receipt: {receipt.hash}",
    )
    await outbox.to_seat(host, tx, seat, Notice(lines(f"**Game #{table.game.id}**", news, change)))
