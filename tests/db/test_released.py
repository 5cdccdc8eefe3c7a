"""Each released database format opens whole, and its games play on."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.games import CATALOG
from bot.host.core.host import Host
from bot.host.core.people import Person
from bot.host.inbound import mail
from bot.host.messages import delivery
from bot.host.play import turns
from bot.host.proof.export import record_of
from bot.host.proof.verify import verify
from bot.host.seating import lobby
from bot.host.timing import deadlines

DUMPS = sorted((Path(__file__).parent / "released").glob("*.sql"))
LATER = 1767000000 + 90 * 86400


def rows(path, columns=None):
    with closing(sqlite3.connect(path)) as connection:
        names = [
            name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        columns = columns or {
            name: ", ".join(row[1] for row in connection.execute(f"PRAGMA table_info({name})"))
            for name in names
            if name != "sqlite_sequence"
        }
        return columns, {
            name: connection.execute(f"SELECT {each} FROM {name}").fetchall()
            for name, each in columns.items()
        }


@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: path.name)
async def test_a_released_database_opens_whole_and_plays_on(tmp_path, dump):
    path = tmp_path / "games.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(dump.read_text())
    columns, before = rows(path)
    host = await Host.open(path, CATALOG, lambda: LATER)
    try:
        assert rows(path, columns)[1] == before
        for game_id in await deadlines.games_overdue(host) + await deadlines.games_owed(host):
            await deadlines.tick(host, game_id)
        assert "Join" in str((await delivery.next_for(host, 5)).notice)
        await lobby.join(host, Person(3, "Cat"), 5)
        await mail.receive(host, mail.TypedMessage(2, None, "#1 ready", LATER))
        for game_id in (1, 4):
            await turns.advance(host, game_id)
        assert "0804" in (await host.read_table(1)).step.orders and (await host.read_table(4)).phase.turn == 1
        assert (await host.read_table(2)).game.status == "playing"
        for game_id in range(1, len(before["games"]) + 1):
            assert not verify(await record_of(host, game_id), CATALOG).faults
    finally:
        await host.close()
