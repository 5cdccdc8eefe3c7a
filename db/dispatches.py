"""Messages between players and umpires, and players' private notes."""

from dataclasses import astuple, dataclass

from db.database import Transaction


@dataclass(frozen=True)
class Dispatch:
    id: int
    game_id: int
    author_id: int
    name: str
    from_side: str | None  # None for an umpire
    audience: str  # all, umpire, self, side:KEY, seat:ID, or former once that seat has changed hands
    text: str
    at: float
    sent_turn: int
    due_turn: int
    delivered: bool = False


async def add(tx: Transaction, dispatch: Dispatch) -> int:
    values = astuple(dispatch)[1:]
    return await tx.run(f"INSERT INTO dispatches VALUES (NULL{', ?' * len(values)})", *values)


async def get(tx: Transaction, dispatch_id: int) -> Dispatch | None:
    return await tx.one(Dispatch, "SELECT * FROM dispatches WHERE id = ?", dispatch_id)


async def of_game(tx: Transaction, game_id: int) -> list[Dispatch]:
    return await tx.all(Dispatch, "SELECT * FROM dispatches WHERE game_id = ? ORDER BY id", game_id)


async def due(tx: Transaction, game_id: int, turn: int) -> list[Dispatch]:
    sql = "SELECT * FROM dispatches WHERE game_id = ? AND NOT delivered AND due_turn <= ? ORDER BY id"
    return await tx.all(Dispatch, sql, game_id, turn)


async def set_delivered(tx: Transaction, dispatch_id: int) -> None:
    await tx.run("UPDATE dispatches SET delivered = 1 WHERE id = ?", dispatch_id)


async def clear_notes(tx: Transaction, game_id: int, author_id: int) -> None:
    await tx.run(
        "DELETE FROM dispatches WHERE game_id = ? AND author_id = ? AND audience = 'self'", game_id, author_id
    )


async def close_seat(tx: Transaction, game_id: int, seat_id: int) -> None:
    """What was written to one player is not for whoever takes their seat."""
    sql = "UPDATE dispatches SET audience = 'former' WHERE game_id = ? AND audience = ?"
    await tx.run(sql, game_id, f"seat:{seat_id}")
