"""Single values that the process remembers between runs."""

from db.database import Transaction


async def get(tx: Transaction, name: str) -> str | None:
    return await tx.one(str, "SELECT value FROM facts WHERE name = ?", name)


async def put(tx: Transaction, name: str, value: str) -> None:
    await tx.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)
