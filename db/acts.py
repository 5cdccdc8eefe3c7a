"""What umpires have done."""

from dataclasses import astuple, dataclass, fields

from db.database import Transaction


@dataclass(frozen=True)
class Act:
    id: int
    guild_id: int
    game_id: int | None
    step_id: int | None
    at: float
    kind: str
    told: str
    secret: str
    user_id: int | None
    name: str | None
    reason: str | None
    subject_id: int | None
    subject_name: str | None


_ACTS = f"SELECT {', '.join(column.name for column in fields(Act))} FROM acts"


async def add(tx: Transaction, act: Act) -> int:
    """The act's own id is ignored."""
    values = astuple(act)[1:]
    return await tx.run(f"INSERT INTO acts VALUES (NULL{', ?' * len(values)})", *values)


async def get(tx: Transaction, act_id: int) -> Act | None:
    return await tx.one(Act, f"{_ACTS} WHERE id = ?", act_id)


async def latest(tx: Transaction, guild_id: int, game_id: int | None, limit: int = -1) -> list[Act]:
    """A game's acts, or with None those on the whole server. Newest first."""
    return await tx.all(
        Act, f"{_ACTS} WHERE guild_id = ? AND game_id IS ? ORDER BY id DESC LIMIT ?", guild_id, game_id, limit
    )


async def hold(tx: Transaction, user_id: int, now: float, act: str) -> int:
    """Keep an act until its umpire confirms it."""
    return await tx.run("INSERT OR REPLACE INTO pending_acts VALUES (NULL, ?, ?, ?)", user_id, now, act)


async def take_held(tx: Transaction, held_id: int, user_id: int, since: float) -> str | None:
    act = await tx.one(
        str, "SELECT act FROM pending_acts WHERE id = ? AND user_id = ? AND at >= ?", held_id, user_id, since
    )
    await tx.run("DELETE FROM pending_acts WHERE id = ? AND user_id = ?", held_id, user_id)
    return act
