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
    ended_at: float = 0


# An umpire's ruling, or else: no computer, no suggestions, no edit and no substitute.
_RATED = f"""coalesce((SELECT rated FROM ratings_rulings WHERE game_id = games.id), NOT (
    coalesce(json_extract(terms, '$.suggest'), 0)
    OR EXISTS (SELECT 1 FROM seats s JOIN holders h ON h.seat_id = s.id WHERE s.game_id = games.id AND h.user_id < 0)
    OR EXISTS (SELECT 1 FROM steps WHERE steps.game_id = games.id AND cause = 'edit')
    OR EXISTS (SELECT 1 FROM insiders i WHERE i.game_id = games.id AND role = '{REPLACED}')))"""


@dataclass
class RatingSheet:
    version: int
    ended_at: float  # of the last game that is counted
    game_id: int
    records: str | None


async def showings(
    tx: Transaction, guild_id: int, kind: str, after: tuple[float, int] = (-1, 0), most_games: int = -1
) -> list[Showing]:
    """In the order that the games ended. `after` is a game's end and its id."""
    finished = (
        "SELECT id FROM games INDEXED BY games_finished WHERE guild_id = ? AND kind = ? AND status = 'finished'"
        " AND (ended_at, id) > (?, ?) ORDER BY ended_at, id LIMIT ?"
    )
    return await tx.all(
        Showing,
        f"SELECT games.id, winner, side, user_id, name, {_RATED}, ended_at FROM games"
        " JOIN seats ON seats.game_id = games.id LEFT JOIN holders ON seat_id = seats.id"
        f" WHERE games.id IN ({finished}) ORDER BY ended_at, games.id, seats.id",
        *(guild_id, kind, *after, most_games),
    )


async def rating_sheet(tx: Transaction, guild_id: int, kind: str) -> RatingSheet:
    await tx.run("INSERT OR IGNORE INTO rating_sheets (guild_id, kind) VALUES (?, ?)", guild_id, kind)
    sql = "SELECT version, ended_at, game_id, records FROM rating_sheets WHERE guild_id = ? AND kind = ?"
    sheet = await tx.one(RatingSheet, sql, guild_id, kind)
    assert sheet
    return sheet if sheet.records else RatingSheet(sheet.version, -1, 0, None)


async def an_empty_sheet(tx: Transaction) -> tuple[int, str] | None:
    return await tx.one(
        lambda *row: row, "SELECT guild_id, kind FROM rating_sheets WHERE records IS NULL LIMIT 1"
    )


async def save_rating_sheet(tx: Transaction, guild_id: int, kind: str, sheet: RatingSheet) -> None:
    """Does nothing if a result has changed since the sheet was read."""
    await tx.run(
        "UPDATE rating_sheets SET ended_at = ?, game_id = ?, records = ?"
        " WHERE guild_id = ? AND kind = ? AND version = ?",
        *(sheet.ended_at, sheet.game_id, sheet.records, guild_id, kind, sheet.version),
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


async def misses_of(tx: Transaction, guild_id: int, kind: str, user_id: int) -> int:
    sql = "SELECT count(*) FROM misses CROSS JOIN games ON game_id = id WHERE user_id = ? AND guild_id = ? AND kind = ?"
    return await tx.one(int, sql, user_id, guild_id, kind) or 0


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
