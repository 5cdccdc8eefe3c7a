"""Stopping a game's clock, and starting it again."""

from typing import Literal

from bot.host.core import rights, visible
from bot.host.core.clock import Pause
from bot.host.core.host import Host
from bot.host.core.names import side_and_player
from bot.host.core.notices import Notice, Refused, game_button, lines, ping, when
from bot.host.core.pace import DAY, MINUTE, span
from bot.host.core.storage import save_table
from bot.host.core.table import Table
from bot.host.core.time_words import is_a_date, read_span
from bot.host.messages import clock_wording, outbox
from bot.host.play import downtime, locking
from bot.host.timing import allowances
from db.database import Transaction
from engine.text import listed

LONGEST_AGREED = 14 * DAY


def usual_length(table: Table) -> int:
    return 30 * MINUTE if table.terms.pace.live else 7 * DAY


def length_of(host: Host, table: Table, typed: str, most: int, start: float = 0) -> int:
    """A length of time, or a date in the game's own time zone."""
    return read_span(typed, most, start or host.now(), table.terms.pace.own_zone)


async def pause(
    host: Host,
    tx: Transaction,
    table: Table,
    by: Literal["players", "umpire", "removal"],
    seconds: float,
    asked_by: int = 0,
) -> None:
    await downtime.repay(host, tx, table)
    clock = table.clock
    await allowances.charge_pause(tx, table, host.now())  # if an umpire takes over the players' pause
    clock.pause = Pause(by, clock.pause.since if clock.pause else host.now(), host.now() + seconds, asked_by)
    await allowances.charge_pause(tx, table, clock.pause.until)
    clock.pause_offer, clock.pause_offer_ends = None, 0
    await save_table(tx, table)


async def resume(host: Host, tx: Transaction, table: Table, news: str = "") -> None:
    """Everyone gets back the time that they had, and at least a grace period."""
    clock, pace, now = table.clock, table.terms.pace, host.now()
    assert clock.pause
    await downtime.repay(host, tx, table)
    await allowances.charge_pause(tx, table, now)
    clock.shift(now - clock.pause.since, pace)
    clock.pause = None
    if clock.due:
        soonest = pace.after(now, pace.grace)
        if clock.due < soonest:
            clock.due, clock.spare = pace.fixed_hour_from(soonest) if pace.zone else soonest, 0
        clock.told = {}
    await save_table(tx, table)
    calls = listed([ping(seat.id) for seat in table.awaited])
    text = news
    if calls:
        text = lines(news, f"{calls}: it is your move.", clock_wording.waiting(visible.game(table)))
    if text:
        await outbox.to_thread(host, tx, table, Notice(text))
    await locking.lock_if_ready(host, tx, table)


async def ask(host: Host, user_id: int, game_id: int, length: str | None = None, agreed: int = 0) -> Notice:
    """Ask for a pause, or agree to the other side's. A button gives the seconds that it `agreed` to."""
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        seat, clock = rights.captain(table, user_id), table.clock
        if clock.pause:
            raise Refused(f"Game #{game_id} is paused already. {clock_wording.waiting(visible.game(table))}")
        wanted = agreed or (length_of(host, table, length, LONGEST_AGREED) if length else 0)
        side, seconds = clock.pause_offer or (None, 0)
        same_date = abs(host.now() + wanted - clock.pause_offer_ends) < MINUTE
        if all(other.computer for other in table.others(seat)):  # it always agrees
            side, seconds = table.others(seat)[0].side, wanted or usual_length(table)
        if side and side != seat.side and (wanted in (0, seconds) or same_date):
            asker = next(each for each in table.captains if each.side == side)
            left = clock.pause_offer_ends - host.now() if clock.pause_offer_ends else seconds
            await pause(host, tx, table, "players", max(MINUTE, left), 0 if asker.computer else asker.id)
            text = lines(
                "The players have agreed a pause. Either may end it.",
                clock_wording.waiting(visible.game(table)),
            )
            await outbox.to_thread(
                host, tx, table, Notice(text, (game_button(table.game, "Resume", "resume"),))
            )
            return Notice(f"Game #{game_id} is paused. `/game resume` ends the pause.")
        if side == seat.side and wanted in (0, seconds):
            raise Refused("You have asked for a pause. It is for the other side to agree.")
        if agreed:
            raise Refused("That request has lapsed. You can make a new one with `/game pause`.")
        seconds = await allowances.pause_within(tx, table, seat, wanted, usual_length(table), host.now())
        clock.pause_offer = (seat.side, seconds)
        clock.pause_offer_ends = host.now() + seconds if length and is_a_date(length) else 0
        how_long = (
            f"until {when(clock.pause_offer_ends)}" if clock.pause_offer_ends else f"of {span(seconds)}"
        )
        await save_table(tx, table)
        others = listed([ping(other.id) for other in table.others(seat)])
        request = Notice(
            f"⏸️ {side_and_player(table, seat)} asks for a pause {how_long}. "
            f"{others}: play goes on unless you agree.",
            (
                game_button(table.game, "Agree to Pause", "pause", seconds),
                game_button(table.game, "Play On", "no-pause"),
            ),
        )
        await outbox.to_thread(host, tx, table, request)
    return Notice(f"You have asked to pause game #{game_id}. Play goes on until the other side agrees.")


async def refuse(host: Host, user_id: int, game_id: int) -> Notice:
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        seat = rights.player(table, user_id)
        if not table.clock.pause_offer:
            raise Refused("Nobody is asking for a pause now.")
        table.clock.pause_offer = None
        await save_table(tx, table)
        await outbox.to_thread(
            host, tx, table, Notice(f"{side_and_player(table, seat)} wants no pause. Play goes on.")
        )
    return Notice("There will be no pause.")


async def end_agreed(host: Host, user_id: int, game_id: int) -> Notice:
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        seat, paused = rights.player(table, user_id), table.clock.pause
        if not paused:
            raise Refused(f"Game #{game_id} is not paused.")
        if paused.by != "players":
            raise Refused(
                f"Players can end only a pause that they agreed. {clock_wording.waiting(visible.game(table))}"
            )
        await resume(host, tx, table, f"▶️ {side_and_player(table, seat)} has ended the pause.")
    return Notice(f"Game #{game_id} is running again.")
