"""Servers' own scenarios."""

from db.database import Transaction

_ONE = "WHERE guild_id = ? AND kind = ? AND name = ?"


async def summaries(tx: Transaction, guild_id: int, kind: str) -> dict[str, str]:
    """By name."""
    sql = "SELECT name, summary FROM scenarios WHERE guild_id = ? AND kind = ?"
    return dict(await tx.all(lambda *row: row, sql, guild_id, kind))


async def file(tx: Transaction, guild_id: int, kind: str, name: str) -> str | None:
    return await tx.one(str, f"SELECT file FROM scenarios {_ONE}", guild_id, kind, name)


async def save(tx: Transaction, guild_id: int, kind: str, name: str, summary: str, text: str) -> None:
    await tx.run(
        "INSERT OR REPLACE INTO scenarios VALUES (?, ?, ?, ?, ?)", guild_id, kind, name, summary, text
    )


async def remove(tx: Transaction, guild_id: int, kind: str, name: str) -> None:
    await tx.run(f"DELETE FROM scenarios {_ONE}", guild_id, kind, name)
