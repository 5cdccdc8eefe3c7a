"""A game that the host has never heard of plays through it and Discord."""

import pytest

from bot.demo import Stuck, play_demo
from bot.host.core.catalog import Catalog
from tests.blotto import BLOTTO
from tests.harness import GAMES, files_of, running, text_of, words


@pytest.fixture
async def world(tmp_path):
    async with running(tmp_path / "games.sqlite3", Catalog(*GAMES, BLOTTO)) as world:
        yield world


async def test_a_whole_game_by_dm_button_and_panel_across_a_restart(world):
    assert "blotto" in await world.ann.complete("game new", "game")
    assert "A die settles a tie" in await world.ann.slash("rules", game="Blotto")
    thread = await world.start(game="blotto")
    assert "add up to 10" in await world.ann.dm("9 9 9")
    await world.ann.dm("6 4 0\nready")
    assert "6 4 0" not in text_of([*thread.history(), *world.bob.dms])
    await world.restart()
    await world.bob.press((await world.bob.press(world.bob.dms[-1], "Even")).last, "Ready")
    assert "6 against 4: North takes it" in words(thread.last_message) and files_of(thread.last_message)

    await world.ann.tap(await world.ann.tap(world.ann.dms[-1], "Two fields"), "Ready")
    await world.bob.dm("4, 3, 3 ready")
    assert "Victory for 🔼 North (Ann)" in words(thread.last_message)
    assert "❌" not in await world.bob.slash("game verify") and "Ann" in await world.bob.slash(
        "leaderboard", game="blotto"
    )
    assert files_of((await world.bob.slash("game replay")).last)


async def test_it_gets_a_computer_player_deadlines_and_rollbacks_for_nothing(world, uma):
    await world.ann.slash("game new", game="blotto", computer="veteran", pace="1 hour")
    await world.skip(2 * 3600)
    thread = world.channel.threads[-1]
    assert "was not ready in time" in text_of(thread.history()) and (await world.table()).phase.turn == 2
    await uma.slash("umpire rollback", game="1", turn="1", reason="a test")
    assert (await world.table()).phase.turn == 1


async def test_its_demo_plays_and_stops_if_its_recruit_is_refused(tmp_path, monkeypatch):
    assert "Victory" in await play_demo(Catalog(BLOTTO), tmp_path, None, {}, 1, str)
    monkeypatch.setattr(BLOTTO.rules, "recruit", lambda view: "9 9 9")
    with pytest.raises(Stuck, match="Round 1"):
        await play_demo(Catalog(BLOTTO), tmp_path, None, {}, 1, str)


async def test_it_can_have_a_league(world, uma):
    await uma.slash("league new", name="Cup", format="knockout", game="blotto")
    for player in (world.ann, world.bob):
        await player.slash("league join")
    await uma.slash("league start")
    assert "Round 1" in words(world.ann.dms[-1])
