"""Links to the board in the browser."""

from dataclasses import astuple, dataclass

from db.database import Transaction


@dataclass(frozen=True)
class Link:
    hash: str
    game_id: int
    user_id: int
    seat_id: int | None  # None is a spectator's
    expires_at: float


async def add(tx: Transaction, link: Link, most_each: int) -> None:
    """The user's oldest links to the game make room for it."""
    theirs = "SELECT hash FROM links WHERE user_id = ? AND game_id = ? ORDER BY expires_at DESC"
    oldest = f"DELETE FROM links WHERE hash IN ({theirs} LIMIT -1 OFFSET ?)"
    await tx.run(oldest, link.user_id, link.game_id, most_each - 1)
    await tx.run("INSERT INTO links VALUES (?, ?, ?, ?, ?)", *astuple(link))


async def get(tx: Transaction, hashed: str, now: float) -> Link | None:
    return await tx.one(Link, "SELECT * FROM links WHERE hash = ? AND expires_at > ?", hashed, now)


async def forget_expired(tx: Transaction, now: float) -> None:
    await tx.run("DELETE FROM links WHERE expires_at <= ?", now)


async def revoke(tx: Transaction, seat_id: int, except_for: int | None = None) -> None:
    await tx.run("DELETE FROM links WHERE seat_id = ? AND user_id IS NOT ?", seat_id, except_for)
