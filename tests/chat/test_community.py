"""Ratings, leagues, rematches and followers."""

import csv
import json

import pytest

from tests.harness import files_of, text_of, with_words, words


async def test_ratings_follow_results_and_their_corrections(world, thread, uma):
    await world.bob.press((await world.bob.slash("game resign")).last, "Yes")
    first = await world.ann.slash("leaderboard")
    assert "1. `Ann`" in first and "won 1, lost 0" in await world.ann.slash("profile")
    await uma.confirm("umpire end", thread, result="red", reason="appeal")
    assert (await world.ann.slash("leaderboard")).text == first.text.replace("Ann", "#@").replace(
        "Bob", "Ann"
    ).replace("#@", "Bob")
    await uma.slash("umpire rollback", thread, turn="0", reason="replay it")
    assert "`Ann`" not in await world.ann.slash("leaderboard")


@pytest.mark.parametrize("why", ["computer", "suggest", "edit"])
async def test_some_games_are_unrated_unless_an_umpire_says_so(world, uma, why):
    if why == "computer":
        await world.ann.slash("game new", computer="random", suggest=False)
    else:
        await world.start(suggest=why == "suggest")
    if why == "edit":
        await world.play_step()
        await uma.slash("umpire edit", game="1", changes="remove red a1", reason="x")
    await uma.confirm("umpire end", game="1", result="blue", reason="x")
    assert "1 unrated game" in await world.ann.slash("profile")
    await uma.slash("umpire rate", game="1", rated=True, reason="it was fair")
    assert "1. `Ann`" in await world.ann.slash("leaderboard")


async def test_a_rematch_swaps_the_sides_once(world, thread):
    await world.bob.press((await world.bob.slash("game resign")).last, "Yes")
    ended = thread.last_message
    assert "for the players" in await world.player("Cat").press(ended, "Rematch")
    assert "game #2" in await world.ann.press(
        ended, "Rematch"
    ) and "already in game #2" in await world.ann.press(ended, "Rematch")
    await world.bob.press(ended, "Rematch")
    table = await world.table(2)
    assert [seat.name for seat in table.seats] == ["Bob", "Ann"] and table.game.status == "playing"


async def test_a_follower_gets_public_results_until_they_stop(world, thread):
    cat = world.player("Cat")
    await cat.slash("game follow")
    await world.play_step()
    assert "**Turn 1: " in text_of(cat.dms) and world.picture(cat.dms[-1]) == world.picture(
        thread.last_message
    )
    assert json.loads(world.picture((await cat.slash("privacy")).last))["games_followed"] == [{"game_id": 1}]
    await cat.press(cat.dms[-1], "Unfollow")
    await world.play_step()
    assert "Turn 2: results" not in text_of(cat.dms)


async def test_open_games_and_seats_are_listed(world, thread, uma):
    await uma.slash("umpire substitute", thread, side="red", reason="gone")
    await world.open_lobby(world.bob)
    cat = world.player("Cat")
    listed = await cat.slash("game open")
    assert "You are" in await cat.press(listed.last, "#1: Take") and "You are" in await cat.press(
        listed.last, "Join #2"
    )
    assert "No game here needs" in await cat.slash("game open")


async def seven_signed_up(world, uma, **options):
    players = [world.player(name) for name in ("=1+1", "P2", "P3", "P4", "P5", "P6", "Zebedee")]
    await uma.slash("league new", name="Winter **Cup**", **options)
    card = world.channel.last_message
    for player in players:
        await player.press(card, "Sign Up")
    assert "Only umpires" in await players[0].slash("league start")
    await uma.slash("league start")
    return players


async def running_games(world):
    async with world.host.db.transaction() as tx:
        return await tx.all(
            int, "SELECT id FROM games INDEXED BY games_playing WHERE status = 'playing' ORDER BY +id"
        )


async def play_round(world, players):
    """The player who signed up later resigns."""
    rank = {player.user.id: index for index, player in enumerate(players)}
    for game_id in await running_games(world):
        loser = players[max(rank[seat.user_id] for seat in (await world.table(game_id)).seats)]
        await loser.press((await loser.slash("game resign", game=str(game_id))).last, "Yes")
    await world.wait(10)


async def overturn(world, uma, game_id):
    table = await world.table(game_id)
    loser = next(seat for seat in table.seats if seat.side != table.game.winner)
    await uma.confirm("umpire end", game=str(game_id), result=loser.side, reason="an appeal")
    await world.wait(10)
    return loser


