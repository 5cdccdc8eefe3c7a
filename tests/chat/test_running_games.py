"""An umpire who sets games up, writes to their players, and settles their disputes."""

import re

import pytest

from bot.host.core.pace import DAY, HOUR
from tests.harness import labels, text_of, with_words, words


@pytest.fixture
async def umpired(world, uma):
    """The thread of a game that Uma set up for Ann and Bob, on turn 1."""
    await uma.slash("umpire new", first=world.ann.member, second=world.bob.member, pace="1 day")
    lobby = world.channel.last_message
    assert "invited by the umpire" in words(lobby) and not world.ann.dms
    assert "kept for" in await world.player("Eve").press(lobby, "Join")
    for player in (world.bob, world.ann):
        await player.press(lobby, "Join")
    await world.play_step()
    return world.channel.threads[-1]


async def test_only_turns_with_a_refused_line_or_a_request_wait_for_review(world, uma, umpired):
    assert (await world.table()).phase.turn == 1 and not uma.dms
    await world.ann.dm("a 9999")
    await world.play_step()
    assert (await world.table()).game.held and "waits for you" in words(uma.dms[-1])
    sheet = await uma.press(umpired.last_message, "Review Orders")
    assert "`Ann` typed" in sheet and "a 9999" in sheet
    await uma.press(sheet.last, "Carry Out")
    await world.play_step()
    assert (await world.table()).phase.turn == 3
    await world.bob.slash("game review")
    await world.play_step()
    assert (await world.table()).game.held and "Please review" in text_of(uma.dms)


async def test_an_umpire_can_be_attached_later_and_detached(world, thread, uma):
    assert "has no umpire" in await world.ann.slash("dispatch", to="umpire", text="hello")
    assert "can't umpire their own" in await uma.slash(
        "umpire attach", thread, member=world.ann.member, reason="x"
    )
    await uma.slash("umpire attach", thread, review="never", reason="asked to")
    await world.ann.slash("dispatch", to="umpire", text="hello")
    await world.play_step()
    assert "hello" in text_of(uma.dms) and (await world.table()).phase.turn == 2
    await uma.slash("umpire attach", thread, detach=True, reason="done")
    assert "has no umpire" in await world.ann.dm("umpire: still there?")


async def test_dispatches_reach_only_their_readers_and_are_never_orders(world, uma, umpired):
    assert await uma.complete("dispatch", "to", game="1") == ["all", "blue", "red"]
    await uma.slash("dispatch", umpired, to="Ann", text="a 0804 @everyone **ready**")
    received = world.ann.dms[-1]
    assert "> a 0804 @\u200beveryone \\*\\*ready" in words(received) and "not an order" in words(received)
    assert "neither saved it as orders nor sent it" in await world.ann.dm(
        "b 0905", reference={"message_id": received.id, "channel_id": received.channel.id}
    )
    await world.ann.dm("Umpire: all hill?")
    assert "all hill?" in words(uma.dms[-1]) and not (await world.table()).orders["blue"]
    assert "can't write to" in await world.ann.slash("dispatch", to="Bob", text="surrender")
    others = text_of([*world.bob.dms, *umpired.history()]) + (await world.bob.slash("game dispatches")).text
    assert "everyone" not in others and "all hill?" not in others and "surrender" not in others
    assert "all hill?" in await world.ann.slash("game dispatches")
    assert "sent a dispatch" in await world.bob.slash("game log")
    assert "for its players" in await world.player("Eve").slash("game dispatches", game="1")


async def test_a_dispatch_to_the_enemy_is_delayed_answered_and_erased_with_its_author(world, uma, umpired):
    await uma.slash(
        "umpire attach", umpired, talk_to_enemy=True, dispatch_delay=1, review="never", reason="fog"
    )
    assert "arrives in 2 turns" in await world.ann.slash("dispatch", to="enemy", text="xyzzy", delay=2)
    await world.play_step()
    assert "xyzzy" not in text_of(world.bob.dms) + (await world.bob.slash("game dispatches")).text
    await world.play_step()
    (received,) = (message for message in world.bob.dms if "xyzzy" in words(message))
    form = await world.bob.press(received, "Reply")
    sent = await world.bob._interact(world.bob.user.submit_modal(form.result, {"text": "never"}), False)
    assert "arrives in 1 turn" in sent
    await world.ann.press(
        (await world.ann.press((await world.ann.slash("privacy")).last, "Delete")).last, "Yes"
    )
    assert not any(b"xyzzy" in file.read_bytes() for file in world.path.parent.glob("games.sqlite3*"))


async def test_a_player_with_closed_dms_is_told_in_the_thread_that_a_dispatch_waits(world, uma, umpired):
    world.bob.close_dms()
    await uma.slash("dispatch", umpired, to="all", text="xyzzy")
    assert "xyzzy" not in text_of(umpired.history()) and "xyzzy" in words(world.ann.dms[-1])
    assert "xyzzy" in await world.bob.press(umpired.last_message, "All Dispatches")


