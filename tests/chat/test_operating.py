"""What tells an operator that the bot is well, and what keeps its database small and safe."""

import os
import sqlite3
from contextlib import closing

import pytest

from bot.games import CATALOG
from bot.host.admin import backups, upkeep
from bot.host.community import ratings
from bot.host.core.errors import UnusableDatabase
from bot.host.core.host import Host
from bot.host.core.logs import log_failure
from bot.host.core.pace import DAY
from db.database import reading


def one(world, sql):
    with reading(world.path) as connection:
        return connection.execute(sql).fetchone()[0]


async def test_status_is_for_the_owner_alone(world, thread, uma):
    assert "only for the bot's owner" in await uma.slash("status")
    world.env.bot.application.owner.id = uma.user.id
    report = await uma.slash("status")
    assert "Connected, and saving" in report and "1 open, 0 halted" in report and "Ann" not in report


async def test_backups_are_made_daily_and_only_the_oldest_automatic_ones_go(world, monkeypatch):
    chore = backups.Backups(world.host, world.path, backups.Schedule(kept=2))
    await chore.do_what_is_due()
    assert not backups.automatic(world.path)  # there is no game to lose
    await world.start()
    own = upkeep.backup(world.path)
    for day in range(1, 5):
        monkeypatch.setattr(upkeep, "stamp", lambda day=day: f"2026010{day}-000000")
        await chore.do_what_is_due()
        os.utime(backups.automatic(world.path)[-1], (world.now(), world.now()))
        monkeypatch.setattr(upkeep, "stamp", lambda: "20270101-000000")
        world.env.backend.advance_clock(DAY / 2)
        await chore.do_what_is_due()
        world.env.backend.advance_clock(DAY / 2)
    assert [file.name[-23:-15] for file in backups.automatic(world.path)] == ["20260103", "20260104"]
    assert own.exists()


async def test_an_empty_or_missing_database_is_warned_of_but_a_first_start_is_not(tmp_path):
    path = tmp_path / "games.sqlite3"
    assert not backups.starting_afresh(path)
    path.touch()
    assert "is empty" in backups.starting_afresh(path)
    await (await Host.open(path, CATALOG)).close()
    saved = upkeep.backup(path)
    assert not backups.starting_afresh(path)
    path.unlink()
    assert f"restore {saved}" in backups.starting_afresh(path)


async def test_a_read_only_database_is_explained(tmp_path):
    await (await Host.open(path := tmp_path / "games.sqlite3", CATALOG)).close()
    with path.open("r+b") as file:  # SQLite's own mark for it, since permissions do not bind root
        file.seek(18)
        file.write(b"\x03")
    with pytest.raises(UnusableDatabase, match="read-only"):
        await Host.open(path, CATALOG)


async def test_a_corrupt_page_is_named_in_the_log(tmp_path, caplog):
    await (await Host.open(path := tmp_path / "games.sqlite3", CATALOG)).close()
    with reading(path) as connection:
        ((page,),) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'seats'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with reading(path) as connection, pytest.raises(sqlite3.DatabaseError) as raised:
        connection.execute("SELECT * FROM seats")
    log_failure("testing", raised.value)
    assert "is corrupt" in caplog.text and "doctor" in caplog.text


async def test_erasing_during_a_backup_is_not_called_done_until_it_is(world, thread):
    await world.ann.dm("xyzzy plugh")
    with closing(sqlite3.connect(world.path)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT count(*) FROM inbox").fetchall()
        asked = await world.ann.press((await world.ann.slash("privacy")).last, "Delete")
        answer = await world.ann.press(asked.last, "Yes")
        assert "is deleted" not in answer and "not yet wiped" in answer
    await world.wait()
    assert not any(b"xyzzy" in file.read_bytes() for file in world.path.parent.glob("games.sqlite3*"))


_SPENT = (
    "SELECT (SELECT count(*) FROM posts WHERE done AND body != '')"
    " + (SELECT count(*) FROM drafts WHERE earlier != '[]' AND step_id NOT IN (SELECT step_id FROM games))"
)


async def test_sent_posts_and_closed_steps_undo_history_are_not_kept(world, thread):
    await world.ann.dm("a 0804")
    await world.ann.dm("a 0905")
    await world.play_step()
    assert one(world, _SPENT) == 0 and "holds up" in await world.ann.slash("game verify")


async def test_an_older_releases_games_are_pruned_but_the_open_step_can_still_be_undone(world, thread):
    await world.ann.dm("a 0804")
    await world.ann.dm("a 0905")
    with closing(sqlite3.connect(world.path)) as connection, connection:
        connection.execute("UPDATE posts SET body = 'spent'")
        connection.execute("UPDATE drafts SET earlier = '[[]]' WHERE step_id = 1")
        connection.execute("DELETE FROM facts WHERE name = 'unpruned_up_to'")
    assert one(world, _SPENT)
    await world.wait()
    assert one(world, _SPENT) == 0 and "0804" in await world.ann.dm("undo")


async def test_the_leaderboard_goes_through_each_result_once(world, uma, monkeypatch):
    rated, rate = [], ratings._rate
    monkeypatch.setattr(ratings, "_rate", lambda *game: rated.append(game) or rate(*game))
    for _ in range(3):
        await world.start()
        await world.bob.press((await world.bob.slash("game resign")).last, "Yes")
        stepwise = await world.ann.slash("leaderboard")
    assert len(rated) == 3 and "won 3" in stepwise
    for setting in (False, True):
        await uma.slash("umpire rate", game="1", rated=setting, reason="a test")
        assert ("won 3" in await world.ann.slash("leaderboard")) == setting
    assert (await world.ann.slash("leaderboard")).text == stepwise.text
