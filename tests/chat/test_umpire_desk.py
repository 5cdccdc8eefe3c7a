"""What an umpire can do, and what everyone is told of it."""

import discord
import pytest

from bot.host.core.pace import DAY, HOUR
from tests.harness import Player, labels, text_of, with_words, words

BOTH = pytest.mark.parametrize("game", ["foxtrot", "fortress"])


async def test_setup_picks_the_role_the_channel_and_the_defaults(world, uma):
    role, arena = world.guild.create_role("Umpires"), world.guild.create_text_channel("arena")
    answer = await uma.slash("umpire setup", role=role, channel=arena, pace="12h", missed="forfeit")
    assert role.mention in answer and "every permission that I need" in answer
    assert "**Umpire Uma** changed the set-up" in words(arena.last_message)
    await world.open_lobby(world.ann)
    assert "12 hours a turn" in text_of([arena.last_message]) and "forfeited" in text_of([arena.last_message])
    vic = Player(world, "Vic", roles=[role])
    assert "1 open game" in await vic.slash("umpire overview")
    assert "takes the Manage Server" in await vic.slash("umpire setup", clear="role")
    assert "not everyone can be one" in await uma.slash("umpire setup", role=world.guild.default_role)
    assert "wherever `/game new` is typed" in await vic.slash("umpire setup", clear="channel")
    assert "Usual pace: by post, 12 hours" in await world.ann.slash("umpire log")


async def test_setup_names_each_missing_permission(world, uma):
    denied = discord.PermissionOverwrite(attach_files=False, create_public_threads=False)
    arena = world.guild.create_text_channel("arena", overwrites={world.guild.default_role: denied})
    answer = await uma.slash("umpire setup", channel=arena)
    assert "I lack **Attach Files** and **Create Public Threads**" in answer
    assert "without **Attach Files**" in await world.open_lobby(world.ann)


async def test_creation_can_be_limited_to_a_role(world, uma):
    role = world.guild.create_role("Members")
    await uma.slash("umpire setup", creators=role)
    assert f"only {role.mention} can start" in await world.open_lobby(world.ann)
    await world.start(Player(world, "Cat", roles=[role]), world.ann)
    assert (await world.table()).game.status == "playing"


async def test_a_barred_member_neither_starts_nor_joins(world, uma):
    await world.open_lobby(world.ann)
    card = world.channel.last_message
    await uma.slash("umpire bar", member=world.bob.user, reason="@everyone **rude**")
    assert "barred Bob from new games.\nReason: `@everyone **rude**`" in words(world.channel.last_message)
    assert "barred" in await world.open_lobby(world.bob) and "barred" in await world.bob.press(card, "Join")
    await uma.slash("umpire unbar", member=world.bob.user, reason="said sorry")
    assert "You are **" in await world.bob.press(card, "Join")


async def test_a_challenge_can_be_declined_and_the_challenger_blocked(world):
    await world.ann.slash("game new", opponent=world.bob.user)
    assert "no challenge to answer" in await world.player("Cat").press(world.channel.last_message, "Decline")
    await world.bob.press(world.channel.last_message, "Decline")
    assert "declined" in words(world.ann.dms[-1])
    await world.ann.slash("game new", opponent=world.bob.user)
    await world.bob.press(world.channel.last_message, "Block")
    assert "can't be challenged" in await world.ann.slash("game new", opponent=world.bob.user)
    await world.open_lobby(world.bob)
    assert "can't take a seat" in await world.ann.press(world.channel.last_message, "Join")
    await world.bob.slash("game unblock", member=world.ann.user)
    assert "You are **" in await world.ann.press(world.channel.last_message, "Join")


async def test_the_overview_puts_late_games_first(world, uma):
    await world.start(pace="3 days")
    await world.start(game="fortress", pace="1 day")
    await world.skip(25 * HOUR)
    answer = await uma.slash("umpire overview")
    assert "late: Ann" in answer and labels(answer.last) == ["#2", "#1"]


async def test_pause_stops_the_clock_until_an_umpire_resumes(world, uma):
    thread = await world.start(pace="1 day")
    await uma.slash("umpire pause", thread, reason="holidays", length="10 days")
    assert "paused the game for 10 days.\nReason: `holidays`" in words(thread.last_message)
    assert "only a pause that they agreed" in await world.ann.slash("game resume")
    await world.skip(5 * DAY)
    await uma.slash("umpire resume", game="#1", reason="back")
    assert (await world.table()).clock.due == pytest.approx(world.now() + DAY, abs=10)
    assert "Say which game" in await uma.slash("umpire pause", reason="which?")
    assert "Give a reason" in await uma.slash("umpire pause", thread, reason=" . ")
    assert not (await world.table()).clock.pause


async def test_repeated_taps_do_not_stack_extensions(world, uma):
    thread = await world.start(pace="1 day")
    due = (await world.table()).clock.due
    desk = await uma.press((await uma.slash("umpire overview")).last, "#1")
    await uma.fill_in(await uma.press(desk.last, "Extend"), length="2 hours", reason="asked")
    assert "a moment ago" in await uma.slash("umpire extend", thread, length="2h", reason="asked")
    await world.skip(HOUR)
    assert "added nothing" in await uma.fill_in(
        await uma.press(desk.last, "Extend"), length="2 hours", reason="asked"
    )
    assert "14 days in all" in await uma.slash("umpire extend", thread, length="2 weeks", reason="more")
    assert (await world.table()).clock.due == pytest.approx(due + 2 * HOUR, abs=1)
    assert len(with_words(thread, "extended Set-up by 2 hours")) == 1


