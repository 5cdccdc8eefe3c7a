import pytest

from tests.harness import files_of, is_card, labels, text_of, words


async def saved(world, player, game_id=1):
    table = await world.table(game_id)
    return table.lines(table.seat_of(player.user.id))


async def is_ready(world, player):
    table = await world.table()
    return bool(table.draft(table.seat_of(player.user.id)).ready)


async def test_set_up_by_buttons_alone(world):
    thread = await world.start()
    assert "Ready" not in labels(world.ann.dms[-1])
    assert "not deployed yet" in await world.ann.dm("ready")
    for player in (world.ann, world.bob):
        await player.tap(await player.tap(player.card, "Pincer"), "Ready")
    assert "Set-up: Both companies deploy" in words(thread.last_message)
    assert "Turn 1" in words(world.ann.dms[-1]) and files_of(world.ann.dms[-1])


async def test_saved_and_ready_are_separate_and_orders_can_change_until_the_lock(world, thread):
    posts = len(thread.history())
    assert "Not ready yet" in await world.ann.dm("a 0804")
    assert len(thread.history()) == posts
    await world.ann.dm("Ready!")
    assert "Ann ✅ ready" in text_of(world.channel.history()) and len(thread.history()) == posts
    assert "You are ready" in await world.ann.dm("a 0905")
    await world.ann.dm("not ready")
    await world.bob.dm("all hold, ready")
    assert (await world.table()).phase.turn == 1
    await world.ann.dm("ready")
    unveiled = await world.unveiled(thread)
    assert "**A** → 0905" in unveiled and "0804" not in unveiled


async def test_all_hold_is_an_order(world, thread):
    await world.play_step()
    before = (await world.table()).state.companies["blue"].platoons["A"].tanks
    card = world.ann.card
    for label in ("All", "Hold", "As Before"):
        card = await world.ann.tap(card, label)
    await world.ann.dm("ready")
    await world.bob.dm("all hold ready")
    table = await world.table()
    assert (table.phase.turn, table.state.companies["blue"].platoons["A"].tanks) == (3, before)


async def test_ready_with_a_refused_line_saves_but_does_not_ready(world, thread):
    answer = await world.ann.dm("a 0804\nf 0805\nready")
    assert "**A** (7) → 0804" in answer and "no F Platoon" in answer and "not made you ready" in answer
    assert len(await saved(world, world.ann)) == 1 and not await is_ready(world, world.ann)


async def test_chatter_does_not_undo_ready_but_a_half_refused_change_does(world, thread):
    await world.ann.dm("a 0804 ready")
    await world.ann.dm("thanks")
    assert await is_ready(world, world.ann)
    await world.ann.dm("a 0805\nb nonsense")
    assert not await is_ready(world, world.ann)


async def test_undo_clear_and_show(world, thread):
    answer = await world.ann.dm("a 0804\nb 0805\nc 0806")
    elsewhere = await world.ann.slash("game status")
    await world.ann.press(answer.last, "Undo")
    assert "undone nothing" in await world.ann.press(elsewhere.last, "Undo")
    await world.ann.dm("undo")
    shown = await world.ann.dm("show")
    assert "0804" in shown and "0805" not in shown
    await world.ann.dm("clear")
    assert await saved(world, world.ann) == ()


async def test_an_edit_is_taken_as_new_orders(world, thread):
    await world.ann.dm("a 0804")
    assert "**A** (7) → 0905" in await world.ann.edit(world.ann.sent, "a 0905")
    assert "0905" in (await saved(world, world.ann))[0]


async def test_an_edit_from_an_earlier_turn_needs_confirming(world, thread):
    await world.ann.dm("a 0804")
    old = world.ann.sent
    await world.play_step()
    question = await world.ann.edit(old, "a 0905")
    assert "before **Turn 2**" in question and await saved(world, world.ann) == ()
    await world.ann.press(question.last, "Use for")
    assert "0905" in (await saved(world, world.ann))[0]
    assert "already" in await world.ann.press(question.last, "Use for")
    await world.play_step()
    await world.ann.press((await world.ann.edit(old, "a 0906")).last, "Discard")
    assert await saved(world, world.ann) == ()


async def test_a_form_opened_last_turn_needs_confirming(world, thread):
    form = await world.ann.slash("orders")
    await world.play_step()
    assert "before **Turn 2**" in await world.ann.fill_in(form, "a 0804")


async def test_last_turns_ready_button_changes_nothing(world, thread):
    old = (await world.ann.slash("game status")).last
    await world.play_step()
    assert "earlier turn" in await world.ann.press(old, "Ready")
    assert not await is_ready(world, world.ann)


