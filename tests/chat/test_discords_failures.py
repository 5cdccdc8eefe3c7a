"""Posts that Discord refuses, its cap on threads, its outages, and commands that it garbles."""

import asyncio
import logging

import discord
import pytest

from bot.chat.interactions import person
from bot.host.core.pace import DAY, HOUR, MINUTE
from bot.host.inbound import bookmarks
from tests.harness import files_of, is_card, running, text_of, with_words, words

EXPLICIT, TOO_LARGE, AUTOMOD, OPENING_TOO_FAST, TOO_MANY_THREADS = 20009, 40005, 200000, 40003, 160006


def messages_of(channel):
    return f"/channels/{channel.id}/messages"


def refusing(world, channel, refusal, only_files=False):
    """Gives the list in which each refused request is noted."""
    refused = []

    def refuse(method, path, files):
        if (method, path) == ("POST", messages_of(channel)) and (files or not only_files):
            refused.append(path)
            return refusal
        return None

    world.strict.refuse = refuse
    return refused


def warnings_of(world):
    return "\n".join(record.getMessage() for record in world.log.records if record.levelno == logging.WARNING)


@pytest.mark.parametrize("refusal", [(400, EXPLICIT), (413, TOO_LARGE)])
async def test_a_card_or_an_answer_whose_picture_is_refused_comes_without_it(world, thread, refusal):
    refusing(world, world.ann.user.dm_channel, refusal, only_files=True)
    await world.play_step()
    card, answer = world.ann.dms[-1], (await world.ann.dm("a 0804")).last
    assert "Turn 2" in words(card) and "would not take the picture" in words(card) and not files_of(card)
    assert "0804" in words(answer) and not with_words(thread, "refused")


async def test_a_result_whose_picture_is_refused_comes_without_it(world, thread):
    refusing(world, thread, (400, EXPLICIT), only_files=True)
    await world.play_step()
    assert "Turn 1:" in words(thread.last_message) and not files_of(thread.last_message)


async def test_a_dm_refused_for_good_goes_to_the_thread_and_holds_up_no_deadline(world, uma):
    await uma.slash("umpire setup")
    thread = await world.start(pace="1 day")
    await world.ann.dm("balanced\nready")
    refused = refusing(world, world.ann.user.dm_channel, (400, EXPLICIT))
    await world.bob.dm("balanced\nready")
    assert len(refused) == 2 and str(EXPLICIT) in words(uma.dms[-1])
    assert f"<@{world.ann.user.id}>, it is your move (Turn 1)" in words(thread.last_message)
    for hours in (22, 2.5, 6):
        await world.skip(hours * HOUR)
    assert (await world.table()).phase.turn == 2 and len(refused) < 10


async def test_a_result_refused_for_good_does_not_hold_up_the_thread(world, thread, uma):
    await uma.slash("umpire setup")
    world.env.inject_error("POST", messages_of(thread), status=400, code=AUTOMOD, times=2)
    await world.play_step()
    assert "`/game report`" in words(thread.last_message) and str(AUTOMOD) in words(uma.dms[-1])
    await world.play_step()
    assert "Turn 2:" in words(thread.last_message)


async def test_a_thread_that_takes_nothing_is_not_told_so_for_ever(world, uma):
    thread = await world.start(umpire=uma.member)
    refused = refusing(world, thread, (400, AUTOMOD))
    await world.play_step()
    assert 0 < len(refused) < 10


async def test_a_briefing_is_sent_when_the_block_on_opening_dms_clears(world):
    refused = refusing(world, world.bob.user.dm_channel, (400, OPENING_TOO_FAST))
    thread = await world.start(pace="1 day")
    due = (await world.table()).clock.due
    for _ in range(16):
        await world.skip(MINUTE)
    assert len(with_words(thread, "holding up my DM")) == 1 and not world.bob.dms and len(refused) < 25
    world.strict.refuse = None
    await world.skip(6 * MINUTE)
    assert "You are" in words(world.bob.dms[0]) and [is_card(dm) for dm in world.bob.dms] == [False, True]
    assert (await world.table()).clock.due == due


async def test_a_run_of_closed_dms_is_logged_as_a_possible_quarantine(world):
    players = [world.player(f"P{number}") for number in range(6)]
    for player in players:
        player.close_dms()
    for pair in (players[:2], players[2:4]):
        await world.start(*pair)
    assert "quarantine" not in warnings_of(world)
    await world.start(*players[4:])
    assert warnings_of(world).count("quarantine") == 1


async def resign(player):
    await player.press((await player.slash("game resign")).last, "Yes")


def is_archived(world, thread):
    return world.env.backend.channels[thread.id].thread_metadata.archived


async def test_at_the_cap_a_finished_games_thread_makes_room(world, thread):
    await resign(world.bob)
    world.strict.refuse = lambda method, path, files: (
        path.endswith("/threads") and not is_archived(world, thread) and (400, TOO_MANY_THREADS)
    )
    second = await world.start()
    assert second.id != thread.id and "Exercise Foxtrot" in text_of(second.history())


async def test_with_no_room_for_a_thread_results_go_to_the_channel_until_there_is(world):
    world.strict.refuse = lambda method, path, files: path.endswith("/threads") and (400, TOO_MANY_THREADS)
    await world.open_lobby(world.ann)
    await world.bob.press(world.channel.last_message, "Join")
    await world.play_step()
    assert "Set-up:" in words(world.channel.last_message) and "Game #1 is posted here" in words(
        world.channel.last_message
    )
    world.strict.refuse = None
    await world.play_step()
    assert "Turn 1:" in words(world.channel.threads[0].last_message)


