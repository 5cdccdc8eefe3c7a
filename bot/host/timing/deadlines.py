"""Acting on a game's clock when its time comes."""

from bot.host.core import rights, visible
from bot.host.core.alarms import next_alarm
from bot.host.core.clock import LATE, LOBBY_LIFE, MOST_MISSES, REMINDED, SILENCE, Alarm
from bot.host.core.host import Host
from bot.host.core.names import side_and_player, side_title
from bot.host.core.notices import Notice, Refused, game_button, lines, name_of, when
from bot.host.core.pace import span
from bot.host.core.storage import save_table
from bot.host.core.table import Table
from bot.host.messages import outbox, reminders
from bot.host.play import downtime, endings, faults, locking
from bot.host.timing import absences, pauses
from db import community, games, posts
from db.database import Transaction
from db.games import Seat
from engine.text import listed


async def games_owed(host: Host) -> list[int]:
    async with host.db.transaction() as tx:
        return await games.owed(tx)


async def games_overdue(host: Host) -> list[int]:
    async with host.db.transaction() as tx:
        return await games.overdue(tx, host.now())


async def players_concerned(host: Host, game_id: int) -> list[tuple[int, bool]]:
    """Those whose DMs must be read before a tick, and whether it would cost each a turn or the game."""
    async with host.lock_table(game_id) as table:
        alarm = None
        async with faults.halting(host, table, "keeping time for"):
            alarm = next_alarm(table)
    penalty = bool(alarm and alarm[0] <= host.now() and alarm[1] in ("miss", "forfeit", "abandon"))
    seats = table.seats if table.open_step else []
    return [
        (seat.user_id, penalty and not table.draft(seat).ready)
        for seat in seats
        if seat.user_id and not seat.computer
    ]


async def tick(host: Host, game_id: int) -> None:
    """Do whatever is due. Read the players' DMs first. Safe to call at any time, and more than once."""
    if not await downtime.accounted_for(host):
        return
    async with host.lock_table(game_id) as table, faults.halting(host, table, "keeping time for"):
        async with host.db.transaction(brief=True) as tx:
            await downtime.repay(host, tx, table)
            if not table.clock.since:  # stored before games had clocks
                table.clock.restart(table.terms.pace, host.now())
            await save_table(tx, table)
        while (alarm := next_alarm(table)) and alarm[0] <= host.now():
            if alarm[1] == "miss":
                await _miss(host, table)
            else:
                async with host.db.transaction() as tx:
                    await _ring(host, tx, table, alarm[1])
                    await save_table(tx, table)


async def _ring(host: Host, tx: Transaction, table: Table, alarm: Alarm) -> None:
    match alarm:
        case "expire":
            await endings.end(host, tx, table, "cancelled", None, f"Nobody joined in {span(LOBBY_LIFE)}.")
        case "abandon":
            why = "Nobody mended its fault." if table.game.halted else "It was abandoned."
            await endings.end(host, tx, table, "cancelled", None, why)
        case "resume":
            await pauses.resume(host, tx, table, "▶️ The pause is over.")
        case "carry out":
            table.clock.review_until = 0

        case "forfeit":
            empty = [seat for seat in table.seats if seat.id in table.clock.vacant]
            await absences.forfeit(host, tx, table, empty, "nobody took the seat")
        case _:
            await _chase(host, tx, table)


