"""The salts as a result used to print them. They are now among the parts of its proof."""

from bot.host.core.names import side_title
from bot.host.core.notices import lines
from bot.host.core.table import Table
from bot.host.play.receipts import originals
from db import receipts
from db.database import Transaction


async def unveiled(tx: Transaction, table: Table, step_id: int) -> str:
    locked = [each for each in await receipts.of_step(tx, step_id) if each.locked]
    salts = [
        f"{side_title(table, seat)} {' then '.join(own)}"
        for seat in table.seats
        if table.hosted.umpiring.open_book
        and (own := [each.salt for each in locked if each.seat_id == seat.id])
    ]
    return lines(await originals(tx, table, step_id), f"-# Salts: {' · '.join(salts)}" if salts else "")
