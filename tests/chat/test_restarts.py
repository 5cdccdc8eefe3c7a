"""Nothing is lost, or said twice, when the bot or Discord fails."""

import pytest

from bot.chat.backlog import Backlog
from bot.host.inbound import mail
from tests.harness import is_card, text_of, with_words, words


def results(thread, turn):
    return text_of(thread.history()).count(f"**Turn {turn}: ")


async def test_a_restart_in_mid_turn_keeps_orders_buttons_and_open_forms(world, thread):
    receipt = await world.ann.dm("a 0804")
    form = await world.bob.more("Type Orders")
    messages = len(world.ann.dms), len(thread.history())
    await world.restart()
    assert (len(world.ann.dms), len(thread.history())) == messages
    await world.ann.press(receipt.last, "Ready")
    await world.restart()
    await world.bob.fill_in(form, "b 2210 ready")
    assert "**A** → 0804" in await world.unveiled(thread) and "**B** → 2210" in await world.unveiled(thread)
    assert sum(request.method == "PUT" for request in world.env.http_requests) == 1


async def test_a_lobby_survives_a_restart(world):
    await world.open_lobby(world.ann)
    await world.restart()
    assert "You are" in await world.bob.press(world.channel.last_message, "Join")


async def test_dms_sent_or_edited_while_the_bot_was_down_are_read(world, thread):
    await world.bob.dm("a 2210")

    async def meanwhile():
        await world.bob.user.edit(world.bob.sent, "a 2211 ready")
        await world.ann.user.send_dm("a 0804")
        await world.ann.user.send_dm("a 0905 ready")

    await world.restart(meanwhile)
    assert "**A** → 0905" in await world.unveiled(thread) and "**A** → 2211" in await world.unveiled(thread)


async def test_a_turn_locked_just_before_a_crash_is_resolved_once(world, thread):
    for player in (world.ann, world.bob):
        await mail.receive(world.host, mail.TypedMessage(player.user.id, None, "ready", world.host.now()))
    for _ in range(2):
        await world.restart()
        await world.wait()
    assert results(thread, 1) == 1
    assert "Turn 2" in words(world.ann.dms[-1])


async def test_a_report_that_failed_is_sent_later_and_holds_up_no_dm(world, thread):
    await world.ann.dm("ready")
    world.env.inject_error("POST", f"/channels/{thread.id}/messages", status=503)
    await world.bob.dm("ready")
    assert results(thread, 1) == 0 and "Turn 2" in words(world.ann.dms[-1])
    await world.restart()
    await world.wait()
    assert results(thread, 1) == 1


async def test_a_report_whose_response_was_lost_is_not_sent_again(world, thread):
    await world.ann.dm("ready")
    world.strict.lose_responses_to = f"/channels/{thread.id}/messages"
    await world.bob.dm("ready")
    await world.wait(15)
    await world.ann.dm("ready")
    assert results(thread, 1) == 1 and "Ann ✅ ready" in text_of(world.channel.history())


async def test_an_archived_thread_reopens_and_a_deleted_one_is_replaced(world, thread):
    world.env.backend.channels[thread.id].thread_metadata.archived = True
    await world.play_step()
    assert results(thread, 1) == 1
    world.env.backend.delete_channel(thread.id)
    await world.play_step()
    (new,) = world.channel.threads
    assert results(new, 2) == 1 and new.mention in await world.ann.dm("briefing")


@pytest.mark.parametrize("part", ["resolve", "report"])
async def test_a_fault_in_the_rules_halts_one_game_and_leaks_nothing(world, thread, monkeypatch, part):
    def broken(self, *secrets):
        raise ValueError(str(secrets))

    with monkeypatch.context() as patch:
        patch.setattr(type((await world.table()).rules), part, broken)
        world.errors_expected = 1
        await world.ann.dm("a 0804 ready")
        await world.bob.dm("ready")
        await world.wait(30)
        assert "fault in the bot" in words(thread.last_message)
        assert "804" not in "".join(record.getMessage() for record in world.log.records)
        assert "0804" not in text_of(thread.history())
    await world.restart()
    assert results(thread, 1) == 1


