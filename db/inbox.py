"""What players have typed, and how far their DMs have been read."""

from dataclasses import astuple, dataclass

from db.database import Transaction


@dataclass(frozen=True)
class Letter:
    user_id: int
    message_id: int | None
    text: str
    sent_at: float
    game_id: int | None = None
    step_id: int | None = None
    held: bool = False
    id: int | None = None


@dataclass(frozen=True)
class Correspondent:
    user_id: int
    channel_id: int
    read_to: int


_COLUMNS = "user_id, message_id, text, sent_at, game_id, step_id, held, id"


async def save(tx: Transaction, letter: Letter) -> int:
    return await tx.run(
        f"INSERT OR REPLACE INTO inbox ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *astuple(letter)
    )


async def get(tx: Transaction, letter_id: int) -> Letter | None:
    return await tx.one(Letter, f"SELECT {_COLUMNS} FROM inbox WHERE id = ?", letter_id)


async def latest_version(tx: Transaction, message_id: int) -> Letter | None:
    return await tx.one(
        Letter, f"SELECT {_COLUMNS} FROM inbox WHERE message_id = ? ORDER BY id DESC LIMIT 1", message_id
    )


async def last_held(tx: Transaction, user_id: int) -> Letter | None:
    return await tx.one(
        Letter, f"SELECT {_COLUMNS} FROM inbox WHERE user_id = ? AND held ORDER BY id DESC LIMIT 1", user_id
    )


async def open_questions(tx: Transaction, user_id: int, game_id: int) -> list[Letter]:
    sql = f"SELECT {_COLUMNS} FROM inbox WHERE user_id = ? AND held AND game_id = ? AND message_id IS NULL"
    return await tx.all(Letter, sql, user_id, game_id)


async def for_step(tx: Transaction, step_id: int) -> list[Letter]:
    return await tx.all(Letter, f"SELECT {_COLUMNS} FROM inbox WHERE step_id = ? ORDER BY id", step_id)


async def release_versions(tx: Transaction, message_id: int) -> None:
    await tx.run("UPDATE inbox SET held = 0 WHERE message_id = ? AND held", message_id)


async def meet(tx: Transaction, correspondent: Correspondent) -> None:
    await tx.run(
        "INSERT INTO correspondents VALUES (?1, ?2, ?3) ON CONFLICT (user_id) DO UPDATE SET channel_id = ?2",
        *astuple(correspondent),
    )


async def mark_read(tx: Transaction, user_id: int, message_id: int) -> None:
    await tx.run("UPDATE correspondents SET read_to = max(read_to, ?) WHERE user_id = ?", message_id, user_id)


async def correspondent(tx: Transaction, user_id: int) -> Correspondent | None:
    return await tx.one(Correspondent, "SELECT * FROM correspondents WHERE user_id = ?", user_id)


async def last_step_opened(tx: Transaction, user_id: int) -> float:
    """When the newest step of any of a user's games opened."""
    sql = (
        "SELECT coalesce(max(opened_at), 0) FROM holders CROSS JOIN seats ON seats.id = seat_id"
        " CROSS JOIN games ON games.id = seats.game_id CROSS JOIN steps ON steps.id = step_id WHERE user_id = ?"
    )
    return await tx.one(float, sql, user_id) or 0


async def players(tx: Transaction) -> list[int]:
    """The users in running games who have been written to, those with the nearest deadline first."""
    return await tx.all(
        int,
        "SELECT user_id FROM games CROSS JOIN seats ON game_id = games.id CROSS JOIN holders ON seat_id = seats.id"
        " CROSS JOIN correspondents USING (user_id) WHERE status = 'playing'"
        " GROUP BY user_id ORDER BY min(wake_at) NULLS LAST, user_id",
    )


async def playing_with(tx: Transaction, user_id: int) -> list[int]:
    """The other people in a user's running games."""
    return await tx.all(
        int,
        "SELECT DISTINCT other.user_id FROM holders own CROSS JOIN seats s ON s.id = own.seat_id"
        " CROSS JOIN games ON games.id = s.game_id CROSS JOIN seats t ON t.game_id = games.id"
        " CROSS JOIN holders other ON other.seat_id = t.id"
        " WHERE own.user_id = ?1 AND status = 'playing' AND other.user_id > 0 AND other.user_id != ?1",
        user_id,
    )
