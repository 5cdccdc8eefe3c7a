"""Who changed each draft, when and how."""

from dataclasses import astuple, dataclass

from db.database import Transaction


@dataclass(frozen=True)
class Entry:
    step_id: int
    seat_id: int
    user_id: int | None
    name: str | None
    at: float
    how: str
    letter_id: int | None
    added: str  # lines, as are the next two
    removed: str
    refusals: str | None
    ready: bool | None  # if it changed


_ENTRIES = (
    "SELECT order_log.step_id, seat_id, order_log.user_id, coalesce(shown.name, order_log.name), at, how,"
    " letter_id, added, removed, refusals, ready FROM steps CROSS JOIN games ON games.id = steps.game_id"
    " CROSS JOIN order_log ON order_log.step_id = steps.id"
    " LEFT JOIN shown_names shown ON shown.guild_id = games.guild_id AND shown.user_id = order_log.user_id"
)


async def add(tx: Transaction, entry: Entry) -> None:
    await tx.run(f"INSERT INTO order_log VALUES (NULL{', ?' * len(astuple(entry))})", *astuple(entry))


async def of_step(tx: Transaction, step_id: int) -> list[Entry]:
    return await tx.all(Entry, f"{_ENTRIES} WHERE steps.id = ? ORDER BY order_log.id", step_id)


async def of_game(tx: Transaction, game_id: int) -> list[Entry]:
    return await tx.all(Entry, f"{_ENTRIES} WHERE steps.game_id = ? ORDER BY order_log.id", game_id)


async def stored_at(tx: Transaction, message_id: int) -> float:
    """When a typed message's orders were saved, or 0 if it had none."""
    sql = (
        "SELECT coalesce(max(at), 0) FROM inbox CROSS JOIN order_log"
        " ON order_log.step_id = inbox.step_id AND letter_id = inbox.id WHERE message_id = ?"
    )
    return await tx.one(float, sql, message_id) or 0