async def test_notes_are_for_their_writer_alone(world, uma, umpired):
    await world.ann.dm("note: a 0804 is a feint")
    assert (
        "is a feint" in await world.ann.slash("notes", text="and so is B")
        and not (await world.table()).orders["blue"]
    )
    await world.play_step()
    looks = [("umpire view", {}), ("umpire orders", {}), ("umpire orders", {"turn": "1"})]
    for command, options in looks:
        assert "feint" not in await uma.slash(command, umpired, reason="a look", **options)
    assert "feint" not in await world.bob.slash("notes") and "feint" not in await world.ann.slash(
        "notes", clear=True
    )


async def test_the_whole_view_shows_hands_and_standing_orders_and_is_announced(world, uma):
    thread = await world.start(game="fortress")
    for _ in range(2):
        await world.play_step()
    await uma.slash("umpire edit", thread, changes="give government card 7", reason="a test")
    await world.ann.dm("target helicopters first")
    seen = await uma.slash("umpire view", thread, reason="a dispute")
    assert "Hand: 7 " in seen and "helicopter" in seen and "Standing orders" in seen
    assert "looked at both sides' secrets" in words(thread.last_message)


async def test_a_past_turn_shows_who_typed_what_and_nothing_of_the_open_one(world, thread, uma):
    await world.ann.dm("alpha go to 0804\nb 9999")
    await world.skip(HOUR)
    await world.ann.dm("undo")
    await world.ann.dm("a 0905 ready")
    await world.bob.press(world.bob.card, "Ready")
    await world.ann.dm("c 1111")
    shown = await uma.slash("umpire orders", thread, turn="Turn 1", reason="I never gave that")
    assert (
        "`alpha go to 0804`" in shown
        and "➖ `A: 0804" in shown
        and "❌ `b 9999`" in shown
        and "1111" not in shown
    )
    assert re.search("`A: 0905[^`]*` · typed by `Ann`", shown.text) and "`Bob` tapped\n-# ✅ Ready" in shown
    assert "how the orders for turn 1 were given" in words(thread.last_message)
    assert "has not played turn 2" in await uma.slash("umpire orders", thread, turn="2", reason="peek")


async def test_a_past_report_keeps_the_note_of_a_rewrite(world, uma, umpired):
    await world.ann.slash("game review")
    await world.play_step()
    await uma.slash("umpire rewrite", umpired, side="blue", orders="a 0804", reason="misread")
    await uma.slash("umpire resolve", umpired, reason="go")
    await world.play_step()
    assert "umpire rewrote" in await world.bob.slash("game report", turn=1)
    assert "umpire rewrote" not in await world.bob.slash("game report", turn=2)
    assert "rewritten by `Uma`" in await uma.slash("umpire orders", umpired, turn="1", reason="check")


@pytest.mark.parametrize(("command", "options"), [("umpire end", {"result": "red"}), ("umpire resolve", {})])
async def test_what_publishes_secrets_asks_first_and_only_its_asker_can_say_yes_once(
    world, thread, uma, command, options
):
    await world.ann.dm("a 0804")
    asked = await uma.slash(command, game="1", reason="a ruling", **options)
    assert "Ann" in asked and "Bob" in asked and (await world.table()).step.number == 1
    await world.skip(HOUR / 2)
    assert "lapsed" in await uma.press(asked.last, "Yes") and not (await world.table()).over
    asked = await uma.slash(command, game="1", reason="a ruling", **options)
    await uma.press(asked.last, "Yes")
    assert with_words(thread, "`a ruling`") and "lapsed" in await uma.press(asked.last, "Yes")


@pytest.fixture
async def team(world):
    """The thread of Ann and Cat against Bob and Dan, on turn 1."""
    world.cat, world.dan = world.player("Cat"), world.player("Dan")
    await world.open_lobby(world.ann, teams="2v2")
    for player, side in ((world.cat, "Blue"), (world.bob, "Red"), (world.dan, "Red")):
        await player.press(world.channel.last_message, f"Join {side}")
    await world.play_step()
    return world.channel.threads[-1]


async def test_any_seat_of_a_team_can_be_named_and_a_side_alone_evicts_nobody(world, team, uma):
    eve = world.player("Eve")
    assert await uma.complete("umpire substitute", "side", game="1") == ["blue-1", "blue-2", "red-1", "red-2"]
    assert "`red-2` for `Dan`" in await uma.slash(
        "umpire substitute", team, side="red", member=eve.member, reason="x"
    )
    assert "`Dan` has left" in await uma.slash(
        "umpire substitute", team, side="Red 2", member=eve.member, reason="x"
    )
    assert "`Cat` has left" in await uma.slash("umpire substitute", team, side="cat", reason="gone")
    table = await world.table()
    assert [seat.name for seat in table.seats] == ["Ann", None, "Bob", "Eve"] and not table.clock.vacant