@BOTH
async def test_resolve_now_plays_one_step_however_often_it_is_sent(world, uma, game):
    thread = await world.start(game=game)
    await uma.slash("umpire resolve", thread, reason="get on")
    assert "a moment ago" in await uma.slash("umpire resolve", thread, reason="get on")
    table = await world.table()
    assert table.step.number == 1 and not table.clock.misses


async def test_a_substitute_takes_over_the_saved_orders(world, thread, uma):
    cat = world.player("Cat")
    await world.bob.dm("a 2511 ready")
    assert await uma.complete("umpire substitute", "side", game="1") == ["blue", "red"]
    await uma.slash("umpire substitute", thread, side="Red", member=cat.member, reason="Bob is ill")
    assert with_words(thread, "gave Red's seat to Cat")
    card = await cat.press(thread.last_message, "Order by Tapping")
    assert "2511" in card and "Not ready yet" in card


async def test_an_umpire_ends_a_game_and_can_correct_the_result(world, thread, uma):
    await uma.confirm("umpire end", thread, result="red", reason="conduct")
    assert "You won" in words(world.bob.dms[-1]) and "Victory for 🔻 Red" in words(thread.last_message)
    await uma.confirm("umpire end", thread, result="Draw", reason="appeal")
    log = await world.ann.slash("game log")
    assert log.text.index("a win for Red") < log.text.index("changed game #1 to a draw")
    assert (await world.table()).game.winner is None and "holds up" in await world.ann.slash("game verify")


async def test_the_pace_of_a_running_game_can_be_changed(world, thread, uma):
    await uma.slash("umpire pace", thread, pace="2 days", reason="too slow")
    assert "Orders are due" in words(thread.last_message)
    assert "2 days a turn" in text_of(world.channel.history())


async def test_looking_at_secret_orders_is_announced_but_they_are_not(world, thread, uma):
    await world.ann.dm("Alpha to 0804 pls")
    answer = await uma.slash("umpire orders", thread, reason="a dispute")
    assert "`Alpha to 0804 pls`" in answer and "As understood" in answer
    assert "looked at the secret orders for Turn 1" in words(thread.last_message)
    assert "0804" not in text_of(thread.history()[-1:]) + (await world.bob.slash("game log")).text
    assert "only while they are locked" in await uma.slash(
        "umpire rewrite", thread, side="blue", orders="a hold", reason="x"
    )


async def umpired_turn(world, uma):
    thread = await world.start(umpire=uma.member, pace="1 day")
    await world.play_step()
    await uma.press((await uma.press(thread.last_message, "Review")).last, "Carry Out")
    await world.ann.dm("a 0804 ready")
    await world.bob.dm("all hold ready")
    return thread


async def test_an_umpire_reviews_rewrites_and_carries_out_without_seeing_the_dice(world, uma):
    thread = await umpired_turn(world, uma)
    assert "Turn 1** waits for you" in words(uma.dms[-1])
    assert "locked" in await world.ann.dm("a 0905")
    await world.restart()
    sheet = await uma.press(thread.last_message, "Review")
    assert "`a 0804 ready`" in sheet
    refused = await uma.fill_in(await uma.press(sheet.last, "Rewrite Blue"), "a 0704; z 9999", reason="typo")
    assert "❌" in refused and "unchanged" in refused
    sheet = await uma.fill_in(await uma.press(sheet.last, "Rewrite Blue"), "a 0704", reason="typo")
    assert "0804" in words(world.ann.dms[-1]) and "0704" in words(world.ann.dms[-1])
    assert "0704" not in text_of(thread.history()[-3:]) + (await world.bob.slash("game log")).text + str(
        (await world.record())["log"]
    )
    assert (await world.table()).step.dice_key.hex() not in str([r.json for r in world.env.http_requests])
    await uma.press(sheet.last, "Carry Out")
    assert "earlier turn" in await uma.press(sheet.last, "Carry Out")
    assert "0704" in (
        await world.table()
    ).step.orders and "Before the umpire's rewrite" in await world.unveiled(thread)
    log = await world.bob.slash("game log")
    assert "Was: `A" in log and "0704" in log and log.text.count("looked at") == 2
    assert "holds up" in await world.bob.slash("game verify")


async def test_if_the_umpire_does_not_come_the_orders_run_after_one_grace_period(world, uma):
    thread = await umpired_turn(world, uma)
    await world.skip(5 * HOUR)
    assert (await world.table()).phase.turn == 1
    await world.skip(2 * HOUR)
    assert (await world.table()).phase.turn == 2 and with_words(thread, "**Turn 1: ")


async def test_only_an_umpire_who_is_not_playing_can_be_named(world, uma):
    assert "not an umpire here" in await world.ann.slash("game new", umpire=world.bob.user)
    assert "own game" in await uma.slash("game new", umpire=uma.member)
    await world.ann.slash("game new", umpire=uma.member)
    assert "closed to its umpire" in await uma.press(world.channel.last_message, "Join")
