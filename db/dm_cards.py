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


async def remove(tx: Transaction, card: DmCard) -> None:
    sql = "DELETE FROM dm_cards WHERE user_id = ? AND game_id = ? AND message_id = ?"
    await tx.run(sql, card.user_id, card.game_id, card.message_id)
