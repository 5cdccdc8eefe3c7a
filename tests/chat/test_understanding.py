"""Questions with buttons, chat, pasted text, and orders that last beyond one step."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.host.core.keywords import MOST_TURNS_READY
from tests.chat.test_fairness import checked
from tests.chat.test_orders import is_ready, saved
from tests.harness import files_of, is_card, labels, text_of, words


def rows(world, query):
    with closing(sqlite3.connect(world.path)) as connection:
        return connection.execute(query).fetchall()


async def test_one_tap_answers_a_question_even_after_a_restart(world, thread):
    asked = await world.ann.dm("A 0804 line box, ready")
    assert "❓" in asked and "❌" not in asked and not await is_ready(world, world.ann)
    await world.restart()
    await world.ann.press(asked.last, "A: 0804 box")
    assert await saved(world, world.ann) == ("A: 0804 tactical box halt and engage",)
    assert "A: 0804 line" not in labels(world.ann.card)


async def test_a_question_outlasts_its_card_and_is_answered_once(world, thread):
    asked = await world.ann.dm("A 0804 line box")
    await world.ann.dm("B 0905")
    shrunk = next(message for message in world.ann.dms if message.id == asked.last.id)
    assert "❓" in words(shrunk) and not is_card(shrunk)
    await world.ann.press(shrunk, "A: 0804 box")
    assert "0804 · box" in words(world.ann.dms[-1]) and len(await saved(world, world.ann)) == 2
    assert "answered already" in await world.ann.press(shrunk, "A: 0804 line")


async def test_a_question_saves_nothing_and_holds_ready(world, thread):
    answer = await world.ann.dm("A hill?\nready")
    assert not await saved(world, world.ann) and not await is_ready(world, world.ann)
    await world.ann.press(answer.last, "Order It")
    assert (await saved(world, world.ann))[0].startswith("A: 1611")
    await world.ann.dm("ready?")
    assert not await is_ready(world, world.ann)


async def test_chat_is_named_and_does_not_hold_ready(world, thread):
    answer = await world.ann.dm("sorry for the delay lol. A hill, ready when you are")
    assert "❌" not in answer and "Taken as chat" in answer and await is_ready(world, world.ann)


async def test_a_pasted_briefing_orders_nothing_but_the_line_after_it_counts(world, thread):
    await world.ann.dm(f"{(await world.ann.dm('briefing')).text}\nB 0905")
    assert [line[:7] for line in await saved(world, world.ann)] == ["B: 0905"]
    assert not await is_ready(world, world.ann)


async def test_a_pasted_card_changes_no_order_and_the_enemys_are_not_taken_for_ones_own(world, thread):
    await world.ann.dm("all hold ready")
    await world.bob.dm("all hill strategic ready")
    card = words(world.ann.card)
    assert "Red ordered" in card
    answer = await world.ann.dm(card)
    assert "❌" not in answer and "❓" not in answer
    assert all("hold tactical" in line for line in await saved(world, world.ann))


async def test_a_pasted_answer_gives_the_same_orders(world, thread):
    answer = await world.ann.dm("A hill via 1005 column; B 0905 facing east evade")
    before = await saved(world, world.ann)
    await world.ann.dm("clear")
    await world.ann.dm(words(answer.last))
    added = set(await saved(world, world.ann)) - set(before)
    assert set(before) <= set(await saved(world, world.ann)) and not await is_ready(world, world.ann)
    assert all(": hold tactical" in line for line in added)  # as they were


@pytest.mark.parametrize("name", ["orders.png", "orders.rtf", "orders.csv"])
async def test_an_attachment_that_is_not_read_holds_ready(world, thread, name):
    answer = await world.ann.dm(
        "ready",
        attachments=world.env.backend.store_attachments(world.ann.user.dm_channel.id, [(name, b"A hill")]),
    )
    assert "only typed text" in answer and not await is_ready(world, world.ann)


async def test_a_forwarded_message_is_read(world, thread):
    await world.ann.dm("A 0804")
    original = next(message for message in world.ann.user.dm_channel.history() if words(message) == "A 0804")
    await world.ann.dm("clear")
    await world.ann.dm(
        "", reference={"type": 1, "message_id": original.id, "channel_id": original.channel.id}
    )
    assert await saved(world, world.ann) == ("A: 0804 tactical line halt and engage",)


async def test_a_pasted_fortress_briefing_orders_nothing(world):
    await fortress_at_the_governments_turn(world)
    for pasted in (words(world.bob.card), (await world.bob.dm("briefing")).text):
        await world.bob.dm(pasted)
    assert not await saved(world, world.bob) and (await world.table()).phase.acting == ("rebel",)


async def test_zoom_gives_a_picture(world, thread):
    assert files_of((await world.ann.dm("zoom 1611")).last)
    assert "Atlantis" in await world.ann.dm("zoom Atlantis")


async def test_a_plan_is_secret_and_yields_one_order_a_turn(world, thread):
    await world.ann.dm("A 0805 then 0519, ready")
    await world.bob.dm("ready")
    assert await saved(world, world.ann) == ("A: 0519 tactical line halt and engage",)
    assert "0519" not in text_of(thread.history()) + text_of(world.bob.dms)
    assert json.loads((await world.table()).step.orders)["blue"] == ["A: 0805 tactical line halt and engage"]
    assert "0519" not in "".join(str(row) for row in rows(world, "SELECT lines FROM receipts"))


async def test_ready_until_contact_ends_on_contact(world, thread):
    await world.ann.dm("all hill\nready until contact")
    await world.bob.dm("all hill")
    await world.bob.more("Ready Until Contact")
    table = await world.table()
    assert 2 < table.phase.turn < MOST_TURNS_READY and table.awaited
    assert "no longer ready" in text_of(world.ann.dms[-1:]) + text_of(world.bob.dms[-1:])
    assert not checked(await world.record(), refingerprint=False).faults


async def test_ready_until_contact_is_bounded_and_can_be_taken_back(world):
    await world.start(settings="stalemate=off")  # or its warning would end the wait first
    await world.play_step()
    await world.ann.dm("ready until contact")
    await world.bob.dm("ready until contact")
    assert (await world.table()).phase.turn == 1 + MOST_TURNS_READY and "10 turns have passed" in words(
        world.ann.dms[-1]
    )
    await world.ann.dm("ready until contact")
    await world.ann.dm("not ready")
    await world.ann.dm("ready")
    await world.bob.dm("ready")
    assert not await is_ready(world, world.ann)


async def fortress_at_the_governments_turn(world):
    thread = await world.start(game="fortress", side="government")
    await world.ann.dm("nationwide\nready")
    await world.bob.dm("scattered\nready")
    return thread


async def test_a_draft_made_in_the_other_sides_turn_is_secret_and_waits(world):
    thread = await fortress_at_the_governments_turn(world)
    await world.ann.dm("reinforce 3 bombers in Y6")
    await world.bob.dm("ready")
    await world.bob.dm("ready")
    assert await saved(world, world.ann) == ("reinforce 3 bombers in Yellow 6",)
    assert "Yellow 6" not in text_of(thread.history()) + text_of(world.bob.dms)
    assert json.loads((await world.table()).step.orders)["government"] == []


async def test_an_automatic_second_move_makes_a_turn_one_submission(world):
    await fortress_at_the_governments_turn(world)
    await world.ann.dm("second move automatic")
    for _ in range(12):
        table = await world.table()
        fought = len(
            rows(world, "SELECT id FROM steps WHERE orders LIKE '%attack%' AND orders LIKE '%reinforce%'")
        )
        assert (table.state.position.side, table.state.position.stage) != ("government", "second")
        if fought:
            break
        await world.play_step()
    assert fought and "Ready" in labels(world.bob.dms[-1])


@pytest.mark.parametrize(("answer", "count"), [("Yes, Save These", 3), ("No", 0)])
async def test_ready_waits_for_a_yes_or_no_to_several_orders(world, thread, answer, count):
    card = (await world.ann.dm("A 1206 box, C 1214 column, D 1009. Actually make C strategic")).last
    assert "C: 1214 strategic column" in words(card) and "Ready" not in labels(card)
    assert "Ready" in labels(await world.ann.tap(card, answer))
    assert len((await world.table()).orders["blue"]) == count


async def test_a_sign_off_in_the_players_own_words_is_pointed_to_ready_and_locks_nothing(world, thread):
    assert "press Ready" not in await world.ann.dm("B to the hill, and wish me luck")
    answer = await world.ann.dm("A to the hill. With this my turn is complete")
    assert "If you have finished, press Ready." in answer and "Ready" in labels(answer.last)
    assert len(await saved(world, world.ann)) == 2 and not await is_ready(world, world.ann)


async def test_a_ready_player_whose_change_is_asked_about_is_ready_no_longer(world, thread):
    await world.ann.dm("A 1005 then 1208 then hill, ready")
    asked = await world.ann.dm("have A skip a waypoint")
    assert "❓" in asked and not await is_ready(world, world.ann)


async def test_a_question_with_no_answer_is_pointed_to_the_rules(world, thread):
    assert "I have no answer to that. `/rules`" in await world.ann.dm("what is the capital of Peru?")
    assert "no answer" not in await world.ann.dm("do craters block shots?")


async def test_chat_that_may_be_an_order_saves_nothing_until_its_button_is_tapped(world, thread):
    answer = await world.ann.dm("it beats me why anyone would take D to 1517")
    assert "I took that as chat" in answer and "❌" not in answer and not await saved(world, world.ann)
    await world.ann.tap(answer.last, "Order It")
    assert [line.split()[:2] for line in await saved(world, world.ann)] == [["D:", "1517"]]
