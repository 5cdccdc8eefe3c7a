"""Salted hashes that pin a seat's orders without showing them."""

import hashlib
from collections.abc import Sequence

import msgspec

from bot.host.core import teams
from bot.host.core.host import Host
from bot.host.core.names import side_title
from bot.host.core.notices import lines
from bot.host.core.table import Table, to_json
from db import receipts
from db.database import Transaction
from db.games import Seat
from db.receipts import Receipt
from engine.protocol import Draft
from engine.text import quoted

_SALT_BYTES = 16


def digest(salt: str, game_id: int, step: str, seat_id: int, orders: Sequence[str]) -> str:
    text = "\n".join([salt, f"game {game_id} step {step} seat {seat_id}", *orders])
    return hashlib.sha256(text.encode()).hexdigest()


def orders_in(receipt: Receipt) -> Draft:
    return msgspec.json.decode(receipt.lines, type=Draft)


async def issue(
    host: Host, tx: Transaction, table: Table, seat: Seat, kind: str, locked: bool = False
) -> Receipt:
    """The receipt for a seat's orders as they stand. The same orders keep the same receipt.

    A captain's covers the whole side, and a commander's only their own parts.
    """
    step, orders = table.step, table.for_this_step(seat.side, table.lines(seat))
    if seat != table.captain(seat):
        aids = table.hosted.aids
        parts = teams.commands(table, seat, aids.parts(table.view(seat.side)))
        orders = tuple(line for line in orders if aids.part_of(line) in parts)
    own = [each for each in await receipts.of_step(tx, step.id) if each.seat_id == seat.id]
    if own and (own[-1].kind, orders_in(own[-1])) == (kind, orders):
        if locked:
            await receipts.lock(tx, own[-1])
        return own[-1]
    salt = host.new_salt()[:_SALT_BYTES].hex()
    hashed = digest(salt, table.game.id, step.name, seat.id, orders)
    receipt = Receipt(step.id, seat.id, kind, to_json(orders), salt, hashed, locked)
    await receipts.add(tx, receipt)
    return receipt


async def latest(tx: Transaction, table: Table, seat: Seat) -> Receipt | None:
    return next(
        (each for each in reversed(await receipts.of_step(tx, table.step.id)) if each.seat_id == seat.id),
        None,
    )


async def originals(tx: Transaction, table: Table, step_id: int) -> str:
    """The orders that an umpire rewrote at a step that has been played, where orders are public."""
    if not table.open_book:
        return ""
    locked = [each for each in await receipts.of_step(tx, step_id) if each.locked]
    told = []
    for seat in table.seats:
        if len(own := [each for each in locked if each.seat_id == seat.id]) > 1:
            told.append(
                f"⚖️ Before the umpire's rewrite, {side_title(table, seat)} had: {shown(orders_in(own[0]))}"
            )
    return lines(*told)


def shown(orders: Draft) -> str:
    return " ".join(quoted(line, 200) for line in orders) or "no orders"
