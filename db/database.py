"""One SQLite file: opening it, migrating it, and taking turns to use it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

T = TypeVar("T")


StorageFault = sqlite3.Error  # such as a full disk: worth trying again


class DatabaseError(Exception):
    """The file cannot be used. The message is for the operator."""


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, *values: Any) -> int:
        """Make a change, and give the id of the last row inserted."""
        cursor = await self._connection.execute(sql, values)
        return cursor.lastrowid or 0

    async def all(self, make: Callable[..., T], sql: str, *values: Any) -> list[T]:
        return [make(*row) for row in await self._connection.execute_fetchall(sql, values)]

    async def one(self, make: Callable[..., T], sql: str, *values: Any) -> T | None:
        return next(iter(await self.all(make, sql, *values)), None)


class Database:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._turn = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> "Database":
        try:
            await asyncio.to_thread(_create_privately, path)
            connection = await aiosqlite.connect(path, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            raise DatabaseError(f"Cannot open the database {path}: {error}") from error
        try:
            await _migrate(connection)
        except (sqlite3.Error, DatabaseError) as error:
            await connection.close()
            raise DatabaseError(f"Cannot use the database {path}: {error}") from error
        return cls(connection)

    async def close(self) -> None:
        async with self._turn:
            await self._connection.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Everything inside is on disk when the block ends, or none of it is."""
        async with self._turn:
            try:
                await self._connection.execute("BEGIN")
                yield Transaction(self._connection)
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


async def _migrate(connection: aiosqlite.Connection) -> None:
    migrations = _migrations()
    ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    if version > len(migrations):
        raise DatabaseError("a newer version of Sealed Orders made it. Upgrade, then try again.")
    await connection.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON;"
    )
    for number, script in enumerate(migrations[version:], version + 1):
        await connection.executescript(f"BEGIN; {script}; PRAGMA user_version={number}; COMMIT;")
