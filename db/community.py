"""Results for ratings, missed turns, followers and rematches."""

from dataclasses import dataclass

from db.database import Transaction
from db.people import REPLACED


@dataclass(frozen=True)
class Showing:
    """One player's part in one finished game."""

    game_id: int
    winner: str | None
    side: str
    user_id: int | None
    name: str | None
    rated: bool


# An umpire's ruling, or else: no computer, no suggestions, no edit and no substitute.
_RATED = f"""coalesce((SELECT rated FROM ratings_rulings WHERE game_id = games.id), NOT (
    coalesce(json_extract(terms, '$.suggest'), 0)
    OR EXISTS (SELECT 1 FROM seats s JOIN holders h ON h.seat_id = s.id WHERE s.game_id = games.id AND h.user_id < 0)
    OR EXISTS (SELECT 1 FROM steps WHERE steps.game_id = games.id AND cause = 'edit')
    OR EXISTS (SELECT 1 FROM insiders i WHERE i.game_id = games.id AND role = '{REPLACED}')))"""


async def showings(tx: Transaction, guild_id: int, kind: str) -> list[Showing]:
    """In the order that the games ended."""
    return await tx.all(
        Showing,
        f"SELECT games.id, winner, side, user_id, name, {_RATED} FROM games JOIN seats ON seats.game_id = games.id"
        " LEFT JOIN holders ON seat_id = seats.id WHERE guild_id = ? AND status = 'finished' AND kind = ?"
        " ORDER BY ended_at, games.id, seats.id",
        *(guild_id, kind),
    )


async def rated(tx: Transaction, game_id: int) -> bool:
    return bool(await tx.one(int, f"SELECT {_RATED} FROM games WHERE id = ?", game_id))


async def rule_rated(tx: Transaction, game_id: int, on: bool) -> None:
    await tx.run("INSERT OR REPLACE INTO ratings_rulings VALUES (?, ?)", game_id, on)


async def add_miss(tx: Transaction, user_id: int, game_id: int) -> None:
    await tx.run("INSERT INTO misses VALUES (?, ?)", user_id, game_id)


async def misses(tx: Transaction, guild_id: int, kind: str) -> dict[int, int]:
    sql = (
        "SELECT user_id, count(*) FROM games JOIN misses ON game_id = id"
        " WHERE guild_id = ? AND kind = ? GROUP BY user_id"
    )
    return dict(await tx.all(lambda *row: row, sql, guild_id, kind))


async def followers(tx: Transaction, game_id: int) -> list[int]:
    return await tx.all(int, "SELECT user_id FROM follows WHERE game_id = ?", game_id)


async def set_following(tx: Transaction, game_id: int, user_id: int, on: bool) -> None:
    await tx.run("DELETE FROM follows WHERE game_id = ? AND user_id = ?", game_id, user_id)
    if on:
        await tx.run("INSERT INTO follows VALUES (?, ?)", game_id, user_id)


async def rematch_of(tx: Transaction, game_id: int) -> int | None:
    sql = "SELECT id FROM rematches JOIN games ON id = next_id WHERE game_id = ? AND status != 'cancelled'"
    return await tx.one(int, sql, game_id)


async def set_rematch(tx: Transaction, game_id: int, next_id: int) -> None:
    await tx.run("INSERT OR REPLACE INTO rematches VALUES (?, ?)", game_id, next_id)