async def test_a_thread_is_archived_a_day_after_its_game_and_again_after_a_rollback(world, thread, uma):
    for _ in range(2):
        await resign(world.bob)
        await world.skip(23 * HOUR)
        assert not is_archived(world, thread)
        await world.skip(2 * HOUR)
        assert is_archived(world, thread)
        await uma.slash("umpire rollback", game="1", turn="0", reason="a slip")


async def test_clocks_stop_for_a_servers_outage_and_no_others(world):
    thread, elsewhere = await world.start(pace="5 minutes"), world.new_guild()
    room = elsewhere.create_text_channel("room")
    cat, dan = (type(world.ann)(world, name, elsewhere, channel=room) for name in ("Cat", "Dan"))
    await world.open_lobby(cat, pace="5 minutes")
    await dan.press(room.last_message, "Join")
    due, state = (await world.table()).clock.due, world.env.bot._connection
    state.parse_guild_delete({"id": world.guild.id, "unavailable": True})
    for _ in range(12 * 15):
        await world.wait()
    world.env.bot.get_guild(world.guild.id).unavailable = False
    await world.wait(10)
    stopped, running_on = await world.table(1), await world.table(2)
    assert stopped.step.number == 0 and not stopped.clock.misses and running_on.step.number > 0
    assert stopped.clock.due == pytest.approx(due + 15 * MINUTE, abs=15) and with_words(thread, "added that")


async def test_an_umpires_rights_are_those_that_come_with_the_interaction(world, thread, uma):
    cached = world.env.bot.get_guild(world.guild.id)
    role = cached.get_role(next(role.id for role in cached.roles if role.name == "Mods"))
    role._permissions = 0
    assert "Only umpires" not in await uma.slash("umpire overview")
    cached.default_role._permissions = discord.Permissions(manage_guild=True).value
    assert "Only umpires" in await world.player("Eve").slash("umpire overview")
    sent = {
        "user": {"id": 5, "username": "x", "discriminator": "0", "avatar": None},
        "roles": ["77"],
        "flags": 0,
    }
    assert 77 in person(discord.Member(data=sent, guild=cached, state=world.env.bot._connection)).roles


async def test_an_option_that_cannot_be_used_is_answered(world, uma):
    del world.env.bot.get_guild(world.guild.id)._channels[
        (other := world.guild.create_text_channel("other")).id
    ]
    assert "could not use one of those options" in await uma.slash("umpire setup", channel=other)
    assert isinstance(world.env._errors.pop(), discord.app_commands.TransformerError)


async def test_a_refused_command_sync_stops_nothing_and_is_tried_again(world, thread):
    await world.host.remember("commands", "an older release's")
    world.env.inject_error("PUT", "/applications/*/commands", status=400, code=50035)
    await world.restart()
    await world.play_step()
    assert (await world.table()).phase.turn == 2 and "Could not sync" in warnings_of(world)
    await world.skip(16 * MINUTE)
    assert await world.host.recall("commands") != "an older release's"


async def test_the_bookmark_moves_with_each_turn_so_a_restart_reads_little(world, thread):
    await world.play_step()
    await world.bob.dm("ready")
    await world.ann.dm("ready")
    await world.ann.dm("a 0804")
    read_to = (await bookmarks.bookmark(world.host, world.ann.user.id)).read_to
    unread = [message for message in world.ann.user.dm_channel.history() if message.id > read_to]
    assert [message.content for message in unread if message.author.id == world.ann.user.id] == ["a 0804"]


async def test_a_fresh_database_repeats_no_nonce(tmp_path):
    nonces = []
    for name in ("first", "second"):
        async with running(tmp_path / f"{name}.sqlite3") as world:
            await world.start()
            bodies = [request.json for request in world.env.http_requests if isinstance(request.json, dict)]
            nonces.append({body["nonce"] for body in bodies if "nonce" in body})
    assert nonces[0] and not nonces[0] & nonces[1]


async def test_an_umpires_form_opens_while_the_game_is_busy(world, thread, uma):
    desk = await uma.press((await uma.slash("umpire overview")).last, "#1")
    async with world.host.lock_table(1):
        world.env.bot.courier.play_on = lambda game_id: asyncio.sleep(0)
        assert (await uma.press(desk.last, "Pause")).result.modal


async def test_nobody_gets_a_dm_before_they_have_used_the_bot(world, uma):
    cat, other_umpire = world.player("Cat"), world.moderator("Ola")
    await world.open_lobby(world.ann, opponent=cat.member)
    await world.ann.slash("game cancel")
    thread = await world.start(umpire=uma.member)
    await world.play_step(2)
    assert f"<@{uma.user.id}> ⚖️" in text_of(thread.history())
    await other_umpire.slash("umpire substitute", thread, side="red", member=cat.member, reason="Bob is ill")
    await world.skip(DAY / 2)
    assert not cat.dms and not uma.dms
    await cat.slash("game status")
    await world.skip(DAY)
    assert cat.dms and not uma.dms


async def test_a_servers_owner_is_not_told_of_a_fault_unasked(world, thread):
    world.env.inject_error("POST", messages_of(thread), status=403, code=50013, times=None)
    await world.play_step()
    opened = [
        each.json["recipient_id"] for each in world.env.http_requests if each.path == "/users/@me/channels"
    ]
    assert "can't post game #1" in text_of(world.ann.dms)
    assert set(map(int, opened)) == {world.ann.user.id, world.bob.user.id}
