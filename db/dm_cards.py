"""Which messages in a player's DMs are full cards."""

from dataclasses import astuple, dataclass

from db.database import Transaction


@dataclass(frozen=True)
class DmCard:
    user_id: int
    game_id: int
    message_id: int
    channel_id: int
    marker: int
    remains: str


async def save(tx: Transaction, card: DmCard) -> None:
    await tx.run("INSERT OR REPLACE INTO dm_cards VALUES (?, ?, ?, ?, ?, ?)", *astuple(card))


async def of(tx: Transaction, user_id: int, game_id: int) -> list[DmCard]:
    """The oldest first."""
    sql = "SELECT * FROM dm_cards WHERE user_id = ? AND game_id = ? ORDER BY message_id"
    return await tx.all(DmCard, sql, user_id, game_id)


async def left_to_shrink(tx: Transaction) -> list[tuple[int, int]]:
    """Each user and game with more than one. It reads the whole table, so it is only for the start."""
    sql = "SELECT user_id, game_id FROM dm_cards GROUP BY user_id, game_id HAVING count(*) > 1"
    return await tx.all(lambda user_id, game_id: (user_id, game_id), sql)


async def remove(tx: Transaction, card: DmCard) -> None:
    sql = "DELETE FROM dm_cards WHERE user_id = ? AND game_id = ? AND message_id = ?"
    await tx.run(sql, card.user_id, card.game_id, card.message_id)
