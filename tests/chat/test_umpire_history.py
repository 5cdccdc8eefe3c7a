"""Edits and rollbacks, and what they do to the dice."""

import pytest

from tests.harness import files_of, text_of, with_words, words


async def to_fortress_turn_one(world):
    thread = await world.start(game="fortress")
    for _ in range(2):
        await world.play_step()
    return thread


async def test_an_edit_is_validated_posted_and_takes_a_new_key(world, thread, uma):
    await world.ann.dm("a 0804\nb 0810 ready")
    before = (await world.table()).step
    refused = await uma.slash(
        "umpire edit", thread, changes="remove red A1; move blue A1 to 9999", reason="x"
    )
    assert (
        "off the board" in refused and "Changes look like" in refused and (await world.table()).step == before
    )
    await uma.slash("umpire edit", thread, changes="Remove Blue B; score red 2", reason="agreed handicap")
    table, post = await world.table(), thread.last_message
    assert "Removed Blue B" in words(post) and "new key" in words(post) and files_of(post)
    assert table.step.dice_key != before.dice_key and len(table.awaited) == 2
    assert [line[0] for line in table.orders["blue"]] == ["A"] and "press Ready again" in text_of(
        world.ann.dms[-2:]
    )
    await world.play_step()
    assert "1 umpire's edit" in await world.bob.slash("game verify")


async def test_a_card_that_an_umpire_gives_is_secret_until_the_end(world, uma):
    thread = await to_fortress_turn_one(world)
    await uma.slash(
        "umpire edit", thread, changes="give rebel card 7; control Seattle rebel", reason="a slip"
    )
    assert 7 in (await world.table()).state.secrets["rebel"].hand
    public = text_of(thread.history()) + (await world.ann.slash("game log")).text + str(await world.record())
    assert "a chosen card" in public and "card 7" not in public
    await world.ann.press((await world.ann.slash("game resign")).last, "Yes")
    assert "card 7" in await world.ann.slash("game log")
    assert "1 umpire's edit" in await world.ann.slash("game verify")


async def replayed(world, uma, game, change):
    """The result of a step, and its result after a rollback."""
    thread = await world.start(game=game)
    for _ in range(4 if game == "foxtrot" else 2):
        await world.play_step()
    label = (await world.table()).phase.label
    await world.play_step()
    first = (await world.table()).step
    await world.play_step()
    later = (await world.table()).step
    assert label in await uma.complete("umpire rollback", "turn", game="1")
    await uma.slash("umpire rollback", thread, turn=label, reason="a dispute")
    assert "keeps its dice" in words(thread.last_message)
    for player in (world.ann, world.bob) * change:
        await player.dm("clear")
    for _ in range(2):  # the second answers any warnings
        for player in (world.ann, world.bob):
            if (await world.table()).step.cause == "rollback":
                await player.dm("ready")
    again = (await world.table()).step
    assert again.dice_key not in (first.dice_key, later.dice_key)
    assert "holds up" in await world.ann.slash("game verify")
    return thread, first, again


@pytest.mark.parametrize("game", ["foxtrot", "fortress"])
async def test_an_unchanged_position_with_unchanged_orders_keeps_its_dice(world, uma, game):
    thread, first, again = await replayed(world, uma, game, change=False)
    assert (again.dice_from, again.events, again.state) == (first.dice_from, first.events, first.state)
    assert with_words(thread, "the same dice as before")


@pytest.mark.parametrize("game", ["foxtrot", "fortress"])
async def test_changed_orders_take_new_dice_and_history_is_kept(world, uma, game):
    thread, first, again = await replayed(world, uma, game, change=True)
    assert again.dice_from != first.dice_from and with_words(thread, "these are new dice")
    assert first.name in [step["name"] for step in (await world.record())["steps"]]


async def test_an_edit_after_a_rollback_loses_the_dice_and_undoing_it_regains_them(world, thread, uma):
    await world.play_step()
    played = (await world.table()).step.id
    await uma.slash("umpire rollback", thread, turn="turn 1", reason="x")
    await uma.slash("umpire edit", thread, changes="remove red a1", reason="x")
    assert (await world.table()).step.repeats is None
    await uma.slash("umpire rollback", thread, turn="1", reason="x")
    assert (await world.table()).step.repeats == played
    assert "at Turn 1 now" in await uma.slash("umpire rollback", thread, turn="1", reason="x")
    assert "from `0` (the set-up) to `1`" in await uma.slash("umpire rollback", thread, turn="7", reason="x")
    assert "2 rollbacks" in await world.ann.slash("game verify")
    assert "reports for turns 0 (the set-up) to 0" in await world.ann.slash("game report", turn=1)


async def test_rolling_back_a_finished_game_reshuffles_the_undrawn_deck(world, uma):
    thread = await to_fortress_turn_one(world)
    before = await world.table()
    await world.play_step()
    await world.bob.press((await world.bob.slash("game resign")).last, "Yes")
    await uma.slash("umpire rollback", thread, turn="1", reason="resigned by mistake")
    after = await world.table()
    assert after.game.status == "playing" and "reshuffled" in words(thread.last_message)
    assert after.state.deck != before.state.deck and sorted(after.state.deck) == sorted(before.state.deck)
    assert after.game.shuffle_key.hex() not in str(await world.record())
    await world.ann.dm("ready")
    assert "holds up" in await world.ann.slash("game verify")
    await uma.confirm("umpire end", thread, result="draw", reason="enough")
    assert "holds up" in await world.ann.slash("game verify")


async def test_undoing_edits_keeps_the_orders_given_since(world, thread, uma):
    await uma.slash("umpire edit", thread, changes="remove blue A1; add blue E at 0101", reason="x")
    await world.ann.dm("a 0905\ne 0303")
    await uma.slash("umpire rollback", thread, turn="1", reason="x")
    assert [line[:7] for line in (await world.table()).orders["blue"]] == ["A: 0905"]
    assert "edits from then on are undone" in words(thread.last_message)


async def test_edits_of_cards_tell_an_umpire_nothing_unlogged_and_reach_the_waiting_player(world, uma):
    thread = await to_fortress_turn_one(world)
    (card,) = (await world.table()).state.secrets["rebel"].hand
    refusals = [
        (
            await uma.slash(
                "umpire edit", thread, changes=f"take card {guess}; discard rebel 9; oops", reason="x"
            )
        ).text
        for guess in (card, card % 28 + 1)
    ]
    assert refusals[0] == refusals[1]
    await uma.slash("umpire edit", thread, changes="give government card 3", reason="x")
    assert "It is not your move" in text_of(world.ann.dms[-2:])
    assert "closed to" in await uma.slash(
        "umpire substitute", thread, side="rebel", member=uma.member, reason="x"
    )
