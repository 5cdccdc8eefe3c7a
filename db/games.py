"""Games, their seats, and who holds each seat."""

from dataclasses import dataclass, field, fields

from db import links, members
from db.database import Transaction

RETRY_AT_START, RETRY_BY_HAND = 1, 2  # the values of `halted`
NO_SERVER = 0  # where a private game is: one person against the computer, with no thread


@dataclass
class Game:
    id: int
    kind: str
    settings: str
    status: str
    guild_id: int
    channel_id: int
    card_id: int | None
    thread_id: int | None
    shuffle_key: bytes
    step_id: int | None
    locked: bool
    halted: int
    draw_offer: str | None
    winner: str | None
    ending: str
    terms: str = "{}"
    clock: str = "{}"
    wake_at: float | None = None
    owed: float = 0
    held: bool = False
    ended_at: float | None = None


@dataclass(frozen=True)
class Seat:
    id: int
    game_id: int
    side: str
    user_id: int | None
    name: str | None
    joined: bool | None
    # Its holder's preferences, which are None until any are chosen.
    full_text: bool | None = field(default=None, compare=False)
    quiet: bool | None = field(default=None, compare=False)
    handle: str | None = field(
        default=None, compare=False
    )  # their username, for where a name cannot be drawn

    @property
    def computer(self) -> bool:
        """Computer players hold seats under negative ids, which no Discord user has."""
        return (self.user_id or 0) < 0


_GAMES = f"SELECT {', '.join(f'games.{column.name}' for column in fields(Game))} FROM games"
_OF_USER = f"{_GAMES} JOIN seats ON game_id = games.id JOIN holders ON seat_id = seats.id WHERE user_id = ?"
_SEATS = (
    "SELECT seats.id, game_id, side, holders.user_id, coalesce(shown.name, holders.name), joined, full_text, quiet,"
    " handle FROM seats CROSS JOIN games ON games.id = game_id LEFT JOIN holders ON seat_id = seats.id"
    " LEFT JOIN preferences ON preferences.user_id = holders.user_id"
    " LEFT JOIN shown_names shown ON shown.guild_id = games.guild_id AND shown.user_id = holders.user_id"
)
_OPEN = "status IN ('lobby', 'playing')"
_PROGRESS = (
    "status", "step_id", "locked", "halted", "draw_offer", "winner", "ending", "shuffle_key",
    "terms", "clock", "wake_at", "held", "ended_at",
)  # fmt: skip


async def add(
    tx: Transaction, kind: str, settings: str, guild_id: int, channel_id: int, shuffle_key: bytes, now: float
) -> int:
    return await tx.run(
        "INSERT INTO games (kind, settings, status, guild_id, channel_id, shuffle_key, created_at)"
        " VALUES (?, ?, 'lobby', ?, ?, ?, ?)",
        *(kind, settings, guild_id, channel_id, shuffle_key, now),
    )


async def get(tx: Transaction, game_id: int) -> Game | None:
    return await tx.one(Game, f"{_GAMES} WHERE id = ?", game_id)


async def in_thread(tx: Transaction, thread_id: int) -> Game | None:
    return await tx.one(Game, f"{_GAMES} WHERE thread_id = ?", thread_id)


async def in_guild(tx: Transaction, guild_id: int, limit: int) -> list[Game]:
    """Open games, newest first."""
    return await tx.all(
        Game, f"{_GAMES} WHERE guild_id = ? AND {_OPEN} ORDER BY id DESC LIMIT ?", guild_id, limit
    )


async def of_user(tx: Transaction, user_id: int) -> list[Game]:
    """Every game in which a user holds a seat or has one kept, newest first."""
    return await tx.all(Game, f"{_OF_USER} ORDER BY games.id DESC", user_id)


async def running_for(tx: Transaction, user_id: int) -> list[Game]:
    return await tx.all(Game, f"{_OF_USER} AND +status = 'playing' ORDER BY games.id DESC", user_id)


async def locked(tx: Transaction) -> list[int]:
    return await tx.all(int, "SELECT id FROM games WHERE locked AND NOT held AND halted = 0")


async def overdue(tx: Transaction, now: float) -> list[int]:
    """The most overdue first."""
    return await tx.all(int, "SELECT id FROM games WHERE wake_at <= ? ORDER BY wake_at", now)


async def owed(tx: Transaction) -> list[int]:
    """Games that are owed downtime, the soonest due first."""
    return await tx.all(int, "SELECT id FROM games WHERE owed > 0 ORDER BY wake_at")


async def owe_all(tx: Transaction, seconds: float) -> None:
    await tx.run("UPDATE games SET owed = owed + ? WHERE wake_at NOT NULL", seconds)


