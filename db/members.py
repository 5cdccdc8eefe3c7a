"""What people are called in each server now."""

from db.database import Transaction


async def meet(tx: Transaction, guild_id: int, user_id: int, name: str) -> None:
    """Someone who is known already keeps their name, since `name` may be an old one."""
    if guild_id and user_id > 0:
        await tx.run(
            "INSERT OR IGNORE INTO members VALUES (?1, ?2, ?3, lower(?3), NULL)", guild_id, user_id, name
        )


async def is_outdated(tx: Transaction, guild_id: int, user_id: int, name: str, handle: str) -> bool:
    sql = "SELECT 1 FROM members WHERE guild_id = ? AND user_id = ? AND (name, handle) IS NOT (?, ?)"
    return bool(await tx.one(int, sql, guild_id, user_id, name, handle))


async def rename(tx: Transaction, guild_id: int, user_id: int, name: str, folded: str, handle: str) -> None:
    sql = "UPDATE members SET name = ?, folded = ?, handle = ? WHERE guild_id = ? AND user_id = ?"
    await tx.run(sql, name, folded, handle, guild_id, user_id)


async def shown_name(tx: Transaction, guild_id: int, user_id: int) -> str | None:
    return await tx.one(
        str, "SELECT name FROM shown_names WHERE guild_id = ? AND user_id = ?", guild_id, user_id
    )