async def _chase(host: Host, tx: Transaction, table: Table) -> None:
    """Remind those who are nearly late, and warn those who are. Nobody who is ready hears of it."""
    clock, pace, now, late = table.clock, table.terms.pace, host.now(), []
    for seat in (seat for seat in table.awaited if not seat.computer):
        due = clock.due_from(seat.id)
        stage = LATE if now >= due else REMINDED if now >= pace.before(due, pace.grace) else 0
        if stage > clock.told.get(seat.id, 0):
            clock.told[seat.id] = stage
            await outbox.to_seat(host, tx, seat, reminders.reminder(visible.turn(table), seat))
            if stage == LATE:
                late.append(seat)
    if not late or (not clock.due and any(seat.computer for seat in table.seats)):
        return
    names = listed([side_and_player(table, seat) for seat in late])
    if clock.due:
        ends = when(clock.grace_ends(pace))
        notice = Notice(f"⏰ The deadline has passed, and I am still waiting for {names}. Grace ends {ends}.")
    else:
        notice = Notice(
            f"💤 No finished orders from {names}, and the time allowed has passed. The other side, "
            "once ready, may claim the win or go on waiting.",
            (game_button(table.game, "Claim the Win", "claim"),),
        )
        for seat in (seat for seat in table.seats if seat not in table.awaited):
            await outbox.to_seat(
                host, tx, seat, Notice(f"**Game #{table.game.id}** {notice.text}", notice.buttons)
            )
    await outbox.to_thread(host, tx, table, notice)


async def _miss(host: Host, table: Table) -> None:
    clock, late = table.clock, table.awaited
    async with host.db.transaction() as tx:
        waiting = [post for post in await posts.waiting(tx, table.game.id) if not post.set_aside]
        if any(post.failures and post.seat_id == seat.id for post in waiting for seat in late):
            clock.spare += table.terms.pace.grace  # Discord is failing, and they have not had their warning
            await save_table(tx, table)
            return
        silent = [seat for seat in late if seat.id not in clock.heard and not seat.computer]
        if gone := [seat for seat in silent if clock.misses.get(seat.id, 0) + 1 >= MOST_MISSES]:
            await _count_misses(tx, table, gone)
            await absences.missed_too_often(host, tx, table, gone)
            return
    clock.misses |= {seat.id: clock.misses.get(seat.id, 0) + 1 for seat in silent}
    notes = [
        f"⏰ {side_and_player(table, seat)} was not ready in time, so {reminders.what_runs(table.phase, 'their')}."
        + (f" That is miss {clock.misses.get(seat.id)} of {MOST_MISSES}." if seat in silent else "")
        for seat in late
    ]
    drafts = await locking.missed_orders(table)
    async with host.db.transaction() as tx:
        await _count_misses(tx, table, silent)
        await locking.force(host, tx, table, drafts, lines(*notes))


async def _count_misses(tx: Transaction, table: Table, seats: list[Seat]) -> None:
    for seat in seats:
        await community.add_miss(tx, seat.user_id or 0, table.game.id)


async def claim(host: Host, user_id: int, game_id: int) -> Notice:
    """With no pace, the side that is kept waiting may take the win."""
    async with host.lock_table(game_id) as table:
        seat, clock = rights.player(table, user_id), table.clock
        if table.terms.pace.seconds:
            raise Refused(f"Game #{game_id} has deadlines, so I deal with missed turns myself.")
        if clock.pause or clock.vacant or table.game.locked or table.game.halted or not table.awaited:
            raise Refused(f"Nobody is late in game #{game_id}: its clock is stopped.")
        if table.game.owed or not await downtime.accounted_for(host):
            raise Refused("I am still reading what was sent while I was offline. Try again in a minute.")
        if any(other.side == seat.side for other in table.awaited):
            raise Refused("You can claim only once your own orders are ready.")
        due = max(clock.due_from(other.id) for other in table.awaited)
        if host.now() < due or any(clock.told.get(other.id) != LATE for other in table.awaited):
            names = listed([name_of(other.id) for other in table.awaited])
            raise Refused(f"A claim needs {span(SILENCE)} of silence from {names}. That will be {when(due)}.")
        why = f"{side_title(table, table.awaited[0])} fell silent, and {side_title(table, seat)} claimed the win."
        async with host.db.transaction() as tx:
            await endings.end(host, tx, table, "finished", seat.side, why, by=seat)
    return Notice(f"You have won game #{game_id} by default.")
