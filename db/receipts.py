"""Salted hashes of orders."""

from dataclasses import astuple, dataclass

from db.database import Transaction


@dataclass(frozen=True)
class Receipt:
    step_id: int
    seat_id: int
    kind: str
    lines: str
    salt: str
    hash: str
    locked: bool = False


_RECEIPTS = "SELECT step_id, seat_id, kind, lines, salt, hash, locked FROM receipts"


async def add(tx: Transaction, receipt: Receipt) -> None:
    await tx.run("INSERT INTO receipts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", *astuple(receipt))


async def lock(tx: Transaction, receipt: Receipt) -> None:
    await tx.run(
        "UPDATE receipts SET locked = 1 WHERE step_id = ? AND hash = ?", receipt.step_id, receipt.hash
    )


async def of_step(tx: Transaction, step_id: int) -> list[Receipt]:
    return await tx.all(Receipt, f"{_RECEIPTS} WHERE step_id = ? ORDER BY id", step_id)


async def locked_in_game(tx: Transaction, game_id: int) -> list[Receipt]:
    steps = "SELECT id FROM steps WHERE game_id = ?"
    return await tx.all(Receipt, f"{_RECEIPTS} WHERE locked AND step_id IN ({steps}) ORDER BY id", game_id)
