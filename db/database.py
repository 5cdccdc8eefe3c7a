"""One SQLite file: opening it, migrating it, and taking turns to use it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar, cast

import aiosqlite
from filelock import BaseFileLock, Timeout

from db.lock import take_lock
from db.priority import PriorityLock

T = TypeVar("T")


StorageFault = sqlite3.Error  # such as a full disk: worth trying again


class DatabaseError(Exception):
    """The file cannot be used. The message is for the operator."""


class FileGone(sqlite3.OperationalError):
    """SQLite would go on writing to a deleted file, and all of it would be lost when the bot stopped."""


def cause_of(error: sqlite3.Error) -> str:
    """For the operator. SQLite's own message is left out, since it can quote stored text."""
    name = getattr(error, "sqlite_errorname", "")
    if isinstance(error, FileGone):
        return "The database file was deleted or replaced while in use, so nothing is being saved."
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return "The database file is corrupt. Stop the bot, run `./run doctor`, and restore a backup."
    if name.startswith("SQLITE_READONLY"):
        return "The database is read-only. Let the bot's user write to it and its folder, then run `./run doctor`."
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return f"The disk is full or failing ({name}). `./run doctor` checks it."
    return f"SQLite reports {name or 'an error'}. `./run doctor` checks the database."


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


class _Direct:
    """Runs a statement on the spot, as aiosqlite does in its thread."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection

    async def execute(self, sql: str, values: Sequence[Any] = ()) -> sqlite3.Cursor:
        return self.connection.execute(sql, values)

    async def execute_fetchall(self, sql: str, values: Sequence[Any] = ()) -> list[Any]:
        return self.connection.execute(sql, values).fetchall()


class Database:
    def __init__(
        self,
        connection: aiosqlite.Connection,
        claim: BaseFileLock | None = None,
        path: Path | None = None,
        underlying: sqlite3.Connection | None = None,
    ) -> None:
        self._connection, self._claim, self.path = connection, claim, path
        self._turn = PriorityLock()
        self._reader = _Direct(reading(path).__enter__()) if path else None
        self._writer = cast(aiosqlite.Connection, _Direct(underlying)) if underlying else connection
        self._opened_as = self._identity()
        self.needs_scrub = True  # the last run may have ended before its log was emptied

    def _identity(self) -> list[int | None]:
        """Which files on the disk have the names of the database and of its log."""
        if not self.path:
            return []
        real = self.path.resolve()
        return [file.stat().st_ino if file.exists() else None for file in (real, Path(f"{real}-wal"))]

    @property
    def gone(self) -> bool:
        return self._identity() != self._opened_as

    @classmethod
    async def open(cls, path: Path) -> "Database":
        async with AsyncExitStack() as undo:
            with explained(path):
                await asyncio.to_thread(_create_privately, path)
                await asyncio.to_thread(format_of, path)
                claim = take_lock(path)
                undo.callback(claim.release)
                underlying = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
                connection = await aiosqlite.Connection(lambda: underlying, iter_chunk_size=64)
                undo.push_async_callback(connection.close)
                await _migrate(connection)
                await _check_writable(connection)
            undo.pop_all()
        return cls(connection, claim, path, underlying)

    async def close(self) -> None:
        async with self._turn:
            if self._reader:
                self._reader.connection.close()
            await self._connection.close()
            if self._claim:
                self._claim.release()

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds rows that were just deleted.

        While a backup is reading, that cannot be done, and `needs_scrub` stays set.
        """
        self.needs_scrub = True
        async with self._turn:
            await self._connection.execute_fetchall(
                "PRAGMA busy_timeout=50"
            )  # or everyone would wait for the backup
            try:
                ((busy, _, _),) = await self._connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await self._connection.execute_fetchall("PRAGMA busy_timeout=5000")
            self.needs_scrub = bool(busy)

    async def rescue(self, target: Path) -> None:
        """Copy what is open, which works even when its file is gone."""
        await asyncio.to_thread(_create_privately, target)
        async with self._turn, aiosqlite.connect(target) as copy:
            await self._connection.backup(copy)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Transaction]:
        """For reading a few rows by their keys, with nothing else awaited inside.

        It waits for no writer and no thread, which would take several times as long as the reading.
        """
        if not self._reader:
            async with self.transaction() as tx:
                yield tx
            return
        await asyncio.sleep(0)  # so that a loop of these lets other work in
        self._reader.connection.execute("BEGIN")
        try:
            yield Transaction(cast(aiosqlite.Connection, self._reader))
        finally:
            self._reader.connection.rollback()

    @asynccontextmanager
    async def transaction(self, brief: bool = False) -> AsyncIterator[Transaction]:
        """Everything inside is on disk when the block ends, or none of it is.

        A `brief` one touches a few rows by their keys. Only its commit goes to the database's thread, since
        on a busy machine each trip there takes longer than a statement, and every other writer is waiting.
        """
        async with self._turn:
            tx = Transaction(self._writer if brief else self._connection)
            try:
                yield tx
                if tx.begun:
                    if self.gone:
                        raise FileGone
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
        advice = cause_of(error) if isinstance(error, sqlite3.Error) else "`./run doctor` checks it."
        raise DatabaseError(f"Cannot use the database {path}: {error}. {advice}") from error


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


async def _check_writable(connection: aiosqlite.Connection) -> None:
    """SQLite opens a read-only file without complaint. A full disk is let pass, since it may clear."""
    try:
        await connection.executescript(f"BEGIN; PRAGMA user_version={newest_format()}; ROLLBACK;")
    except sqlite3.OperationalError as error:
        await connection.rollback()
        if error.sqlite_errorname.startswith("SQLITE_READONLY"):
            raise
