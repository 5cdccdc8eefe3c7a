"""Whole-file work: copying a live database, checking one, and swapping one for another."""

import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from db import facts
from db.database import DatabaseError, Transaction, explained, format_of, reading
from db.steps import LAST_LOST_ID

_UNKNOWN_GAP = 10_000  # ids skipped when the replaced file cannot say how many it used


def copy(source: Path, target: Path) -> None:
    """A checked copy as of one moment, in a single new file that only its owner can read."""
    with explained(source):
        if source.is_dir():
            raise DatabaseError(f"{source} is a folder. Name a file in it.")
        if not source.is_file():
            raise DatabaseError(f"There is no database at {source}.")
        if not format_of(source):
            raise DatabaseError(f"{source} is empty: it holds no games.")
    partial = target.with_name(f"{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with reading(source) as live, closing(sqlite3.connect(partial)) as new:
            live.backup(new)
            new.execute("PRAGMA journal_mode=DELETE")
            if damage := _damage(new):
                raise DatabaseError(f"{source} is damaged: {damage}.")
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise DatabaseError(f"Cannot copy {source} to {target}: {error}") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def _damage(connection: sqlite3.Connection) -> str:
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        return " ".join(verdict.split())
    orphan = connection.execute("PRAGMA foreign_key_check").fetchone()
    return f"a row of {orphan[0]} refers to a missing row of {orphan[2]}" if orphan else ""


def ids_used(path: Path) -> dict[str, int]:
    with suppress(sqlite3.Error), reading(path) as connection:
        counters = (
            "SELECT name, seq FROM sqlite_sequence UNION SELECT 'steps', coalesce(max(id), 0) FROM steps"
        )
        return dict(connection.execute(counters))
    return {}


async def follow_on(tx: Transaction, used: dict[str, int]) -> None:
    """Prepare a backup to take over from a file that went further.

    Old buttons carry ids, so none is given out again. Waiting posts may have been sent since.
    """
    for table in ("games", "posts", "inbox", "leagues", "dispatches", "pending_acts"):
        own = await tx.one(int, "SELECT seq FROM sqlite_sequence WHERE name = ?", table) or 0
        await tx.run("DELETE FROM sqlite_sequence WHERE name = ?", table)
        last = max(own, used.get(table, 0)) if used else own + _UNKNOWN_GAP
        await tx.run("INSERT INTO sqlite_sequence VALUES (?, ?)", table, last)
    own = await tx.one(int, "SELECT coalesce(max(id), 0) FROM steps") or 0
    await facts.put(tx, LAST_LOST_ID, str(used.get("steps", own + _UNKNOWN_GAP)))
    await tx.run("UPDATE posts SET tried_at = coalesce(tried_at, due_at) WHERE NOT done")


def swap(database: Path, new: Path, kept: Path) -> None:
    """Put `new` in place. The old file keeps its write-ahead log, which would corrupt the new one."""
    for suffix in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{database}{suffix}").replace(f"{kept}{suffix}")
    new.replace(database)


def halted_games(path: Path) -> list[int]:
    """Read from the file itself, since opening it as a host would retry them."""
    with reading(path) as connection:
        return [game_id for (game_id,) in connection.execute("SELECT id FROM games WHERE halted")]


@dataclass
class Outline:
    """Enough of a game to say what a restore does to it."""

    id: int
    kind: str
    status: str
    channel_id: int  # its thread, if it has one
    step_id: int
    turn: int
    players: dict[int, str] = field(default_factory=dict)


def outlines(path: Path) -> dict[int, Outline] | None:
    """Of every game in a file of any format. None if it cannot be read."""
    games = (
        "SELECT games.id, kind, status, coalesce(thread_id, channel_id), coalesce(step_id, 0), coalesce(turn, 0)"
        " FROM games LEFT JOIN steps ON steps.id = step_id"
    )
    players = (
        "SELECT game_id, user_id, name FROM holders JOIN seats ON id = seat_id"
        " WHERE joined AND user_id > 0 ORDER BY seat_id"
    )
    with suppress(sqlite3.Error, KeyError), reading(path) as connection:
        found = {row[0]: Outline(*row) for row in connection.execute(games)}
        for game_id, user_id, name in connection.execute(players):
            found[game_id].players[user_id] = name
        return found
    return None
