"""Computer players giving their orders, and drafting them for people. They think while the game is unlocked."""

from bot.host.core import rights, visible
from bot.host.core.host import Host
from bot.host.core.keywords import Request
from bot.host.core.notices import Notice, Refused
from bot.host.core.table import Table
from bot.host.core.views import SeatView
from bot.host.core.workers import on_behalf_of
from bot.host.play import faults, replies
from bot.host.play.submit import Submission, Submitted, submit
from db import games
from db.database import StorageFault
from db.games import Seat
from engine.dice import KeyedDice
from engine.players import LEVELS, Level
from engine.selfplay import Blunder


async def _orders(host: Host, view: SeatView, level: Level) -> str:
    """Only the side's view and dice of its own reach the player."""
    dice = KeyedDice(host.new_salt())
    text = await host.workers.run(view.hosted.players.orders, level, view.position, dice)
    return "\n".join([text, *view.hosted.aids.lasting(view.orders)])


async def _redraft(host: Host, seen: Table, seat: Seat, level: Level, then: str) -> Submitted:
    text = await _orders(host, visible.to_seat(seen, seat), level)
    request = Request((), (("replace", text), (then, "")))
    submission = Submission(
        seen.game.id, seat.user_id or 0, request, seen.step.id, draft=seen.draft(seat), seat_id=seat.id
    )
    return await submit(host, submission)


async def play(host: Host, game_id: int) -> bool:
    """Give the orders of a computer player that is waited for. False if there was none."""
    async with host.db.snapshot() as tx:
        if not any(seat.computer for seat in await games.seats(tx, game_id)):
            return False
    seen = await host.read_table(game_id)
    if not seen.computers_to_move:
        return False
    seat = seen.computers_to_move[0]
    try:
        with on_behalf_of(seen.people):
            result = await _redraft(host, seen, seat, LEVELS[-1 - (seat.user_id or 0)], then="ready")
        if result.status == "saved" and not result.view.is_ready:
            raise Blunder
    except StorageFault:
        raise
    except Exception as error:
        async with host.lock_table(game_id) as table:
            if table.game.step_id == seen.game.step_id and seat in table.computers_to_move:
                await faults.halt(host, game_id, "playing the computer's side in", error)
    return True


async def suggest(host: Host, user_id: int, game_id: int, step_id: int = 0) -> Notice:
    return await replies.to_submission(host, *await suggested(host, user_id, game_id, step_id))


async def suggested(host: Host, user_id: int, game_id: int, step_id: int = 0) -> tuple[Submitted, str]:
    """Replace a player's draft with the veteran's, and say how that went. It never makes them ready."""
    seen = await host.read_table(game_id)
    seat = rights.player(seen, user_id)
    if not seen.terms.suggest:
        raise Refused(
            f"Game #{game_id} is played without suggestions. `/game new suggest:True` starts one with them."
        )
    if not seen.to_move(seat) or seen.game.locked or step_id not in (0, seen.step.id):
        result = Submitted("stale", visible.to_seat(seen, seat))
        note = "That turn is not open for your orders, so I have suggested nothing."
    elif (result := await _redraft(host, seen, seat, "veteran", then="unready")).status != "saved":
        note = "Things changed while I was thinking, so I have suggested nothing."
    else:
        note = "💡 **The computer suggests these.** Change what you like."
        if seen.lines(seat):
            note += " `undo` brings back yours."
    return result, note