async def test_a_stranger_cannot_use_a_players_buttons(world, thread):
    cat = world.player("Cat")
    answer = await cat.press(thread.history()[0], "Type Orders")
    assert "not playing" in answer and answer.result.modal is None
    assert "**A** (7)" not in await cat.press(thread.last_message, "My Turn")
    assert "no game #1" in await cat.dm("#1 all hold ready")
    assert "without the `#`" in await cat.dm("#5 in Aspen")
    assert "not in a game" in await cat.dm("all hold")
    assert (await world.table()).drafts == {}


async def test_two_games_at_once(world):
    for _ in range(2):
        await world.start()
    question = await world.ann.dm("balanced")
    assert "Which game" in question and await saved(world, world.ann) == ()
    await world.ann.press(question.last, "#2")
    assert "already" in await world.ann.press(question.last, "#1")
    assert (len(await saved(world, world.ann, 1)), len(await saved(world, world.ann, 2))) == (0, 4)
    await world.ann.dm("Game 1: pincer")
    first, second = filter(is_card, world.bob.dms)
    await world.bob.press(first, "Pincer")
    await world.bob.dm(
        "spearhead",
        reference={"message_id": str(second.id), "channel_id": str(world.bob.user.dm_channel.id)},
    )
    assert [len(await saved(world, p, g)) for p in (world.ann, world.bob) for g in (1, 2)] == [5, 4, 5, 4]
    choice = await world.ann.slash("orders")
    assert "#2" in (await world.ann.press(choice.last, "#2")).result.modal["title"]


async def test_a_message_sent_before_the_turn_opened_needs_confirming(world, thread):
    await world.start()
    question = await world.ann.dm("a 0804")
    await world.wait()
    await world.play_step(1)
    assert "before **Turn 2**" in await world.ann.press(question.last, "#1")


async def test_a_whole_turn_with_dms_closed(world):
    world.bob.close_dms()
    thread = await world.start()
    call = thread.last_message
    assert world.bob.user.mention in words(call) and "/orders" in words(call)
    await world.ann.dm("balanced ready")
    briefing = await world.bob.press(call, "Order by Tapping")
    assert files_of(briefing.last)
    await world.bob.press((await world.bob.press(briefing.last, "Balanced")).last, "Ready")
    assert "your move (Turn 1)" in words(thread.last_message)
    await world.ann.dm("ready")
    answer = await world.bob.fill_in(await world.bob.slash("orders", thread), "a 2210 strat\nready")
    assert "Turn 2" in answer
    assert "**A** → 2210" in await world.unveiled(thread)
    assert world.bob.dms == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_a_long_paste_arrives_as_a_file(world, thread, encoding):
    def attach(text):
        files = [("message.txt", text.encode(encoding))]
        return world.ann.dm(
            "", attachments=world.env.backend.store_attachments(world.ann.user.dm_channel.id, files)
        )

    assert "**A** (7) → 0804" in await attach("“A: 0804”".ljust(8000))
    assert "more than 8,000" in await attach("A: 0905".ljust(8001))
    assert "0804" in (await saved(world, world.ann))[0]


async def test_typed_text_stays_text_and_refusals_are_limited(world, thread):
    answer = await world.ann.dm("\n".join(f"F: 44{n:02d} @everyone <@1> `` {'x' * 55}" for n in range(24)))
    assert "12 more lines refused" in answer
    assert all(
        line.startswith("❌ `") and line.count("`") == 2
        for line in answer.text.split("\n")
        if "everyone" in line
    )


async def test_undo_reverses_the_last_change_whatever_it_was(world):
    await world.start()
    await world.ann.dm("balanced")
    before = await saved(world, world.ann)
    for change in ("A: 7 at 0404 in line", "remove c", "pincer", "clear"):
        await world.ann.dm(change)
        assert await saved(world, world.ann) != before
        await world.ann.dm("undo")
        assert await saved(world, world.ann) == before
    await world.ann.dm("undo")
    assert await saved(world, world.ann) == ()


async def test_a_message_for_two_games_is_saved_in_neither_and_a_typed_number_answers_the_question(world):
    for _ in range(2):
        await world.start()
    assert "one message for each" in await world.ann.dm("#1 balanced\n#2 pincer")
    await world.ann.dm("pincer")
    await world.ann.dm("2")
    assert [len(await saved(world, world.ann, game)) for game in (1, 2)] == [0, 5]
