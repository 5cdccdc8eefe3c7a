"""Posts that are stored with the change they announce, and sent afterwards."""

from dataclasses import astuple, dataclass, fields, replace

from db.database import Transaction

# Left to itself, SQLite would go through every post that a game has ever had.
_WAITING = "posts INDEXED BY posts_waiting WHERE NOT done"


@dataclass
class Post:
    id: int
    game_id: int
    audience: str
    seat_id: int | None
    body: str
    pages_sent: int
    tried_at: float | None
    failures: int
    due_at: float
    done: bool
    address: int | None = None
    message_id: int | None = None
    set_aside: bool = False


_COLUMNS = ", ".join(column.name for column in fields(Post))


async def add(
    tx: Transaction,
    game_id: int,
    audience: str,
    seat_id: int | None,
    body: str,
    now: float,
    address: int | None = None,
) -> None:
    await tx.run(
        "INSERT INTO posts (game_id, audience, seat_id, body, due_at, address) VALUES (?, ?, ?, ?, ?, ?)",
        *(game_id, audience, seat_id, body, now, address),
    )


async def waiting(tx: Transaction, game_id: int) -> list[Post]:
    return await tx.all(Post, f"SELECT {_COLUMNS} FROM {_WAITING} AND game_id = ? ORDER BY id", game_id)


async def games_waiting(tx: Transaction, now: float, guild_id: int | None = None) -> list[int]:
    """With a server, only its games and the posts that belong to none."""
    sql = (
        f"SELECT DISTINCT game_id FROM {_WAITING} AND due_at <= ?"
        " AND coalesce((SELECT guild_id = ? FROM games WHERE games.id = game_id), 1)"
    )
    return await tx.all(int, sql, now, guild_id)


async def save(tx: Transaction, post: Post) -> None:
    """A post that is done with keeps its row, by which its reader's last message is known, but not its words."""
    if post.done:
        await _keep_without_words(tx, post)
        return
    changing = ("pages_sent", "tried_at", "failures", "due_at", "done", "message_id", "address", "set_aside")
    settings = ", ".join(f"{column} = ?" for column in changing)
    await tx.run(
        f"UPDATE posts SET {settings} WHERE id = ?", *(getattr(post, each) for each in changing), post.id
    )


async def _keep_without_words(tx: Transaction, post: Post) -> None:
    """It is written afresh, because SQLite merges pages that a deletion empties, but not those that an update does."""
    if await tx.one(int, "SELECT id FROM posts WHERE id = ?", post.id):  # unless its reader has been erased
        await tx.run("DELETE FROM posts WHERE id = ?", post.id)
        row = astuple(replace(post, body=""))
        await tx.run(f"INSERT INTO posts ({_COLUMNS}) VALUES ({', '.join('?' * len(row))})", *row)


async def prune(tx: Transaction, game_id: int) -> None:
    await tx.run("UPDATE posts SET body = '' WHERE game_id = ? AND done", game_id)


async def last_message(tx: Transaction, post: Post) -> int:
    """The last message known to have reached this post's reader."""
    sql = (
        "SELECT coalesce(max(message_id), 0) FROM posts"
        " WHERE game_id = ? AND audience = ? AND seat_id IS ? AND address IS ?"
    )
    return await tx.one(int, sql, post.game_id, post.audience, post.seat_id, post.address) or 0


async def hurry(tx: Transaction, game_id: int, now: float) -> None:
    await tx.run("UPDATE posts SET due_at = ? WHERE game_id = ? AND NOT done", now, game_id)


async def count_failing(tx: Transaction) -> int:
    return await tx.one(int, "SELECT count(*) FROM posts WHERE NOT done AND failures > 0") or 0


async def count_waiting(tx: Transaction) -> int:
    return await tx.one(int, f"SELECT count(*) FROM {_WAITING}") or 0