async def test_a_failed_post_is_not_mistaken_for_an_earlier_one_with_the_same_words(world, thread):
    await world.ann.slash("game draw")
    await world.bob.press(thread.last_message, "Play On")
    world.env.inject_error("POST", f"/channels/{thread.id}/messages", status=503)
    await world.ann.slash("game draw")
    await world.wait()
    assert len(with_words(thread, "offers a draw")) == 2


async def test_a_card_whose_response_was_lost_is_sent_once_and_still_replaces_the_last(world, thread):
    await world.ann.dm("ready")
    world.strict.lose_responses_to = f"/channels/{world.ann.user.dm_channel.id}/messages"
    await world.bob.dm("ready")
    await world.restart()
    await world.wait(15)
    assert text_of(world.ann.dms).count("Turn 2") == 1
    assert [message.id for message in world.ann.dms if is_card(message)] == [world.ann.dms[-1].id]


@pytest.mark.parametrize("changer", ["ann", "bob"])
async def test_rivals_dms_from_an_outage_are_read_in_the_order_sent(world, thread, changer):
    first, second = (world.ann, world.bob)[:: 1 if changer == "ann" else -1]
    await first.dm("a 1604 ready")

    async def meanwhile():
        await first.user.send_dm("a 1605")
        await second.user.send_dm("ready")

    await world.outage(600, meanwhile)
    assert "**A** → 1605" in await world.unveiled(thread)


async def test_a_ready_button_waits_for_a_rivals_unread_dms(world, thread):
    await world.bob.dm("a 1604 ready")
    receipt, feeds = await world.ann.dm("a 0804"), list(world.env.backend.subscribers)
    world.env.backend.subscribers.clear()
    await world.bob.user.send_dm("a 1605")
    world.env.backend.subscribers[:] = feeds
    world.env.bot.dm_reader.forget()
    await world.ann.press(receipt.last, "Ready")
    assert "**A** → 1605" in await world.unveiled(thread)


async def test_dms_opened_too_fast_are_tried_again(world):
    world.env.inject_error("POST", "/users/@me/channels", status=403, code=40003, times=2)
    thread = await world.start()
    await world.wait()
    assert world.ann.dms and world.bob.dms and "can't DM" not in text_of(thread.history())


async def test_a_player_whom_no_dm_has_reached_is_still_caught_up_once_they_write(world):
    world.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=2)
    await world.start()
    await world.ann.dm("pincer")
    await world.outage(600, lambda: world.ann.user.send_dm("ready"))
    assert [seat.name for seat in (await world.table()).awaited] == ["Bob"]


async def test_a_command_that_expired_before_it_was_acknowledged_does_nothing_and_is_no_error(world):
    world.env.inject_error("POST", "/interactions/*/*/callback", status=404, code=10062)
    await world.ann.member.slash(world.channel, "game new")
    world.strict.unanswered = False
    assert "no games yet" in await world.ann.slash("game list")


async def test_a_reading_that_a_new_connection_overtakes_is_done_again(world, thread, monkeypatch):
    dm_reader, close = world.env.bot.dm_reader, Backlog.close
    monkeypatch.setattr(Backlog, "close", lambda backlog: dm_reader.forget() or close(backlog))
    assert not await dm_reader.read_missed(world.ann.user.id, afresh=True)
    monkeypatch.undo()
    assert await dm_reader.read_missed(world.ann.user.id)


async def test_a_card_sent_before_orders_were_saved_is_not_taken_for_their_answer(world, thread):
    sent = []

    async def type_and_be_sent_an_older_card():
        sent.append(await world.ann.user.send_dm("a 0804"))
        card = world.env.backend.get_message(world.ann.user.dm_channel.id, world.ann.card.id)
        world.env.backend.create_message(
            card.channel_id, card.author_id, components=card.components, flags=card.flags
        )
        world.env.backend.advance_clock(5)
        typed = mail.TypedMessage(world.ann.user.id, sent[0].id, "a 0804", world.now())
        await mail.receive(world.host, typed)  # and the bot is killed before it answers

    await world.restart(type_and_be_sent_an_older_card)
    assert "my answer was lost" in words(world.ann.dms[-1]) and "0804" in words(world.ann.dms[-1])
