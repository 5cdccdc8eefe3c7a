import discord
import pytest

from tests.harness import Player, files_of, labels, text_of, words


async def test_a_game_starts_with_a_card_a_thread_and_two_briefings(world):
    await world.ann.slash("game new", scenario="One Flag", map="caldera", settings="turn limit: 15")
    card = world.channel.last_message
    assert all(words in text_of([card]) for words in ("One Flag", "Caldera", "Turn limit: 15", "Ann"))
    assert "already in" in await world.ann.press(card, "Join")
    await world.bob.press(card, "Join")
    (thread,) = world.channel.threads
    assert "not read as orders" in words(thread.last_message)
    assert "Join" not in labels(world.channel.history()[0])
    for player in (world.ann, world.bob):
        welcome, briefing = player.dms
        assert (
            "flag" in words(welcome) and thread.mention in words(welcome) and "Balanced" in labels(briefing)
        )
        full = await player.dm("briefing")
        assert all(each in full for each in ("Objective", "balanced", "```"))
        assert files_of(briefing)


async def test_a_challenge_keeps_the_seat_and_pings_only_the_challenged(world):
    await world.ann.slash("game new", opponent=world.bob.member, side="Red")
    card = world.channel.last_message
    sent = next(r.json for r in world.env.http_requests if r.path == f"/channels/{world.channel.id}/messages")
    assert sent["allowed_mentions"] == {"parse": [], "users": [world.bob.user.id]}
    assert "kept for Bob" in await world.player("Cat").press(card, "Join")
    assert "Blue" in await world.bob.press(card, "Join")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"scenario": "slugfets"}, "Did you mean `slugfest`"),
        ({"game": "chess"}, "no game called"),
        ({"map": "moon"}, "`dust-bowl`"),
        ({"side": "green"}, "no side called"),
        ({"settings": "turn_limit=0"}, "like `turn_limit=15`"),
        ({"settings": "turnlimit=5"}, "Did you mean `turn_limit`"),
        ({"settings": "quick"}, "can't read the settings"),
        ({"settings": "min_exit=5"}, "only for the Breakthrough"),
    ],
)
async def test_bad_settings_say_why_and_start_nothing(world, options, cause):
    assert cause in await world.ann.slash("game new", **options)
    assert all(m.flags.ephemeral for m in world.channel.history())


async def test_nobody_plays_themselves(world):
    assert "against yourself" in await world.ann.slash("game new", opponent=world.ann.member)


async def test_missing_permissions_are_named(world):
    denied = discord.PermissionOverwrite(attach_files=False, create_public_threads=False)
    channel = world.guild.create_text_channel("strict", overwrites={world.env.bot.user: denied})
    assert "**Attach Files** and **Create Public Threads**" in await world.ann.slash("game new", channel)


async def test_names_stay_text(world):
    thread = await world.start(
        world.player("@everyone **x** <@1>"), world.player("`[a](https://b.c)" + "😀" * 12)
    )
    await world.player("Cat").slash("game list")
    told = text_of(thread.history())
    assert "@everyone" not in told and "**x**" not in told and "<@1>" not in told and "https://" not in told
    assert all(
        r.json["allowed_mentions"]["parse"] == []
        for r in world.env.http_requests
        if "content" in (r.json or {})
    )


async def test_cancelling(world):
    await world.open_lobby(world.ann)
    card = world.channel.last_message
    assert "Only a player" in await world.bob.press(card, "Cancel")
    assert "cancelled" in await world.ann.press(card, "Cancel")
    await world.start()
    assert "cancelled" in await world.bob.press((await world.bob.slash("game cancel")).last, "Yes")
    assert "cancelled" in words(world.ann.dms[-1])


async def test_a_game_under_way_cannot_be_cancelled(world, thread):
    assert "under way" in await world.ann.slash("game cancel")


async def test_resigning_asks_first(world, thread):
    question = await world.ann.slash("game resign")
    assert (await world.table()).game.status == "playing"
    await world.ann.press(question.last, "Yes")
    assert "Victory for 🔻 Red (Bob)" in words(thread.last_message)
    assert "You won" in words(world.bob.dms[-1])
    assert "is over" in await world.ann.dm("#1 all hold")


async def test_a_draw_needs_both_sides(world, thread):
    await world.ann.slash("game draw")
    offer = thread.last_message
    assert "other side" in await world.ann.press(offer, "Accept")
    assert "not playing" in await world.player("Cat").press(offer, "Accept")
    await world.bob.press(offer, "Play On")
    assert "lapsed" in await world.bob.press(offer, "Accept")
    await world.ann.slash("game draw")
    await world.play_step()
    assert "lapsed" in await world.bob.press(offer, "Accept")
    await world.bob.slash("game draw")
    await world.ann.slash("game draw")
    assert "A draw" in words(thread.last_message)


async def test_looking_things_up(world, thread):
    await world.play_step()
    await world.ann.dm("ready")
    cat = world.player("Cat")
    assert "Turn 2, waiting for **you**" in await world.bob.slash("game list")
    assert "(Ann): ready" in await cat.slash("game status")
    assert "**A** (" in await world.bob.slash("game status", thread)
    assert "Turn 1: results" in await cat.slash("game report")
    assert "deployment" in await cat.slash("game report", game="#1", turn=0)
    assert "turns 0 (the set-up) to 1" in await cat.slash("game report", turn=9)
    whole, close = [(await cat.slash("game board", **zoom)).last for zoom in ({}, {"zoom": "1611"})]
    assert len(world.picture(whole)) > len(world.picture(close))
    assert "not a hex" in await cat.slash("game board", zoom="moon")
    assert "no game #7" in await cat.slash("game board", game="7")
    assert "/game new" in await cat.slash("help")
    rules = await cat.slash("rules")
    assert "David Masad" in rules
    assert "Evade Engagement" in await cat.press(rules.last, "Combat")
    assert "Did you mean `combat`" in await cat.slash("rules", topic="combta")


async def test_autocomplete(world, thread):
    assert await world.ann.complete("game new", "scenario", "one flag") == ["one-flag"]
    assert "caldera" in await world.ann.complete("game new", "map")
    assert "turn_limit=20" in await world.ann.complete("game new", "settings")
    assert "foxtrot" in await world.ann.complete("game new", "game")
    assert await world.ann.complete("game new", "side", "bl") == ["blue"]
    assert await world.ann.complete("game status", "game") == ["1"]
    assert "0611" in await world.ann.complete("game board", "zoom", "blue")
    assert (await world.ann.complete("rules", "topic", "com"))[0] == "combat"


async def test_another_server_cannot_see_a_game(world, thread):
    elsewhere = world.new_guild()
    channel, stranger = elsewhere.create_text_channel("general"), Player(world, "Dan", elsewhere)
    assert "no game #1" in await stranger.slash("game board", channel, game="1")
    assert "no games yet" in await stranger.slash("game list", channel)


async def test_commands_work_in_a_dm_except_starting_a_game(world, thread):
    assert "**A** (" in await world.ann.slash_in_dm("game status")
    assert files_of((await world.ann.slash_in_dm("game board")).last)
    assert "in a server channel" in await world.ann.slash_in_dm("game new")
    assert "no game #1" in await world.player("Cat").slash_in_dm("game board", game="1")
