"""Noting who gave each order, and telling a commander when their captain changes theirs."""

from collections.abc import Sequence

from bot.host.core import teams
from bot.host.core.blocks import Heading, Note, Text
from bot.host.core.host import Host
from bot.host.core.keywords import Request
from bot.host.core.notices import Notice, lines, name_of
from bot.host.core.people import Person
from bot.host.core.table import Table
from bot.host.messages import outbox
from bot.host.play import receipts
from bot.host.play.orders import Edit
from db import order_log
from db.database import Transaction
from db.games import Seat
from db.order_log import Entry
from engine.protocol import Draft
from engine.text import quoted


def how_given(seat: Seat, request: Request, typed: bool) -> str:
    if seat.computer:
        return "computed"
    if request.has("replace"):
        return "suggested"
    return "typed" if typed else "tapped"


def _without(draft: Draft, other: Draft) -> list[str]:
    """A line can be in a draft more than once."""
    left = list(draft)
    for line in other:
        if line in left:
            left.remove(line)
    return left


async def note(
    host: Host,
    tx: Transaction,
    table: Table,
    seat: Seat,
    giver: Person,
    how: str,
    before: Draft,
    edit: Edit,
    letter_id: int | None = None,
    ready: bool | None = None,
) -> None:
    refusals = lines(
        *(f"{quoted(each.typed, 80)}: {each.refused}" for each in edit.answers[:20] if each.refused)
    )
    added, removed = "\n".join(_without(edit.lines, before)), "\n".join(_without(before, edit.lines))
    if added or removed or refusals or letter_id or ready is not None:
        entry = Entry(
            table.step.id,
            seat.id,
            giver.id,
            giver.name,
            host.now(),
            how,
            letter_id,
            added,
            removed,
            refusals,
            ready,
        )
        await order_log.add(tx, entry)


def givers(table: Table, side: str, ran: Draft, log: Sequence[Entry]) -> list[tuple[str, Entry | None]]:
    """Each order that ran, with the last change in `log` that gave it. Those of the bot's own have none."""
    part_of, seats = table.hosted.aids.part_of, {seat.id for seat in table.seats if seat.side == side}
    given = [
        (line, entry)
        for entry in reversed(log)
        if entry.seat_id in seats
        for line in entry.added.splitlines()
    ]

    def giver(order: str) -> Entry | None:
        same = (entry for line, entry in given if line == order)
        # A plan with waypoints runs as a different line for the same part.
        similar = (entry for line, entry in given if part_of(order) and part_of(line) == part_of(order))
        return next(same, None) or next(similar, None)

    return [(order, giver(order)) for order in ran]


async def tell_overruled(host: Host, tx: Transaction, table: Table, captain: Seat, after: Draft) -> None:
    """Call it before the draft changes, so that each receipt is for the orders as the commander left them."""
    aids, before = table.hosted.aids, table.lines(captain)
    if len(table.team(captain)) == 1 or captain != table.captain(captain):
        return
    for seat in table.team(captain)[1:]:
        own = teams.commands(table, seat, aids.parts(table.view(seat.side)))
        was, now = ([line for line in draft if aids.part_of(line) in own] for draft in (before, after))
        if sorted(was) == sorted(now):
            continue
        receipt = await receipts.issue(host, tx, table, seat, "ready") if was else None
        news = f"Your captain, {name_of(captain.id)}, has changed orders that are yours to give."
        notice = Notice.of(
            Heading(f"Game #{table.game.id} · {table.phase.label}"),
            Text(news),
            *(Text(f"Was: {quoted(line, 200)}") for line in was if line not in now),
            *(Text(f"Now: {quoted(line, 200)}") for line in now if line not in was),
            Note(f"Your receipt for the orders as you had them: {receipt.hash}" if receipt else ""),
            attested=bool(receipt),
        )
        await outbox.to_seat(host, tx, seat, notice)
