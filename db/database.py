"""One SQLite file: opening it, migrating it, and taking turns to use it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from filelock import BaseFileLock, Timeout

from db.lock import take_lock
from db.priority import PriorityLock

T = TypeVar("T")


StorageFault = sqlite3.Error  # such as a full disk: worth trying again


class DatabaseError(Exception):
    """The file cannot be used. The message is for the operator."""


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self.begun = False  # reads need no BEGIN, since nothing else has the connection meanwhile

    async def run(self, sql: str, *values: Any) -> int:
        """Make a change, and give the id of the last row inserted."""
        if not self.begun:
            self.begun = True
            await self._connection.execute("BEGIN")
        cursor = await self._connection.execute(sql, values)
        return cursor.lastrowid or 0

    async def all(self, make: Callable[..., T], sql: str, *values: Any) -> list[T]:
        return [make(*row) for row in await self._connection.execute_fetchall(sql, values)]

    async def one(self, make: Callable[..., T], sql: str, *values: Any) -> T | None:
        return next(iter(await self.all(make, sql, *values)), None)


class Database:
    def __init__(self, connection: aiosqlite.Connection, claim: BaseFileLock | None = None) -> None:
        self._connection, self._claim = connection, claim
        self._turn = PriorityLock()

    @classmethod
    async def open(cls, path: Path) -> "Database":
        async with AsyncExitStack() as undo:
            with explained(path):
                await asyncio.to_thread(_create_privately, path)
                await asyncio.to_thread(format_of, path)
                claim = take_lock(path)
                undo.callback(claim.release)
                connection = await aiosqlite.connect(path, isolation_level=None)
                undo.push_async_callback(connection.close)
                await _migrate(connection)
            undo.pop_all()
        return cls(connection, claim)

    async def close(self) -> None:
        async with self._turn:
            await self._connection.close()
            if self._claim:
                self._claim.release()

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds rows that were just deleted."""
        async with self._turn:
            await self._connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Everything inside is on disk when the block ends, or none of it is."""
        async with self._turn:
            tx = Transaction(self._connection)
            try:
                yield tx
                if tx.begun:
                    await self._connection.commit()
            except BaseException:
                await asyncio.shield(self._connection.rollback())
                raise


def _create_privately(path: Path) -> None:
    """It holds secret orders and dice keys, so only its owner may read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)


def _migrations() -> list[str]:
    scripts = sorted((files("db") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


def newest_format() -> int:
    return len(_migrations())


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise DatabaseError(
            f"Another Sealed Orders process is using the database {path}. Stop that one first."
        ) from None
    except (OSError, sqlite3.Error) as error:
        raise DatabaseError(f"Cannot use the database {path}: {error}") from error


def reading(path: Path) -> closing[sqlite3.Connection]:
    """A connection that cannot change the file, and is safe while the bot runs."""
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def format_of(path: Path) -> int:
    """How many migrations a file has had. One that is not ours to change is refused."""
    with reading(path) as connection:
        ((version,),) = connection.execute("PRAGMA user_version")
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if version > newest_format():
        raise DatabaseError(
            f"Cannot use the database {path}: a newer version of Sealed Orders made it. Upgrade, then try again."
        )
    if (tables or version) and not {"games", "holders", "facts"} <= tables:
        raise DatabaseError(f"Cannot use the database {path}: it belongs to some other program.")
    return int(version)


async def _migrate(connection: aiosqlite.Connection) -> None:
    ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    await connection.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON;"
    )
    for number, script in enumerate(_migrations()[version:], version + 1):
        await connection.executescript(f"BEGIN; {script}; PRAGMA user_version={number}; COMMIT;")