async def test_a_round_robin_of_seven_through_a_restart_a_withdrawal_and_a_correction(world, uma):
    players = await seven_signed_up(world, uma, format="round-robin", scenarios="Slugfest, king of the hill")
    assert len(await running_games(world)) == 3 and "Turn limit: 30" in text_of(world.channel.history())
    await play_round(world, players)
    await world.restart()
    assert (await world.table(4)).description.name == "King of the Hill"
    await players[6].press((await players[6].slash("league withdraw")).last, "Yes")
    while await running_games(world):
        await play_round(world, players)
    assert len(with_words(world.channel, "**Round ")) == 7 and "=1+1 is the champion" in words(
        world.channel.last_message
    )
    async with world.host.db.transaction() as tx:
        sql = (
            "SELECT game_id FROM seats JOIN holders ON seat_id = id"
            " WHERE user_id IN (?, ?) GROUP BY game_id HAVING count(*) = 2"
        )
        decider = await tx.one(int, sql, players[0].user.id, players[1].user.id)
    await overturn(world, uma, decider)
    assert "P2 is the champion" in words(world.channel.last_message) and files_of(world.channel.last_message)
    await players[6].press(
        (await players[6].press((await players[6].slash("privacy")).last, "Delete")).last, "Yes"
    )
    sheet = world.picture((await world.ann.slash("league standings")).last, "league-1.csv").decode(
        "utf-8-sig"
    )
    rows = list(csv.reader(sheet.splitlines()))
    assert [row[1:3] for row in rows[1:3]] == [["P2", "12"], ["'=1+1", "10"]] and rows[-1][1] == "(erased)"


async def test_a_knockout_of_seven_through_a_restart_a_withdrawal_and_a_correction(world, uma):
    players = await seven_signed_up(world, uma, format="knockout", scenarios="slugfest, assault")
    assert len(await running_games(world)) == 3 and with_words(world.channel, "Bye: ")
    await play_round(world, players)
    await world.restart()
    semis = await running_games(world)
    assert len(semis) == 4  # two matches, each with both legs
    restored = await overturn(world, uma, 1)
    now = await running_games(world)
    assert (
        len(now) == 4
        and len(set(now) - set(semis)) == 2
        and (await world.table(now[-1])).seat_of(restored.user_id)
    )
    leaver = next(player for player in players if player.user.id == restored.user_id)
    await uma.confirm("league withdraw", member=leaver.user, reason="asked to")
    assert len(await running_games(world)) == 2
    await play_round(world, players)
    (final,) = await running_games(world)
    await uma.confirm("umpire end", game=str(final), result="draw", reason="level")
    await world.wait(10)
    assert len(await running_games(world)) == 1
    await play_round(world, players)
    assert "is the champion" in words(world.channel.last_message)
    assert "Round 3" in files_of(world.channel.last_message)[0].description and not await running_games(world)


async def test_a_league_is_its_own_servers_and_can_be_cancelled(world, uma):
    assert "needs deadlines" in await uma.slash("league new", name="x", format="knockout", pace="none")
    await uma.slash("league new", name="Cup", format="knockout", game="fortress")
    await world.ann.slash("league join")
    assert "needs at least 2" in await uma.slash("league start")
    guild = world.new_guild()
    assert "no league `1` here" in await world.moderator(
        "Eve", guild, guild.create_text_channel("x")
    ).confirm("league cancel", league="1", reason="x")
    await world.bob.slash("league join")
    await uma.slash("league start")
    assert len(await running_games(world)) == 2
    assert "can't be called off" in await world.ann.slash("game cancel", game="1")
    await uma.confirm("league cancel", reason="no time")
    assert not await running_games(world)


async def test_a_final_stands_if_a_replayed_semi_final_has_the_same_winner(world, uma):
    await uma.slash("league new", name="Cup", format="knockout")
    players = [world.ann, world.bob, world.player("Cat")]
    for player in players:
        await player.slash("league join")
    await uma.slash("league start")
    for _ in range(2):
        await play_round(world, players)
    await uma.confirm("umpire end", game="1", result="draw", reason="an appeal")
    await world.wait(10)
    assert await running_games(world) == [3]
    await play_round(world, players)
    assert not await running_games(world) and "Ann is the champion" in words(world.channel.last_message)
