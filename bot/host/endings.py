"""Ending a game without playing it out: resigning, agreeing a draw, cancelling."""

from bot.host import announcements, briefings, outbox
from bot.host.host import Host
from bot.host.notices import Notice, Refused, ping
from bot.host.table import Table
from db import games
from db.games import Seat
from engine.text import listed


async def resign(host: Host, user_id: int, game_id: int, sure: bool) -> Notice:
    async with host.table(game_id) as table:
        seat = table.player(user_id)
        if not sure:
            question = (
                f"Resign game #{game_id}? {table.who(table.others(seat)[0])} wins, and it cannot be undone."
            )
            return Notice(question, (table.button("Yes, Resign", "resign", 1, "danger"),))
        name = table.rules.about.side(seat.side).name
        await _end(host, table, seat, "finished", table.others(seat)[0].side, f"{name} resigned.")
    return Notice(f"You have resigned game #{game_id}.")


async def draw(host: Host, user_id: int, game_id: int, accepting: bool) -> Notice:
    """Offer a draw, or accept the other side's offer."""
    async with host.table(game_id) as table:
        seat, game = table.player(user_id), table.game
        if game.draw_offer == seat.side:
            raise Refused("You have offered a draw. It is for the other side to accept.")
        if game.draw_offer:
            await _end(host, table, seat, "finished", None, "The players agreed it.")
            return Notice(f"Game #{game_id} is drawn by agreement.")
        if accepting:
            raise Refused("That offer has lapsed. You can make a new one with `/game draw`.")
        game.draw_offer = seat.side
        others = listed([ping(other.id) for other in table.others(seat)])
        offer = Notice(
            f"🤝 {table.who(seat)} offers a draw. {others}: the offer stands until these orders are resolved.",
            (table.button("Accept Draw", "draw", 1), table.button("Play On", "no-draw")),
        )
        async with host.db.transaction() as tx:
            await games.save_progress(tx, game)
            await outbox.to_thread(host, tx, table, offer)
    return Notice(f"You have offered a draw in game #{game_id}. Keep giving orders meanwhile.")


async def refuse_draw(host: Host, user_id: int, game_id: int) -> Notice:
    async with host.table(game_id) as table:
        seat = table.player(user_id)
        if not table.game.draw_offer:
            raise Refused("No draw is on offer now.")
        verb = "withdraws" if table.game.draw_offer == seat.side else "declines"
        table.game.draw_offer = None
        async with host.db.transaction() as tx:
            await games.save_progress(tx, table.game)
            await outbox.to_thread(
                host, tx, table, Notice(f"{table.who(seat)} {verb} the draw. Play goes on.")
            )
    return Notice("The draw is off.")


async def cancel(host: Host, user_id: int, game_id: int, sure: bool) -> Notice:
    """Either player may call a game off with no result, until its first orders are unveiled."""
    async with host.table(game_id) as table:
        seat = table.seat_of(user_id) if table.game.status == "lobby" else table.player(user_id)
        if seat is None:
            raise Refused(f"Only a player in game #{game_id} can cancel it.")
        if table.open_step and table.step.number > 0:
            raise Refused(f"Game #{game_id} is under way. Use `/game draw` or `/game resign` to end it.")
        if table.open_step and not sure:
            return Notice(
                f"Cancel game #{game_id}? Nobody wins.", (table.button("Yes, Cancel", "cancel", 1, "danger"),)
            )
        await _end(
            host, table, seat, "cancelled", None, f"{table.rules.about.side(seat.side).name} called it off."
        )
    return Notice(f"Game #{game_id} is cancelled.")


async def _end(host: Host, table: Table, by: Seat, status: str, winner: str | None, why: str) -> None:
    game = table.game
    game.status, game.winner, game.ending, game.draw_offer, game.locked = status, winner, why, None, False
    async with host.db.transaction() as tx:
        await games.save_progress(tx, game)
        await outbox.update_card(host, tx, table)
        if table.open_step:
            await outbox.to_thread(host, tx, table, announcements.ended(table))
        for seat in table.seats:
            if seat.joined and seat.id != by.id:
                await outbox.to_seat(host, tx, seat, briefings.game_over(table, seat, played_out=False))
