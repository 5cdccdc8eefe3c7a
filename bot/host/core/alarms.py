"""Setting a table's clock, and reading what it waits for next."""

from bot.host.core.clock import Alarm
from bot.host.core.table import Table
from db import games
from db.database import Transaction


def next_alarm(table: Table) -> tuple[float, Alarm] | None:
    people_awaited = []
    if table.game.status == "playing" and not table.game.halted:
        people_awaited = [seat.id for seat in table.awaited if not seat.computer]
    return table.clock.alarm(table.game, table.terms.pace, people_awaited)


async def restart_clock(tx: Transaction, table: Table, now: float) -> None:
    """Give the open step its full time, which leaves no downtime to make up."""
    if table.game.owed:
        if not table.clock.pause:
            table.clock.shift(table.game.owed)  # for an open seat, which keeps its own time
        await games.repay(tx, table.game)
    table.clock.restart(table.terms.pace, now)
