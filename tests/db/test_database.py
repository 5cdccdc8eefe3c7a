import sqlite3
from contextlib import closing

import pytest

from db import facts
from db.database import Database, DatabaseError


async def test_a_new_file_is_private_durable_and_reopens(tmp_path):
    path = tmp_path / "new" / "games.sqlite3"
    db = await Database.open(path)
    async with db.transaction() as tx:
        assert await tx.one(str, "PRAGMA journal_mode") == "wal"
        assert await tx.one(int, "PRAGMA synchronous") == 2
        await facts.put(tx, "name", "'); DROP TABLE facts; --")
    await db.close()
    assert path.stat().st_mode & 0o077 == 0
    db = await Database.open(path)
    async with db.transaction() as tx:
        assert await facts.get(tx, "name") == "'); DROP TABLE facts; --"
    await db.close()


async def test_a_file_from_a_newer_version_is_refused_untouched(tmp_path):
    path = tmp_path / "games.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(DatabaseError, match="newer version"):
        await Database.open(path)
    assert path.read_bytes() == before


async def test_a_file_that_is_no_database_is_explained(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("These are my notes, and they are long enough to be taken for a header. " * 3)
    with pytest.raises(DatabaseError, match="not a database"):
        await Database.open(path)
