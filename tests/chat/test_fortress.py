"""Ann is the government and Bob the rebel."""

import pytest

from engine.fortress.components import CARDS
from tests.chat.test_orders import saved
from tests.harness import files_of, labels, text_of, words


@pytest.fixture
async def thread(world):
    """A game on the rebel's first turn."""
    thread = await world.start(game="fortress")
    await world.ann.press((await world.ann.press(world.ann.dms[-1], "Nationwide")).last, "Ready")
    await world.bob.dm("scattered\nready")
    return thread


async def sits_still(player):
    answer = await player.dm("ready")
    return await player.press(answer.last, "Ready") if "read the warnings" in answer else answer


async def test_the_government_wins_when_the_rebel_takes_too_few_cities(world, thread):
    await sits_still(world.bob)
    await sits_still(world.ann)
    warning = await world.bob.dm("ready")
    assert "This turn loses the game" in warning and (await world.table()).game.status == "playing"
    await world.bob.press(warning.last, "Ready")
    assert "Victory for 🟩 Government (Ann)" in words(thread.last_message)
    assert (await world.table()).game.shuffle_key.hex() in words(thread.last_message)


async def test_the_rebel_wins_with_a_restart_between_a_turns_two_submissions(world, thread):
    restarted = False
    while (table := await world.table()).game.status == "playing":
        assert table.phase.turn < 12
        if table.phase.acting == ("government",):
            await sits_still(world.ann)
        elif "second move" in table.phase.label and not restarted:
            drafted = table.lines(table.awaited[0])
            assert drafted and drafted[0] in await world.bob.dm("briefing")
            await world.restart()
            await world.bob.press(world.bob.card, "Ready")
            assert "Second movement" in await world.unveiled(thread)
            restarted = True
        else:
            await world.play_step()
    assert restarted and "Victory for 🔺 Rebel (Bob)" in words(thread.last_message)
    turns = range(1, (await world.table()).step.turn + 1)
    told = "".join([(await world.ann.slash("game report", turn=turn)).text for turn in turns])
    assert all(each in told for each in ("Battle for", "partisan d6: ", "for taking", "🃏 **"))


async def test_a_draft_is_built_shown_and_undone_line_by_line(world, thread):
    example = (await world.bob.dm("briefing")).text.split("```")[-2].strip()
    answer = await world.bob.dm(example)
    assert "❌" not in answer and "Undo" in labels(answer.last)
    await world.bob.dm("go covert in Adirondacks")
    count = len(example.split("\n")) + 1
    assert f"({count}) go covert" in await world.bob.dm("show")
    for left in reversed(range(count)):
        await world.bob.dm("undo")
        table = await world.table()
        assert len(table.lines(table.awaited[0])) == left


async def test_the_defender_is_never_waited_for_but_can_change_standing_orders(world, thread):
    posts = len(thread.history())
    answer = await world.ann.dm(
        "defend with maximum firepower always\nmove 1 infantry Dallas to Tulsa\nready"
    )
    assert "❌" not in answer and "Ready" not in labels(answer.last)
    assert len(thread.history()) == posts
    await sits_still(world.bob)
    assert "maximum firepower in defence always" in await world.ann.dm("briefing")


async def test_a_hand_is_shown_only_to_its_holder(world, thread):
    (card,) = (await world.table()).state.secrets["rebel"].hand
    title = CARDS[card].title
    assert title in text_of(world.bob.dms) and title in await world.bob.slash("game status")
    assert title not in await world.ann.slash("game status")
    assert title not in text_of(thread.history(viewer=world.ann.member) + world.ann.dms)


async def test_close_ups_rules_and_settings(world, thread):
    assert await world.ann.complete("game board", "zoom", "denv") == ["Denver"]
    assert "Around Denver" in files_of((await world.ann.slash("game board", zoom="den")).last)[0].description
    assert "Alex Rodriguez" in await world.ann.slash("rules", thread)
    assert "special_ops=off" in await world.ann.complete("game new", "settings", game="fortress")
    assert "no scenario called `assault`" in await world.ann.slash(
        "game new", game="Fortress America", scenario="assault"
    )


async def test_a_button_that_removes_a_line_by_its_number_lapses_when_the_lines_are_renumbered(world, thread):
    await sits_still(world.bob)
    await world.ann.dm("reinforce 1 bomber in Y1\nreinforce 2 hovertanks in Y2\nreinforce 1 mobile in Y3")
    asked = (await world.ann.dm("cancel one of the reinforcements in Y2 or Y3")).last
    label = labels(asked)[0]
    await world.ann.dm("remove 1")
    before = await saved(world, world.ann)
    shrunk = next(message for message in world.ann.dms if message.id == asked.id)
    assert "changed since" in await world.ann.press(shrunk, label) and await saved(world, world.ann) == before


async def test_a_question_about_a_change_strikes_it_out_beside_the_number_of_its_button(world, thread):
    await sits_still(world.bob)
    await world.ann.dm("reinforce 1 bomber in Y1\nreinforce 2 hovertanks in Y2")
    asked = (await world.ann.dm("scrap that reinforcement")).last
    (line,) = (
        line for line in text_of([asked]).splitlines() if line.endswith(" ~~reinforce 1 bomber in Yellow 1~~")
    )
    await world.ann.press(asked, line.split()[1])
    assert await saved(world, world.ann) == ("reinforce 2 hovertanks in Yellow 2",)
