"""Each server's settings, and the purge of one that has removed the bot."""

from dataclasses import astuple, dataclass

from db.database import Transaction


@dataclass
class Server:
    guild_id: int
    umpire_role: int | None = None
    creator_role: int | None = None
    channel_id: int | None = None
    contact_id: int | None = None
    terms: str = "{}"
    removed_at: float | None = None


_GAMES = "SELECT id FROM games WHERE guild_id = ?1"
_STEPS = f"SELECT id FROM steps WHERE game_id IN ({_GAMES})"
_PURGE = (
    "UPDATE games SET step_id = NULL WHERE guild_id = ?1",
    *(
        f"DELETE FROM {table} WHERE step_id IN ({_STEPS})"
        for table in ("drafts", "receipts", "inbox", "order_log")
    ),
    f"DELETE FROM holders WHERE seat_id IN (SELECT id FROM seats WHERE game_id IN ({_GAMES}))",
    *(
        f"DELETE FROM {table} WHERE game_id IN ({_GAMES})"
        for table in ("inbox", "posts", "dm_cards", "dispatches", "insiders", "steps", "seats")
    ),
    *(
        f"DELETE FROM {table} WHERE game_id IN ({_GAMES})"
        for table in ("ratings_rulings", "misses", "follows", "rematches", "fixtures", "links")
    ),
    "DELETE FROM entrants WHERE league_id IN (SELECT id FROM leagues WHERE guild_id = ?1)",
    *(
        f"DELETE FROM {table} WHERE guild_id = ?1"
        for table in (
            "acts",
            "bars",
            "maps",
            "scenarios",
            "leagues",
            "rating_sheets",
            "members",
            "games",
            "servers",
        )
    ),
)


async def get(tx: Transaction, guild_id: int) -> Server:
    return await tx.one(Server, "SELECT * FROM servers WHERE guild_id = ?", guild_id) or Server(guild_id)


async def save(tx: Transaction, server: Server) -> None:
    await tx.run("INSERT OR REPLACE INTO servers VALUES (?, ?, ?, ?, ?, ?, ?)", *astuple(server))


async def every(tx: Transaction) -> list[Server]:
    return await tx.all(Server, "SELECT * FROM servers")


async def removed_before(tx: Transaction, moment: float) -> list[int]:
    return await tx.all(int, "SELECT guild_id FROM servers WHERE removed_at <= ?", moment)


async def purge(tx: Transaction, guild_id: int) -> list[int]:
    """Delete all that is kept for a server, and give the ids of its games."""
    games = await tx.all(int, _GAMES, guild_id)
    for statement in _PURGE:
        await tx.run(statement, guild_id)
    return games
