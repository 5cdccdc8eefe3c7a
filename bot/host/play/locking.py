"""Closing a step to orders: when everyone is ready, or when time or an umpire says so."""

import asyncio
from collections.abc import Collection, Mapping
from dataclasses import replace

from bot.host.core import visible
from bot.host.core.host import Host
from bot.host.core.notices import Notice, lines, link_to, when
from bot.host.core.storage import save_table
from bot.host.core.table import Table
from bot.host.messages import announcements, outbox
from bot.host.play import receipts
from db import receipts as stored_receipts
from db import steps
from db.database import Transaction
from engine.protocol import Draft


async def lock_if_ready(host: Host, tx: Transaction, table: Table) -> bool:
    if table.awaited or table.clock.pause or table.game.locked:
        return False
    await _lock(host, tx, table)
    return True


async def missed_orders(table: Table) -> dict[int, Draft]:
    """What would run for each seat that is not ready."""
    fill = table.hosted.umpiring.missed_orders
    return await asyncio.to_thread(
        lambda: {seat.id: fill(table.view(seat.side), table.lines(seat)) for seat in table.awaited}
    )


async def force(
    host: Host, tx: Transaction, table: Table, missed: Mapping[int, Draft], note: str = ""
) -> None:
    for seat in table.awaited:
        table.drafts[seat.id] = replace(table.draft(seat), ready=True)
        table.set_lines(seat, missed[seat.id])
        for each in {seat, table.captain(seat)}:
            await steps.save_draft(tx, table.step.id, table.draft(each))
    await _lock(host, tx, table, missed, note)


async def _lock(
    host: Host, tx: Transaction, table: Table, missed: Collection[int] = (), note: str = ""
) -> None:
    # A waiting side gets a hash too, so that nobody learns whether it changed its standing orders.
    hashes = []
    for seat in table.captains:
        kind = "missed" if seat.id in missed else "ready" if table.to_move(seat) else "waiting"
        hashes.append((seat, (await receipts.issue(host, tx, table, seat, kind, locked=True)).hash))
    for seat in table.seats:
        if seat not in table.captains and (own := await receipts.latest(tx, table, seat)):
            await stored_receipts.lock(tx, own)
    table.game.locked = True
    if table.needs_review:
        table.clock.review_until = table.terms.pace.after(host.now(), table.terms.pace.grace)
        call = lines(
            f"⚖️ **Game #{table.game.id} · {table.phase.label}** waits for you. "
            f"Press **Review Orders** in {link_to(table.game.id)}.",
            f"If you do nothing, the orders run as understood {when(table.clock.review_until)}.",
        )
        await outbox.to_umpire(host, tx, table, Notice(call))
    await save_table(tx, table)
    if table.game.held:
        await outbox.to_thread(host, tx, table, announcements.locked(visible.turn(table), hashes, note))
        await outbox.update_card(host, tx, table)
    elif note:
        await outbox.to_thread(host, tx, table, Notice(note))
