"""backup, restore and doctor."""

import asyncio
import sqlite3
from contextlib import closing
from importlib import metadata
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.games import CATALOG
from bot.host.admin import upkeep
from tests.harness import running, text_of, with_words

RELEASED = Path(__file__).parents[1] / "db" / "released"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_PATH", "games.sqlite3")
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    return lambda *words: CliRunner().invoke(app, words)


@pytest.fixture
def database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as connection:
        connection.executescript((RELEASED / "1.sql").read_text())
    return tmp_path / "games.sqlite3"


async def test_a_backup_taken_while_serving_restores_under_new_keys(tmp_path, run, monkeypatch):
    async with running(tmp_path / "games.sqlite3") as world:
        thread = await world.start()
        await world.play_step()
        await world.ann.dm("a 0804 ready")
        await world.ann.slash("game new", game="fortress")
        lobby_key = (await world.table(2)).game.shuffle_key
        published = (await world.table()).step.dice_key
        assert (await asyncio.to_thread(run, "backup", "saved.db")).exit_code == 0
        await world.bob.dm("a 2511 ready")
        lost = await world.bob.dm("a 2410")
        await world.start(cat := world.player("Cat"), world.bob)
        losses = []

        async def restore():
            await world.host.close()
            world.env.backend.advance_clock(60)
            await upkeep.restore(world.path, tmp_path / "saved.db", CATALOG, world.now, losses.append)
            world.env.backend.advance_clock(60)

        await world.restart(restore)
        await world.wait()
        table = await world.table()
        assert table.phase.turn == 1 and table.step.dice_key != published
        assert "0804" in table.orders["blue"][0] and not table.orders["red"]
        assert "earlier turn" in await world.bob.press(lost.last, "Ready")
        assert (await world.table(2)).game.shuffle_key != lobby_key
        assert len(with_words(thread, "restored from a backup")) == 1
        assert "restored a backup" in await world.ann.slash("game verify")
        assert losses == [
            "Game #1 (foxtrot: Ann and Bob) goes back to where the backup has it: in play at its start.",
            "Game #3 (foxtrot: Cat and Bob) is lost. It was in play at its start.",
        ]
        for told in (cat.dms, world.bob.dms, world.channel.threads[-1].history()):
            assert text_of(told).count("Game #3 is lost") == 1
        assert "Game #4 is open" in await world.open_lobby(world.ann)
        assert len(list(tmp_path.glob("games-replaced-*.sqlite3"))) == 1


def test_backups_are_private_and_never_overwrite(run, database):
    assert run("backup").exit_code == run("backup").exit_code == 0
    assert [path.stat().st_mode & 0o777 for path in (database.parent / "backups").iterdir()] == [0o600] * 2
    assert "exists already" in run("backup", "games.sqlite3").output


@pytest.mark.parametrize("content", [b"", b"not a database" * 99, None])
def test_a_bad_backup_restores_nothing(run, database, content):
    before = database.read_bytes()
    Path("bad.db").write_bytes(before[:9000] if content is None else content)
    result = run("restore", "bad.db")
    assert (
        result.exit_code == 1 and "Nothing was restored" in result.output and database.read_bytes() == before
    )


def test_an_old_backup_restores_over_a_ruined_database(run, database):
    run("backup", "saved.db")
    database.write_bytes(b"ruined" * 999)
    assert run("doctor").exit_code == 1
    restored = run("restore", "saved.db").output
    assert "3 running games" in restored and "cannot be named" in restored
    assert run("doctor").exit_code == 0


def test_doctor_tries_the_upgrade_on_a_copy_and_names_what_is_wrong(run, database, monkeypatch):
    before, result = database.read_bytes(), run("doctor")
    assert (
        result.exit_code == 0
        and "next start upgrades it" in result.output
        and "4 open games" in result.output
    )
    assert database.read_bytes() == before
    monkeypatch.setenv("DISCORD_TOKEN", "client-secret")
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 99")
    result = run("doctor")
    assert result.exit_code == 1 and "newer version" in result.output and "not a bot token" in result.output
    assert "client-secret" not in result.output


def test_version(run):
    assert run("--version").output == f"Sealed Orders {metadata.version('sealed-orders')}\n"


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("DATABSE_PATH=x", "DATABASE_PATH"),
        ("set DB_PATH=x", "DATABASE_PATH"),
        ("loglevel: INFO", "LOG_LEVEL"),
        ("TOKEN=s3cret", "DISCORD_TOKEN"),
    ],
)
def test_doctor_names_a_misspelt_setting(run, database, line, meant):
    Path(".env").write_text(f"{line}\nMTIz.s3cret.abc\n")
    result = run("doctor")
    assert (
        result.exit_code == 1 and f"Did you mean {meant}?" in result.output and "s3cret" not in result.output
    )


def test_doctor_names_a_misspelt_variable_but_passes_a_strangers(run, database, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres")
    assert run("doctor").exit_code == 0
    monkeypatch.setenv("BACKUP_HOUR", "6")
    assert "Did you mean BACKUP_HOURS?" in run("doctor").output


@pytest.mark.parametrize(
    "setting", ["BACKUP_HOURS=daily", "BACKUP_HOURS=nan", "BACKUPS_KEPT=0", "HEALTH_PORT=70000"]
)
def test_a_bad_number_is_refused_with_an_example(run, setting):
    Path(".env").write_text(setting)
    assert f"like {setting.partition('=')[0]}=" in run("doctor").output