async def owe_in_guild(tx: Transaction, guild_id: int, seconds: float) -> None:
    sql = f"UPDATE games SET owed = owed + ? WHERE guild_id = ? AND {_OPEN} AND +wake_at NOT NULL"
    await tx.run(sql, seconds, guild_id)


async def repay(tx: Transaction, game: Game) -> None:
    """Strike off what was owed when the game was loaded. More may have been added since."""
    await tx.run("UPDATE games SET owed = max(0, owed - ?) WHERE id = ?", game.owed, game.id)
    game.owed = 0


async def all_open(tx: Transaction) -> list[int]:
    return await tx.all(int, f"SELECT id FROM games INDEXED BY games_open WHERE {_OPEN}")


async def last_id(tx: Transaction) -> int:
    return await tx.one(int, "SELECT coalesce(max(id), 0) FROM games") or 0


async def count_halted(tx: Transaction) -> int:
    return await tx.one(int, "SELECT count(*) FROM games WHERE halted") or 0


async def count_open(tx: Transaction, guild_id: int) -> int:
    return await tx.one(int, f"SELECT count(*) FROM games WHERE guild_id = ? AND {_OPEN}", guild_id) or 0


async def count_joined(tx: Transaction, user_id: int) -> int:
    sql = (
        "SELECT count(*) FROM holders JOIN seats ON seats.id = seat_id JOIN games ON games.id = game_id"
        f" WHERE user_id = ? AND joined AND {_OPEN}"
    )
    return await tx.one(int, sql, user_id) or 0


async def unhalt_all(tx: Transaction) -> None:
    await tx.run("UPDATE games SET halted = 0, wake_at = 0 WHERE halted AND halted = ?", RETRY_AT_START)


async def save_progress(tx: Transaction, game: Game) -> None:
    settings = ", ".join(f"{column} = ?" for column in _PROGRESS)
    values = (getattr(game, column) for column in _PROGRESS)
    await tx.run(f"UPDATE games SET {settings} WHERE id = ?", *values, game.id)


async def rehouse(tx: Transaction, game_id: int, channel_id: int) -> None:
    """Forget the card and the thread, so that new ones are made."""
    await tx.run(
        "UPDATE games SET channel_id = ?, card_id = NULL, thread_id = NULL WHERE id = ?", channel_id, game_id
    )


async def set_card(tx: Transaction, game_id: int, card_id: int) -> None:
    await tx.run("UPDATE games SET card_id = ? WHERE id = ?", card_id, game_id)


async def set_thread(tx: Transaction, game_id: int, thread_id: int) -> None:
    await tx.run("UPDATE games SET thread_id = ? WHERE id = ?", thread_id, game_id)


async def threads_to_archive(
    tx: Transaction, ended_before: float, guild_id: int | None, limit: int
) -> list[Game]:
    """Games that are over and have nothing left to post, the oldest first."""
    sql = (
        f"{_GAMES} INDEXED BY games_to_archive WHERE ended_at NOT NULL AND thread_id NOT NULL AND NOT archived"
        " AND ended_at <= ? AND coalesce(guild_id = ?, 1) AND NOT EXISTS"
        " (SELECT 1 FROM posts INDEXED BY posts_waiting WHERE game_id = games.id AND NOT done)"
        " ORDER BY ended_at LIMIT ?"
    )
    return await tx.all(Game, sql, ended_before, guild_id, limit)


async def set_archived(tx: Transaction, game_id: int) -> None:
    await tx.run("UPDATE games SET archived = 1 WHERE id = ? AND ended_at NOT NULL", game_id)


async def add_seat(tx: Transaction, game_id: int, side: str) -> int:
    return await tx.run("INSERT INTO seats (game_id, side) VALUES (?, ?)", game_id, side)


async def hold_seat(tx: Transaction, seat_id: int, user_id: int, name: str, joined: bool) -> None:
    await tx.run("INSERT OR REPLACE INTO holders VALUES (?, ?, ?, ?)", seat_id, user_id, name, joined)
    await links.revoke(tx, seat_id, except_for=user_id)
    server = "SELECT guild_id FROM seats JOIN games ON games.id = game_id WHERE seats.id = ?"
    await members.meet(tx, await tx.one(int, server, seat_id) or NO_SERVER, user_id, name)


async def empty_seat(tx: Transaction, seat_id: int) -> None:
    await tx.run("DELETE FROM holders WHERE seat_id = ?", seat_id)
    await links.revoke(tx, seat_id)


async def seats(tx: Transaction, game_id: int) -> list[Seat]:
    return await tx.all(Seat, f"{_SEATS} WHERE game_id = ? ORDER BY seats.id", game_id)


async def seat(tx: Transaction, seat_id: int) -> Seat | None:
    return await tx.one(Seat, f"{_SEATS} WHERE seats.id = ?", seat_id)
