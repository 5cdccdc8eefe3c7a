"""Games that run themselves."""

import re

import pytest

from bot.host.core.pace import DAY, HOUR, MINUTE
from tests.harness import labels, text_of, with_words, words

BOTH = pytest.mark.parametrize("game", ["foxtrot", "fortress"])


def due_in(message):
    return int(re.findall(r"due <t:(\d+):[fR]>", words(message))[-1])


async def miss_a_turn(world, pace=DAY):
    await world.skip(pace + 10)
    await world.skip(pace // 4)


async def test_the_card_states_the_pace_and_the_policy(world):
    await world.ann.slash("game new", pace="2 Days", missed="forfeit")
    card = text_of([world.channel.last_message])
    assert (
        "by post, 2 days a turn" in card and "12 hours of grace" in card and "the game is forfeited" in card
    )
    assert "Write it like `10 minutes`" in await world.ann.slash("game new", pace="whenever")
    assert await world.ann.complete("game new", "pace", "daily 6pm paris") == ["daily 6pm paris"]


async def test_only_the_late_are_reminded_then_given_grace_then_their_saved_orders_run(world):
    thread = await world.start(pace="1 day")
    await world.play_step()
    assert due_in(thread.last_message) == due_in(world.bob.dms[-1]) == pytest.approx(world.now() + DAY, abs=5)
    await world.ann.dm("all hold ready")
    await world.bob.dm("a 2511")
    heard = len(world.ann.dms)
    await world.skip(17 * HOUR)
    assert "⏰ **Game" not in text_of(world.bob.dms)
    await world.skip(2 * HOUR)
    assert "you are not ready yet" in words(world.bob.dms[-1])
    await world.skip(6 * HOUR)
    assert "grace period ends" in words(world.bob.dms[-1]) and "Grace ends" in words(thread.last_message)
    assert len(world.ann.dms) == heard and (await world.table()).phase.turn == 1
    await world.skip(6 * HOUR)
    table = await world.table()
    assert table.phase.turn == 2 and "2511" in table.step.orders
    assert len(with_words(thread, "Red (Bob) was not ready in time")) == 1


@BOTH
async def test_a_missed_set_up_takes_a_ready_made_deployment(world, game):
    thread = await world.start(game=game, pace="10 minutes")
    while (await world.table()).phase.turn == 0:
        await miss_a_turn(world, 10 * MINUTE)
    assert len(with_words(thread, "miss 1 of 3")) == {"foxtrot": 1, "fortress": 2}[game]
    assert "holds up" in await world.ann.slash("game verify")


async def three_misses_by_bob(world, **options):
    thread = await world.start(pace="1 day", **options)
    for _ in range(3):
        await world.ann.dm(f"{await world.recruit_orders(world.ann)}\nready")
        await miss_a_turn(world)
    return thread


async def test_three_misses_open_the_seat_and_a_substitute_plays_on(world):
    thread, cat = await three_misses_by_bob(world), world.player("Cat")
    offer = with_words(thread, "needs a player")[0]
    assert "can't hold two seats" in await world.ann.press(offer, "Take")
    assert "You are **🔻 Red**" in await cat.press(offer, "Take")
    assert "Turn 2" in words(cat.dms[-1]) and "A substitute has taken" in words(world.bob.dms[-1])
    assert "no longer open" in await world.player("Dan").press(offer, "Take")
    assert "not in a game" in await world.bob.dm("all hold")
    await cat.dm("all hold ready")
    assert (await world.table()).phase.turn == 3


async def test_a_player_who_returns_keeps_the_seat(world):
    thread = await three_misses_by_bob(world)
    await world.bob.dm("all hold")
    assert "is back" in words(thread.last_message)
    await world.skip(DAY)
    assert (await world.table()).game.status == "playing"


async def test_a_seat_that_nobody_takes_is_forfeited(world):
    thread = await three_misses_by_bob(world)
    await world.skip(3 * DAY + 10)
    assert "Victory for 🔵 Blue" in words(thread.last_message) and "nobody took" in words(thread.last_message)


async def test_under_the_forfeit_policy_three_misses_lose(world):
    thread = await three_misses_by_bob(world, missed="forfeit")
    assert "Red forfeited: 3 turns in a row were missed" in words(thread.last_message)


@BOTH
async def test_a_game_that_everyone_leaves_ends_by_itself(world, game):
    await world.start(game=game, pace="1 day", missed="forfeit")
    for _ in range(8):
        await miss_a_turn(world)
    assert (await world.table()).over


async def test_a_lobby_that_nobody_joins_closes(world):
    await world.open_lobby(world.ann)
    await world.skip(14 * DAY + 10)
    assert "Nobody joined in 14 days" in text_of([world.channel.last_message])


async def test_with_no_pace_seven_silent_days_let_the_other_side_claim(world, thread):
    assert "once your own orders are ready" in await world.ann.slash("game claim")
    await world.ann.dm("all hold ready")
    await world.skip(6 * DAY + HOUR)
    assert "may claim the win from" in words(world.bob.dms[-1])
    assert "A claim needs 7 days" in await world.ann.slash("game claim")
    await world.skip(DAY)
    assert "once your own orders" in await world.bob.press(thread.last_message, "Claim")
    assert "You have won" in await world.ann.press(world.ann.dms[-1], "Claim")
    assert (await world.table()).game.winner == "blue"


async def test_players_agree_a_pause_and_lose_no_time_to_it(world):
    thread = await world.start(pace="1 day")
    due = due_in(thread.last_message)
    await world.ann.slash("game pause", length="5 days")
    request = thread.last_message
    assert "for the other side" in await world.ann.press(request, "Agree")
    assert "not playing" in await world.player("Cat").press(request, "Agree")
    await world.bob.press(request, "Agree")
    await world.skip(3 * DAY)
    assert "Paused until" in await world.ann.dm("balanced ready")
    await world.bob.slash("game resume")
    assert due_in(thread.last_message) == pytest.approx(due + 3 * DAY, abs=10)


async def test_a_pause_runs_out_and_orders_saved_in_it_then_run(world, thread):
    await world.ann.slash("game pause")
    await world.bob.slash("game pause")
    await world.play_step()
    assert (await world.table()).phase.turn == 1
    await world.skip(7 * DAY + 10)
    assert (await world.table()).phase.turn == 2


async def test_downtime_is_added_to_the_deadline_and_dms_sent_meanwhile_count(world):
    thread = await world.start(pace="10 minutes")
    due = due_in(thread.last_message)
    await world.outage(3 * HOUR, lambda: world.ann.dm("balanced ready"))
    (news,) = with_words(thread, "I was offline for 3 hours")
    assert due_in(news) == pytest.approx(due + 3 * HOUR, abs=15)
    table = await world.table()
    assert [seat.side for seat in table.awaited] == ["red"] and not table.clock.misses


async def test_a_deadline_survives_a_restart(world):
    await world.start(pace="10 minutes")
    await world.restart()
    await miss_a_turn(world, 10 * MINUTE)
    assert (await world.table()).phase.turn == 1


async def test_orders_that_a_dead_connection_dropped_are_found_before_a_turn_is_missed(world):
    thread = await world.start(pace="10 minutes")
    await world.ann.dm("balanced ready")
    await world.skip(11 * MINUTE)
    feeds, world.env.backend.subscribers[:] = list(world.env.backend.subscribers), []
    await world.bob.dm("balanced ready")
    world.env.backend.subscribers[:] = feeds
    await world.skip(2 * MINUTE)
    assert (await world.table()).phase.turn == 1 and not with_words(thread, "not ready in time")


async def test_no_deadline_falls_while_dms_cannot_be_read(world):
    await world.start(pace="10 minutes")
    await world.skip(11 * MINUTE)
    world.env.inject_error(
        "GET", f"/channels/{world.bob.user.dm_channel.id}/messages", status=503, times=None
    )
    await world.skip(10 * MINUTE)
    assert (await world.table()).phase.turn == 0


async def test_a_reminder_goes_to_the_thread_if_dms_are_closed(world):
    world.bob.close_dms()
    thread = await world.start(pace="1 day")
    await world.skip(19 * HOUR)
    assert f"<@{world.bob.user.id}> ⏰" in words(thread.last_message)
    assert "Type Orders" in labels(thread.last_message)


async def test_an_outage_does_not_use_up_an_open_seats_time(world, uma):
    thread = await world.start(pace="10 minutes")
    await world.bob.dm("balanced ready")
    await uma.slash("umpire substitute", thread, side="red", reason="gone")
    await world.outage(HOUR, lambda: world.ann.dm("balanced ready"))
    table = await world.table()
    assert (table.game.status, table.phase.turn) == ("playing", 1)


async def test_a_players_time_runs_from_when_discord_lets_their_briefing_through(world):
    world.env.inject_error("POST", f"/channels/{world.bob.user.dm_channel.id}/messages", status=503)
    thread = await world.start(pace="10 minutes")
    await world.skip(4 * MINUTE)
    assert "Discord held up" in words(thread.last_message)
    assert (await world.table()).clock.due == pytest.approx(world.now() + 10 * MINUTE, abs=10)
