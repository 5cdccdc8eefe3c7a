"""Computer players giving their orders, and drafting them for people. They think while the game is unlocked."""

from bot.host import briefings, faults, orders
from bot.host.host import Host
from bot.host.keywords import Request
from bot.host.notices import Notice, Refused
from bot.host.table import Table
from db import games
from db.games import Seat
from engine.players import LEVELS, Level
from engine.selfplay import Blunder


async def _thought(host: Host, table: Table, seat: Seat, level: Level) -> Request:
    text = await host.thinkers.orders(table.hosted.players, level, table.view(seat.side), host.new_salt())
    text = "\n".join([text, *table.hosted.aids.lasting(table.lines(seat))])
    return Request((), (("replace", text), ("unready", "")))


async def play(host: Host, game_id: int) -> bool:
    """Give the orders of a computer player that is waited for. False if there was none."""
    async with host.db.transaction() as tx:
        if not any(seat.computer for seat in await games.seats(tx, game_id)):
            return False
    seen = await host.look_at(game_id)
    for seat in seen.thinking[:1]:
        try:
            thought: Request | Exception = await _thought(host, seen, seat, LEVELS[-1 - (seat.user_id or 0)])
        except Exception as error:
            thought = error
        async with (
            host.table(game_id) as table,
            faults.halting(host, table, "playing the computer's side in"),
        ):
            if table.game.step_id == seen.game.step_id and seat in table.thinking:
                if isinstance(thought, Exception):
                    raise thought
                await orders.save(host, table, seat, thought)
                await orders.save(host, table, seat, Request((), (("ready", ""),)))
                if not table.draft(seat).ready:
                    raise Blunder
        return True
    return False


async def suggest(host: Host, user_id: int, game_id: int, step_id: int = 0) -> Notice:
    """Replace a player's draft with the veteran's. It never makes them ready."""
    seen = await host.look_at(game_id)
    seat = seen.player(user_id)
    if not seen.terms.suggest:
        raise Refused(
            f"Game #{game_id} is played without suggestions. `/game new suggest:True` starts one with them."
        )
    if not seen.to_move(seat) or seen.game.locked or step_id not in (0, seen.step.id):
        return briefings.receipt(
            seen, seat, note="That turn is not open for your orders, so I have suggested nothing."
        )
    thought = await _thought(host, seen, seat, "veteran")
    async with host.table(game_id) as table:
        seat = table.player(user_id)
        if table.step.id != seen.step.id or table.game.locked or table.draft(seat) != seen.draft(seat):
            return briefings.receipt(
                table, seat, note="Things changed while I was thinking, so I have suggested nothing."
            )
        note = "💡 **The computer suggests these.** Change what you like." + (
            " `undo` brings back yours." if table.lines(seat) else ""
        )
        answer = await orders.save(host, table, seat, thought, note=note)
    return await answer()
