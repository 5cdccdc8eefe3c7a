"""Games, their seats, and who holds each seat."""

from dataclasses import dataclass, fields

from db.database import Transaction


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
    halted: bool
    draw_offer: str | None
    winner: str | None
    ending: str


@dataclass(frozen=True)
class Seat:
    id: int
    game_id: int
    side: str
    user_id: int | None
    name: str | None
    joined: bool | None


_GAMES = f"SELECT {', '.join(f'games.{column.name}' for column in fields(Game))} FROM games"
_SEATS = "SELECT id, game_id, side, user_id, name, joined FROM seats LEFT JOIN holders ON seat_id = id"
_OPEN = "status IN ('lobby', 'playing')"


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
    return await tx.all(
        Game,
        f"{_GAMES} JOIN seats ON game_id = games.id JOIN holders ON seat_id = seats.id"
        " WHERE user_id = ? ORDER BY games.id DESC",
        user_id,
    )


async def running_for(tx: Transaction, user_id: int) -> list[Game]:
    return [game for game in await of_user(tx, user_id) if game.status == "playing"]


async def locked(tx: Transaction) -> list[int]:
    return await tx.all(int, "SELECT id FROM games WHERE locked AND halted = 0")


async def unhalt_all(tx: Transaction) -> None:
    await tx.run("UPDATE games SET halted = 0 WHERE locked AND halted = 1")


async def save_progress(tx: Transaction, game: Game) -> None:
    await tx.run(
        "UPDATE games SET status = ?, step_id = ?, locked = ?, halted = ?, draw_offer = ?, winner = ?, ending = ?"
        " WHERE id = ?",
        *(
            game.status,
            game.step_id,
            game.locked,
            game.halted,
            game.draw_offer,
            game.winner,
            game.ending,
            game.id,
        ),
    )


async def set_card(tx: Transaction, game_id: int, card_id: int) -> None:
    await tx.run("UPDATE games SET card_id = ? WHERE id = ?", card_id, game_id)


async def set_thread(tx: Transaction, game_id: int, thread_id: int) -> None:
    await tx.run("UPDATE games SET thread_id = ? WHERE id = ?", thread_id, game_id)


async def add_seat(tx: Transaction, game_id: int, side: str) -> int:
    return await tx.run("INSERT INTO seats (game_id, side) VALUES (?, ?)", game_id, side)


async def hold_seat(tx: Transaction, seat_id: int, user_id: int, name: str, joined: bool) -> None:
    await tx.run("INSERT OR REPLACE INTO holders VALUES (?, ?, ?, ?)", seat_id, user_id, name, joined)


async def seats(tx: Transaction, game_id: int) -> list[Seat]:
    return await tx.all(Seat, f"{_SEATS} WHERE game_id = ? ORDER BY id", game_id)


async def seat(tx: Transaction, seat_id: int) -> Seat | None:
    return await tx.one(Seat, f"{_SEATS} WHERE id = ?", seat_id)
