"""Noticing that the bot was away, and giving the time back."""

from bot.host import outbox
from bot.host.host import Host
from bot.host.notices import Notice, lines
from bot.host.table import Table
from bot.host.timing import wording
from bot.host.timing.pace import MINUTE, span
from db import facts, games
from db.database import Transaction

HEARTBEAT = "heartbeat"
_LONGEST_GAP = 30  # seconds between beats that still count as being here


async def beat(host: Host, returning: bool = False) -> None:
    """Call every few seconds while players can be heard. A gap is owed to every game."""
    async with host.db.transaction() as tx:
        now, last = host.now(), await facts.get(tx, HEARTBEAT)
        gap = now - float(last or now)
        if gap > (0 if returning else _LONGEST_GAP):
            await games.owe_all(tx, gap)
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
        clock.shift(lost)
        if lost >= MINUTE and not table.game.halted and (state := wording.waiting(table)):
            news = f"🔌 I was offline for {span(lost)}, so I have added that to the clock. DMs sent meanwhile count."
            await outbox.to_thread(host, tx, table, Notice(lines(news, state)))
    await table.save(tx)


async def delivered_late(host: Host, post: outbox.Post) -> None:
    """A player's time runs from when Discord let their briefing or their last warning through."""
    async with host.table(post.game_id) as table, host.db.transaction() as tx:
        clock, notice = table.clock, outbox.notice_of(post)
        running = table.game.status == "playing" and clock.due and not (clock.pause or table.game.locked)
        if not running or all(seat.id != post.seat_id for seat in table.awaited):
            return
        briefing = notice.board and notice.board.step == table.step.id
        fair = table.terms.pace.deadline(host.now()) if briefing else (host.now() if notice.urgent else 0)
        if (lost := fair - clock.due) >= MINUTE:
            clock.shift(lost)
            clock.told = {} if briefing else clock.told
            await table.save(tx)
            news = f"🔌 Discord held up one of my DMs, so I have added {span(lost)} to the clock."
            await outbox.to_thread(host, tx, table, Notice(lines(news, wording.waiting(table))))
