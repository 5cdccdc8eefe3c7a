"""Ending a game without playing it out: resigning, agreeing a draw, cancelling."""

from msgspec import structs

from bot.host.core import rights, visible
from bot.host.core.clock import Clock
from bot.host.core.host import Host
from bot.host.core.names import side_and_player, side_title
from bot.host.core.notices import Notice, Refused, game_button, ping
from bot.host.core.storage import save_table
from bot.host.core.table import Table
from bot.host.messages import announcements, briefings, outbox
from db import games, leagues, people
from db.database import Transaction
from db.games import Seat
from engine.text import listed


async def resign(host: Host, user_id: int, game_id: int, sure: bool) -> Notice:
    async with host.lock_table(game_id) as table:
        seat = rights.captain(table, user_id)
        if not sure:
            winner = side_and_player(table, table.others(seat)[0])
            question = f"Resign game #{game_id}? {winner} wins, and it cannot be undone."
            return Notice(question, (game_button(table.game, "Yes, Resign", "resign", 1, "danger"),))
        await _end(
            host, table, seat, "finished", table.others(seat)[0].side, f"{side_title(table, seat)} resigned."
        )
    return Notice(f"You have resigned game #{game_id}.")


async def draw(host: Host, user_id: int, game_id: int, accepting: bool) -> Notice:
    """Offer a draw, or accept the other side's offer."""
    async with host.lock_table(game_id) as table:
        seat, game = rights.captain(table, user_id), table.game
        if all(other.computer for other in table.others(seat)):
            raise Refused("The computer never agrees a draw. `/game resign` ends the game.")
        if game.draw_offer == seat.side:
            raise Refused("You have offered a draw. It is for the other side to accept.")
        if game.draw_offer:
            await _end(host, table, seat, "finished", None, "The players agreed it.")
            return Notice(f"Game #{game_id} is drawn by agreement.")
        if accepting:
            raise Refused("That offer has lapsed. You can make a new one with `/game draw`.")
        game.draw_offer, table.clock.draw_passed = seat.side, False
        others = listed([ping(other.id) for other in table.others(seat)])
        offer = Notice(
            f"🤝 {side_and_player(table, seat)} offers a draw. "
            f"{others}: the offer stands until your next orders have run.",
            (
                game_button(table.game, "Accept Draw", "draw", 1),
                game_button(table.game, "Play On", "no-draw"),
            ),
        )
        async with host.db.transaction() as tx:
            await save_table(tx, table)
            await outbox.to_thread(host, tx, table, offer)
    return Notice(f"You have offered a draw in game #{game_id}. Keep giving orders meanwhile.")


async def refuse_draw(host: Host, user_id: int, game_id: int) -> Notice:
    async with host.lock_table(game_id) as table:
        seat = rights.captain(table, user_id)
        if not table.game.draw_offer:
            raise Refused("No draw is on offer now.")
        verb = "withdraws" if table.game.draw_offer == seat.side else "declines"
        table.game.draw_offer = None
        async with host.db.transaction() as tx:
            await games.save_progress(tx, table.game)
            await outbox.to_thread(
                host, tx, table, Notice(f"{side_and_player(table, seat)} {verb} the draw. Play goes on.")
            )
    return Notice("The draw is off.")


async def cancel(host: Host, user_id: int, game_id: int, sure: bool) -> Notice:
    """Either player may call a game off with no result, until its first orders are unveiled."""
    async with host.lock_table(game_id) as table:
        seat = table.seat_of(user_id) if table.game.status == "lobby" else rights.player(table, user_id)
        if seat and seat != table.captain(seat):
            return await _step_out(host, table, seat)
        if seat is None:
            raise Refused(f"Only a player in game #{game_id} can cancel it.")
        async with host.db.transaction() as tx:
            if await leagues.is_fixture(tx, game_id):
                raise Refused(
                    "A league game can't be called off by its players. Use `/game resign`, or ask an umpire."
                )
        if table.open_step and table.step.cause != "start" and not table.private:
            raise Refused(f"Game #{game_id} is under way. Use `/game draw` or `/game resign` to end it.")
        if table.open_step and not sure:
            return Notice(
                f"Cancel game #{game_id}? Nobody wins.",
                (game_button(table.game, "Yes, Cancel", "cancel", 1, "danger"),),
            )
        await _end(host, table, seat, "cancelled", None, f"{side_title(table, seat)} called it off.")
    return Notice(f"Game #{game_id} is cancelled.")


async def _step_out(host: Host, table: Table, seat: Seat) -> Notice:
    """A teammate cannot call a game off, but can leave its lobby."""
    if table.open_step:
        rights.captain(table, seat.user_id or 0)
    async with host.db.transaction() as tx:
        await games.empty_seat(tx, seat.id)
        table.seats = await games.seats(tx, table.game.id)
        await outbox.update_card(host, tx, table)
    return Notice(f"You have left the lobby of game #{table.game.id}.")


async def decline(host: Host, user_id: int, game_id: int, block: bool) -> Notice:
    """Turn down a challenge, and perhaps all later ones from the same member."""
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        seat = table.seat_of(user_id)
        if table.game.status != "lobby" or not seat or seat.joined:
            raise Refused(f"You have no challenge to answer in game #{game_id}.")
        for challenger in table.others(seat) if block else ():
            await people.set_blocked(tx, user_id, challenger.user_id or 0, on=True)
        await end(host, tx, table, "cancelled", None, "The challenge was declined.", seat)
    text = f"You have declined game #{game_id}."
    if block:
        text += " They can't challenge you or join your games now, and I won't tell them. `/game unblock` undoes that."
    return Notice(text)


async def _end(host: Host, table: Table, by: Seat, status: str, winner: str | None, why: str) -> None:
    async with host.db.transaction() as tx:
        await end(host, tx, table, status, winner, why, by)


async def end(
    host: Host,
    tx: Transaction,
    table: Table,
    status: str,
    winner: str | None,
    why: str,
    by: Seat | None = None,
) -> None:
    """End a game, and tell its players. Whoever ended it knows, so their card is only brought up to date."""
    await close(tx, table, status, winner, why, host.now())
    await outbox.update_card(host, tx, table)
    if table.open_step:
        await outbox.to_thread(host, tx, table, announcements.ended(visible.game(table)))
        await outbox.post_whole_game_film(host, tx, table)
    for seat in table.seats:
        if seat.joined and not seat.computer and (table.open_step or seat != by):
            await send_last_card(host, tx, table, seat, in_place=seat == by)


async def send_last_card(host: Host, tx: Transaction, table: Table, seat: Seat, in_place: bool) -> None:
    """For a game that was not played out."""
    if table.game.status == "cancelled":
        notice = briefings.cancelled(visible.game(table))
    else:
        notice = briefings.game_over(visible.to_seat(table, seat), played_out=False)
    assert notice.card
    await outbox.to_seat(
        host, tx, seat, structs.replace(notice, card=structs.replace(notice.card, in_place=in_place))
    )


async def close(
    tx: Transaction, table: Table, status: str, winner: str | None, why: str, now: float = 0
) -> None:
    """Store how a game ended. Every ending passes through here."""
    game = table.game
    game.status, game.winner, game.ending = status, winner, why
    game.draw_offer, game.locked, game.halted = None, False, 0
    game.ended_at = game.ended_at or now  # a corrected result keeps its place in the ratings
    table.clock = Clock()
    await save_table(tx, table)
    await people.drop_erased_insiders(tx, game.id)
