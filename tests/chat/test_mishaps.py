"""Faults in the rules, and threads, permissions, players and disks that go away."""

import sqlite3

import discord
import pytest

from bot.adjudicate import judge
from bot.chat import pages
from bot.chat.traffic import MOST_A_MINUTE
from bot.games import CATALOG
from bot.host.core import admission
from bot.host.core.pace import HOUR
from db import steps
from tests.harness import components, text_of, with_words, words


def broken(*secrets):
    raise ValueError(str(secrets))


@pytest.mark.parametrize("game", ["foxtrot", "fortress"])
async def test_a_crash_in_the_resolver_is_not_retried_for_ever(world, uma, monkeypatch, game):
    await uma.slash("umpire setup")
    thread = await world.start(game=game, pace="1 day")
    await world.start(game="fortress" if game == "foxtrot" else "foxtrot")
    with monkeypatch.context() as patch:
        patch.setattr(type(CATALOG[game].rules), "resolve", broken)
        await world.play_step(1)
        assert "halted game #1" in words(uma.dms[-1])
        await world.play_step(2)
        assert (await world.table(2)).step.number == 1
        for _ in range(4):
            await world.restart()
            await world.skip(20 * HOUR)
        world.errors_expected = 3
        assert "stopped trying" in words(thread.last_message)
        (case,) = (world.path.parent / "faults").iterdir()
        with pytest.raises(ValueError):
            judge(case, CATALOG)
    assert judge(case, CATALOG).ruling.text
    await uma.slash("umpire resume", thread, reason="upgraded")
    table = await world.table()
    assert table.step.number == 1 and not table.clock.misses


async def test_a_board_that_cannot_be_drawn_does_not_hold_up_its_report(world, thread, monkeypatch):
    monkeypatch.setattr((await world.table()).hosted.painter, "scene", broken)
    world.errors_expected = 3
    await world.play_step()
    assert "could not draw" in words(thread.last_message) and with_words(thread, "**Turn 1: ")


async def test_a_locked_thread_is_replaced(world, thread):
    metadata = world.env.backend.channels[thread.id].thread_metadata
    metadata.archived = metadata.locked = True
    await world.play_step()
    new = world.channel.threads[-1]
    assert new.id != thread.id and with_words(new, "deleted or locked") and with_words(new, "**Turn 1: ")


async def test_a_lost_permission_is_named_once_and_the_posts_follow_when_it_is_mended(world, thread, uma):
    await uma.slash("umpire setup")
    (role_id,) = world.env.backend.guilds[world.guild.id].members[world.env.backend.bot_user.id].role_ids
    granted = world.env.backend.guilds[world.guild.id].roles[role_id].permissions
    world.env.backend.edit_role(
        world.guild.id, role_id, {"permissions": granted & ~discord.Permissions.attach_files.flag}
    )
    await world.play_step()
    await world.skip(HOUR)
    await world.play_step()
    for person in (uma, world.ann):
        assert text_of(person.dms).count("I lack **Attach Files** there") == 1
    assert "Turn 2: results" in await world.ann.slash("game report")
    world.env.backend.edit_role(world.guild.id, role_id, {"permissions": granted})
    await uma.slash("umpire setup")
    await world.wait()
    assert [len(with_words(thread, f"**Turn {turn}: ")) for turn in (1, 2)] == [1, 1]
    assert not (await world.table()).clock.cut_off


async def test_a_game_whose_channel_is_deleted_can_be_moved(world, thread, uma):
    annex = world.guild.create_text_channel("annex")
    for channel in (thread, world.channel):
        world.env.backend.delete_channel(channel.id)
    await world.play_step()
    assert "`/umpire move`" in text_of(world.bob.dms)
    await uma.slash("umpire move", annex, channel=annex, game="1", reason="deleted by mistake")
    assert len(with_words(annex.threads[0], "**Turn 1: ")) == 1 and len(with_words(annex, "Game #1 ·")) == 1


async def test_a_player_who_leaves_the_server_is_replaced(world, thread):
    await world.bob.dm("ready")
    world.guild.remove_member(world.bob.member)
    world.bob.close_dms()
    await world.ann.dm("ready")
    assert "Red (Bob) has left the server" in words(thread.last_message)
    assert "You are" in await world.player("Cat").press(thread.last_message, "Take")


async def test_orders_sent_while_the_disk_is_full_are_saved_later_and_in_order(world, thread, monkeypatch):
    async def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(steps, "save_draft", full)
        assert "can't save anything" in await world.ann.dm("a 0804")
        assert "can't save anything" in await world.ann.dm("a 0905")
    await world.wait()
    assert "0905" in (await world.table()).orders["blue"][0] and "0905" in words(world.ann.dms[-1])


async def test_an_answer_that_was_lost_is_made_good(world, thread):
    world.env.inject_error("POST", f"/channels/{world.ann.user.dm_channel.id}/messages", status=503)
    assert not (await world.ann.dm("a 0804")).messages
    await world.wait(10)
    assert text_of(world.ann.dms).count("my answer was lost") == 1 and "0804" in words(world.ann.dms[-1])


async def test_a_flood_of_messages_is_put_off_and_not_lost(world, thread):
    for _ in range(MOST_A_MINUTE):
        world.env.bot.responder.throttle.count(world.ann.user.id)
    assert "read the rest in a minute" in await world.ann.dm("a 0804")
    assert not (await world.ann.dm("a 0905")).messages
    assert "Try again in a minute" in await world.ann.slash("game list")
    assert "Saved." in await world.bob.dm("a 2511")
    await world.skip(60)
    assert "0905" in (await world.table()).orders["blue"][0]


async def test_open_games_are_limited(world, monkeypatch):
    monkeypatch.setattr(admission, "MOST_GAMES_EACH", 1)
    monkeypatch.setattr(admission, "MOST_GAMES_IN_SERVER", 2)
    await world.open_lobby(world.ann)
    assert "You are in 1 open games, which is the limit" in await world.open_lobby(world.ann)
    await world.open_lobby(world.bob)
    assert "This server has 2 open games" in await world.open_lobby(world.player("Cat"))


async def test_an_answer_cut_short_between_its_pages_is_made_good_once(world, thread, monkeypatch):
    monkeypatch.setattr(pages, "_MOST_IN_CARD", 1000)
    monkeypatch.setattr(pages, "PAGE", 1000)
    answer = await world.ann.dm("a 0804\n" + "\n".join(f"F: 44{n:02d} {'nonsense ' * 12}" for n in range(14)))
    assert len(answer.messages) > 1
    world.env.backend.delete_message(answer.last.channel.id, answer.last.id)
    for _ in range(2):
        await world.restart()
    assert text_of(world.ann.dms).count("my answer was lost") == 1 and components(world.ann.dms[-1])
