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