async def test_a_commander_hears_of_an_override_and_the_record_credits_each_order(world, team, uma):
    await world.cat.dm("b 0905\nd 0907")
    await world.cat.slash("dispatch", to="team", text="xyzzy")
    await world.ann.dm("b 1010")
    told = next(words(message) for message in world.cat.dms if "has changed orders" in words(message))
    assert "Was: `B: 0905" in told and "Now: `B: 1010" in told
    assert "xyzzy" in text_of(world.ann.dms) and "xyzzy" not in text_of([*world.bob.dms, *world.dan.dms])
    await world.cat.dm("d 0908")
    await uma.slash("umpire resolve", team, reason="late")
    await uma.slash("umpire substitute", team, side="Cat", member=world.player("Eve").member, reason="gone")
    credits = [
        each for each in (await world.record())["log"] if (each["kind"], each["step"]) == ("order", "0.1")
    ]
    assert {each["secret"][0]: each["told"].split()[0] for each in credits} == {"B": "Ann", "D": "Cat"}
    verdict = await world.ann.slash("game verify", receipt=told[-64:])
    assert verdict.text.startswith("✅") and "so other orders ran" in verdict


async def test_a_draw_offer_outlasts_its_makers_ready_but_not_the_other_sides(world, thread):
    await world.bob.dm("ready")
    await world.ann.slash("game draw")
    await world.ann.dm("ready")
    assert (await world.table()).phase.turn == 2 and (await world.table()).game.draw_offer
    await world.play_step()
    assert not (await world.table()).game.draw_offer


async def test_a_daily_deadline_keeps_its_hour_through_a_pause_until_a_date_and_an_outage(world):
    thread = await world.start(pace="daily 18:00 Paris")
    await world.ann.slash("game pause", length="until 4 Jan")
    await world.skip(HOUR)
    await world.bob.press(thread.last_message, "Agree")
    assert (await world.table()).clock.pause.until % DAY == pytest.approx(11 * HOUR, abs=1)
    await world.skip(3.5 * DAY)
    assert not (await world.table()).clock.pause and (await world.table()).clock.due % DAY == 17 * HOUR
    await world.outage(10 * HOUR)
    assert (await world.table()).clock.due % DAY == 17 * HOUR


async def test_each_player_has_an_allowance_of_pauses_and_pays_only_for_time_used(world, thread):
    await world.ann.slash("game pause", length="14 days")
    await world.bob.slash("game pause")
    await world.skip(10 * DAY)
    await world.bob.slash("game resume")
    assert "you have 4 days left" in await world.ann.slash("game pause", length="a week")
    await world.ann.slash("game pause")
    await world.bob.slash("game pause")
    await world.skip(5 * DAY)
    assert "used yours" in await world.ann.slash("game pause") and "asked to pause" in await world.bob.slash(
        "game pause"
    )


@pytest.mark.parametrize("missed", ["substitute", "caretaker"])
async def test_a_player_can_take_their_seat_back_only_twice(world, missed):
    thread, answers = (
        await world.start(pace="1 day", missed=missed, scenario="slugfest", settings="stalemate=off"),
        [],
    )
    for _ in range(3):
        while not ((clock := (await world.table()).clock).vacant or clock.caretaken):
            await world.ann.dm(
                "balanced\nready" if not (await world.table()).phase.turn else "all hold\nready"
            )
            await world.skip(1.3 * DAY)
        offer = next(
            m for m in reversed(thread.history()) if any(each.startswith("Take") for each in labels(m))
        )
        answers.append((await world.bob.press(offer, "Take")).text)
    assert ["only an umpire" in answer for answer in answers] == [False, False, True]


@pytest.mark.parametrize(
    "text",
    [
        "note: c 0909\nit is a feint",
        "a 0905\nNote: b 1010 next",
        "umpire: look\nall hold",
        "to enemy: all hold",
    ],
)
async def test_no_part_of_a_note_or_a_dispatch_becomes_an_order_or_is_shown_to_an_umpire(
    world, thread, uma, text
):
    answer = await world.ann.dm(text)
    assert ("sent none of it" in answer or "sent nothing" in answer) and not (await world.table()).orders[
        "blue"
    ]
    assert (
        "Nothing typed"
        in (await uma.slash("umpire orders", thread, reason="a look")).text.partition("Red")[0]
    )


async def test_a_substitute_cannot_read_what_was_written_to_the_player_before(world, team, uma):
    await world.cat.slash("dispatch", to="Ann", text="xyzzy")
    await uma.slash(
        "umpire substitute", team, side="Ann", member=(eve := world.player("Eve")).member, reason="gone"
    )
    assert "xyzzy" in text_of(world.ann.dms) and "xyzzy" not in await eve.slash("game dispatches")


async def test_changing_an_option_keeps_the_umpire_and_detaching_lets_a_held_turn_run(world, uma, umpired):
    vic = world.moderator("Vic")
    assert "**Umpire:** Uma" in await vic.slash("umpire attach", umpired, review="always", reason="closer")
    await world.play_step()
    assert (await world.table()).game.held
    await vic.slash("umpire attach", umpired, detach=True, reason="enough")
    assert (await world.table()).phase.turn == 2
    assert "a win for Red" in await vic.slash("umpire end", umpired, result="Bob", reason="by name")
