"""What a captain can do for a team."""

from dataclasses import replace

from msgspec import structs

from bot.host.core import rights, visible
from bot.host.core.host import Host
from bot.host.core.names import side_and_player
from bot.host.core.notices import Notice, Refused, name_of
from bot.host.core.storage import save_table
from bot.host.core.table import Table
from bot.host.messages import briefings, outbox
from bot.host.messages.turn_card import Occasion
from bot.host.play import cards, locking
from db import steps
from db.database import Transaction
from db.games import Seat
from engine.text import listed, quoted


def _teammate(table: Table, captain: Seat, user_id: int) -> Seat:
    seat = table.seat_of(user_id)
    if seat is None or seat.side != captain.side or len(table.team(captain)) == 1:
        raise Refused(f"That member is not on a team of yours in game #{table.game.id}.")
    if table.game.locked:
        raise Refused("The orders are locked. Try again when the next turn opens.")
    return seat


async def _set_ready(tx: Transaction, table: Table, seat: Seat, ready: bool) -> None:
    table.drafts[seat.id] = replace(table.draft(seat), ready=ready)
    await steps.save_draft(tx, table.step.id, table.draft(seat))


async def assign(host: Host, user_id: int, game_id: int, member_id: int, typed: str) -> Notice:
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        captain = rights.captain(table, user_id)
        seat, names = _teammate(table, captain, member_id), table.hosted.aids.part_names
        if not names:
            raise Refused(
                f"In {table.rules.about.title} a team shares one set of orders, so there is nothing to give out."
            )
        parts = table.hosted.aids.parts_named(typed)
        if not parts or not set(parts) <= set(names):
            raise Refused(
                f"I can't read {quoted(typed, 30)}. Name some of {listed(names)}, like `{names[0]} {names[1]}`."
            )
        given = {f"{seat.side}:{part}": seat.id for part in parts}
        table.terms = structs.replace(table.terms, commands=table.terms.commands | given)
        await _set_ready(tx, table, seat, ready=False)
        await save_table(tx, table)
        if seat != captain:
            note = f"Your captain has given you {listed(parts)}."
            await cards.post(host, tx, table, seat, note)
        await locking.lock_if_ready(host, tx, table)
    return Notice(
        f"{name_of(seat.id)} now commands {listed(parts)}.\n{briefings.roster(visible.to_seat(table, captain))}"
    )


async def cover(host: Host, user_id: int, game_id: int, member_id: int) -> Notice:
    """Mark an absent commander ready, with their orders as they stand."""
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        captain = rights.captain(table, user_id)
        seat = _teammate(table, captain, member_id)
        if seat == captain or seat not in table.awaited:
            raise Refused("That is not a teammate whom the turn is waiting for.")
        await _set_ready(tx, table, seat, ready=True)
        await save_table(tx, table)
        await outbox.to_thread(
            host,
            tx,
            table,
            Notice(f"✅ {side_and_player(table, captain)} covers for {name_of(seat.id)} this turn."),
        )
        await locking.lock_if_ready(host, tx, table)
    return await cards.card(
        host, visible.to_seat(table, captain), Occasion(note=f"You are covering for {name_of(seat.id)}.")
    )
