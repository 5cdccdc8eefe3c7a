"""Servers' own maps."""

from db.database import Transaction

_ONE = "WHERE guild_id = ? AND kind = ? AND name = ?"


async def names(tx: Transaction, guild_id: int, kind: str) -> list[str]:
    return await tx.all(str, "SELECT name FROM maps WHERE guild_id = ? AND kind = ?", guild_id, kind)


async def get(tx: Transaction, guild_id: int, kind: str, name: str) -> str | None:
    return await tx.one(str, f"SELECT settings FROM maps {_ONE}", guild_id, kind, name)


async def save(tx: Transaction, guild_id: int, kind: str, name: str, settings: str) -> None:
    await tx.run("INSERT OR REPLACE INTO maps VALUES (?, ?, ?, ?)", guild_id, kind, name, settings)


async def remove(tx: Transaction, guild_id: int, kind: str, name: str) -> None:
    await tx.run(f"DELETE FROM maps {_ONE}", guild_id, kind, name)
