"""Noticing that the bot was away, and giving the time back."""

from collections.abc import Collection

from bot.host.core import visible
from bot.host.core.host import Host
from bot.host.core.notices import Notice, lines
from bot.host.core.pace import MINUTE, span
from bot.host.core.storage import save_table
from bot.host.core.table import Table
from bot.host.messages import clock_wording, outbox
from bot.host.messages.delivery import Delivery, notice_of
from db import facts, games, posts
from db.database import Transaction

HEARTBEAT = "heartbeat"
_LONGEST_GAP = 30  # seconds between beats that still count as being here


async def beat(host: Host, returning: bool = False, servers_down: Collection[int] = ()) -> None:
    """Call every few seconds while players can be heard. A longer gap is added to every game's clock."""
    async with host.db.transaction() as tx:
        now, last = host.now(), await facts.get(tx, HEARTBEAT)
        gap = now - float(last or now)
        if gap > (0 if returning else _LONGEST_GAP):
            await games.owe_all(tx, gap)
        else:
            for guild_id in servers_down:
                await games.owe_in_guild(tx, guild_id, max(0, gap))
        await facts.put(tx, HEARTBEAT, repr(now))


async def accounted_for(host: Host) -> bool:
    """False while there is a gap that no beat has measured yet."""
    last = await host.recall(HEARTBEAT)
    return last is None or host.now() - float(last) <= _LONGEST_GAP


async def repay(host: Host, tx: Transaction, table: Table) -> None:
    lost, clock = table.game.owed, table.clock
    if not lost:
        return
    await games.repay(tx, table.game)
    if not clock.pause:  # resuming gives back all the time since the pause began
        clock.shift(lost, table.terms.pace)
        if lost >= MINUTE and not table.game.halted and (state := clock_wording.waiting(visible.game(table))):
            news = f"🔌 I was offline for {span(lost)}, so I have added that to the clock. DMs sent meanwhile count."
            await outbox.to_thread(host, tx, table, Notice(lines(news, state)))
    await save_table(tx, table)


async def delivered_late(host: Host, sent: Delivery) -> None:
    """A player's time runs from when Discord let their briefing or their last warning through."""
    async with host.lock_table(sent.post.game_id) as table, host.db.transaction() as tx:
        clock, notice = table.clock, sent.notice
        running = table.game.status == "playing" and clock.due and not (clock.pause or table.game.locked)
        if not running or all(seat.id != sent.post.seat_id for seat in table.awaited):
            return
        held_up = [
            notice_of(post)
            for post in await posts.waiting(tx, table.game.id)
            if post.seat_id == sent.post.seat_id
        ]
        briefing = any(each.board and each.board.step == table.step.id for each in (notice, *held_up))
        if not (briefing or notice.urgent):
            return
        fair = table.terms.pace.deadline(host.now()) if briefing else host.now()
        if (lost := fair - clock.due) >= MINUTE:
            clock.shift(lost, table.terms.pace)
            clock.told = {} if briefing else clock.told
            await save_table(tx, table)
            news = f"🔌 Discord held up one of my DMs, so I have added {span(lost)} to the clock."
            await outbox.to_thread(
                host, tx, table, Notice(lines(news, clock_wording.waiting(visible.game(table))))
            )
