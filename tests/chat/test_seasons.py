"""Leagues, and what an umpire can do to keep one going."""

import pytest

from bot.host.community import standings
from bot.host.community.season import LoadedLeague
from bot.host.core.pace import DAY
from tests.harness import text_of, with_words, words


async def started(world, uma, count=4, **options):
    players = [world.ann, world.bob, *(world.player(f"P{number}") for number in range(3, count + 1))]
    await uma.slash("league new", name="Cup", format="round-robin", **options)
    for player in players:
        await player.slash("league join")
    await uma.slash("league start")
    return players


async def league(world):
    async with world.host.db.transaction() as tx:
        return await LoadedLeague.load(world.host, tx, 1)


async def running_games(world):
    return [
        await world.table(each.game_id) for each in (await league(world)).fixtures if each.status == "playing"
    ]


async def finish_round(world):
    """The player who joined the server later resigns."""
    for table in await running_games(world):
        loser = max(
            (player for player in world.players if table.seat_of(player.user.id)), key=world.players.index
        )
        await loser.confirm("game resign", game=str(table.game.id))
    await world.wait(10)


async def test_a_season_of_eight_through_a_holiday_a_drop_out_and_a_dispute(world, uma):
    players = await started(
        world, uma, 8, umpire=uma.member, pace="Mon/Thu 7pm New York", scenarios="KotH, ctf"
    )
    await finish_round(world)

    await uma.slash("league pause", length="until 20 Jan", reason="holiday")
    await finish_round(world)
    assert not await running_games(world) and "Paused until" in await world.ann.slash("league standings")
    await world.skip(20 * DAY)
    assert len(await running_games(world)) == 4

    await uma.slash("league pause", length="two weeks", reason="another")
    await world.skip(10 * DAY)
    await uma.slash("league resume", reason="back early")
    assert all(not table.clock.misses and table.clock.due % DAY == 0 for table in await running_games(world))

    zoe = world.player("Zoe")
    game = next(table for table in await running_games(world) if table.seat_of(players[2].user.id))
    answer = await uma.slash(
        "umpire substitute", game=str(game.game.id), side="P3", member=zoe.member, reason="left"
    )
    assert "`P3` has left league #1" in answer and (await world.table(game.game.id)).seat_of(zoe.user.id)
    await finish_round(world)

    disputed = next(table for table in await running_games(world) if table.seat_of(world.ann.user.id))
    number, own = str(disputed.game.id), disputed.seat_of(world.ann.user.id)
    rival = next(player for player in world.players if player.user.id == disputed.others(own)[0].user_id)
    for player in (world.ann, rival):
        await player.dm(f"#{number}\npincer\nready")
    await rival.dm(f"#{number} umpire: I never gave that")
    assert "I never gave that" in words(uma.dms[-1])
    assert "`pincer`" in await uma.slash("umpire orders", game=number, turn="0", reason="a dispute")
    await uma.confirm("umpire end", game=number, result="cancel", reason="a dispute")
    await uma.slash("league points", member=world.bob.member, points=-1, reason="rude")
    await uma.confirm("umpire end", game="1", result="draw", reason="on appeal")
    await world.wait(10)
    assert (
        len(with_words(world.channel, "cancelled, with no points"))
        == len(with_words(world.channel, "Corrected"))
        == 1
    )

    while await running_games(world):
        await finish_round(world)
    table, loaded = await world.ann.slash("league standings"), await league(world)
    assert loaded.league.status == "finished" and len(loaded.fixtures) == 28
    assert sum(row.points for row in loaded.table) == 27 * 2 - 1
    for shown in ("Zoe", "1 cancelled", "-1 by an umpire", "Corrected. Game #1,", f"Game #{number},"):
        assert shown in table
    assert "P3" not in table and b"Cancelled,Adjustment" in world.picture(table.last, "league-1.csv")


def powers(world):
    eve, room = world.player("Eve").member, world.guild.create_text_channel("elsewhere")
    game = {"game": "1"}
    return {
        "league replace": {"leaving": world.bob.member, "member": eve},
        "league pause": {},
        "league resume": {},
        "league points": {"member": world.bob.member, "points": 2},
        "league move": {"channel": room},
        "league umpire": {},
        "league withdraw": {"member": world.bob.member},
        "league cancel": {},
        "umpire attach": game,
        "umpire view": game,
        "umpire orders": game | {"turn": "0"},
        "umpire end": game | {"result": "red"},
        "umpire resolve": game,
        "umpire substitute": game | {"side": "red", "member": eve},
    }


@pytest.mark.parametrize("who", ["non-umpire", "playing umpire", "another server"])
async def test_no_power_over_a_league_or_its_games_is_open_to_others(world, uma, who):
    playing = world.moderator("Pam")
    await uma.slash("league new", name="Cup", format="round-robin")
    for player in (world.ann, world.bob, world.player("Cat"), playing):
        await player.slash("league join")
    await uma.slash("league start")
    await uma.slash("league pause", reason="so that there is something to resume")
    theirs = next(
        str(table.game.id) for table in await running_games(world) if not table.seat_of(playing.user.id)
    )
    tried, far = powers(world), world.new_guild()
    stranger = world.moderator("Far", far, room := far.create_text_channel("far"))
    asker, refusal = {
        "non-umpire": (world.player("Nan"), "Only umpires"),
        "playing umpire": (playing, "You play in"),
        "another server": (stranger, "There is no"),
    }[who]
    before = len(world.channel.history())
    for command, options in tried.items():
        options = options | ({"game": theirs} if "game" in options else {"league": "1"})
        if asker is stranger:
            options |= {key: stranger.member for key in ("member", "leaving") if key in options}
            options |= {"channel": room} if "channel" in options else {}
        assert refusal in await asker.slash(command, reason="because", **options), command
    refused = await asker.slash("dispatch", game=theirs, to="all", text="xyzzy")
    assert "Sent" not in refused and len(world.channel.history()) == before
    assert ("Only umpires" in await asker.slash("umpire new")) == (who == "non-umpire")


async def test_withdrawing_or_cancelling_names_the_games_that_it_would_end(world, uma):
    await started(world, uma)
    asked = await uma.slash("league withdraw", member=world.bob.member, reason="gone")
    assert "1 running game" in asked and "Bob" in asked and len(await running_games(world)) == 2
    await uma.press(asked.last, "Yes")
    asked = await uma.slash("league cancel", reason="over")
    assert len(await running_games(world)) == 1
    await uma.press(asked.last, "Yes")
    assert not await running_games(world)


async def test_an_entrant_has_one_allowance_of_pauses_for_the_whole_season(world, uma):
    players = await started(world, uma)
    table = next(table for table in await running_games(world) if table.seat_of(world.ann.user.id))
    await world.ann.slash("game pause", length="2 weeks")
    await next(player for player in players[1:] if table.seat_of(player.user.id)).slash("game pause")
    await world.skip(14 * DAY)
    await finish_round(world)
    assert "in a league, and you have used yours" in await world.ann.slash("game pause")


async def delete(world, channel):
    world.env.backend.delete_channel(channel.id)
    await world.wait()


async def test_a_league_whose_channel_is_deleted_waits_until_it_is_moved(world, uma):
    await started(world, uma)
    doomed, world.channel = world.channel, world.guild.create_text_channel("new")
    for player in world.players:
        player.channel = world.channel
    await delete(world, doomed)
    await finish_round(world)
    assert "/league move" in text_of(world.ann.dms) and not await running_games(world)
    await uma.slash("league move", channel=world.channel, reason="a new home")
    assert [table.game.channel_id for table in await running_games(world)] == [world.channel.id] * 2
    assert with_words(world.channel, "Round 2")


async def test_a_league_follows_the_servers_channel_and_deleted_settings_are_dropped(world, uma):
    old, roles = world.guild.create_text_channel("old"), [world.guild.create_role(name) for name in "AB"]
    await uma.slash("umpire setup", channel=old, role=roles[0], creators=roles[1])
    await started(world, uma)
    await uma.slash("umpire setup", channel=world.channel)
    await delete(world, old)
    assert {table.game.channel_id for table in await running_games(world)} == {world.channel.id}

    async def delete_roles():
        for role in roles:
            world.env.backend.delete_role(world.guild.id, role.id)

    await world.outage(60, delete_roles)
    await world.wait()
    assert "umpires' role was deleted" in words(uma.dms[-1]) and "everyone can now" in words(uma.dms[-1])
    assert "is open" in await world.open_lobby(world.player("Eve"))


def rename(world, player, nickname):
    world.env.backend.edit_member(world.guild.id, player.user.id, {"nick": nickname})


async def test_names_are_as_they_are_now_and_never_alike(world, uma):
    ann, bob, third, fourth = await started(world, uma)
    await finish_round(world)
    for player, nickname in ((ann, "Alex"), (bob, "ALEX "), (third, "山田太郎"), (fourth, "Dee")):
        rename(world, player, nickname)
        await player.slash("help")
    board = await ann.slash("leaderboard")
    assert "`Alex (Ann)`" in board and "(Bob)`" in board and "`山田太郎`" in board and "`Dee`" in board
    assert sorted(standings._labels(await league(world)).values()) == [
        "@P3",
        "ALEX (Bob)",
        "Alex (Ann)",
        "Dee",
    ]
    rename(world, bob, "Bo")
    assert "`Alex`" in await bob.slash("leaderboard")


async def test_a_replaced_moderator_gains_no_powers_and_is_not_seated_again(world, uma):
    pam = world.moderator("Pam")
    await uma.slash("league new", name="Cup", format="round-robin")
    for player in (world.ann, world.bob, world.player("Cat"), pam):
        await player.slash("league join")
    await uma.slash("league start")
    played = {bool(table.seat_of(pam.user.id)): str(table.game.id) for table in await running_games(world)}
    await finish_round(world)
    await uma.slash("league replace", leaving=pam.member, member=world.player("Zoe").member, reason="left")
    assert "You play in" in await pam.slash("league points", member=world.ann.member, points=9, reason="x")
    assert "You play in" in await pam.slash("umpire end", game=played[False], result="draw", reason="x")
    assert "has left this game's league" in await uma.slash(
        "umpire rollback", game=played[True], turn="0", reason="x"
    )


async def test_both_games_of_a_match_share_one_allowance(world, uma):
    await started(world, uma, 2, scenarios="assault")
    for game, length, days in (("1", "14 days", 0), ("2", "14 days", 13)):
        await world.ann.slash("game pause", game=game, length=length)
        assert "is paused" in await world.bob.slash("game pause", game=game)
        await world.skip(days * DAY + 10)
    await world.bob.slash("game resume", game="2")
    assert "Ask for that" in await world.ann.slash("game pause", game="2", length="2 days")
