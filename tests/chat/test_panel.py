"""Ordering by tapping."""

import pytest

from tests.harness import components, labels, text_of


async def opened(player):
    await player.press(
        next(m for m in reversed(player.dms) if "Order by Tapping" in labels(m)), "Order by Tapping"
    )
    return player.dms[-1]


async def taps(player, panel, *choices):
    for words in choices:
        panel = await player.tap(panel, words)
    return panel


def offered(panel):
    return [each.label for item in components(panel) for each in getattr(item, "options", [item])]


async def finish(player, panel):
    assert "You are ready" in (await player.tap(panel, "Ready")).content


async def test_a_whole_foxtrot_game_by_components_alone(world):
    thread = await world.start(settings="turn_limit=3")
    panel = await taps(
        world.ann, await opened(world.ann), "Place A", "20 tanks", "Column 05", "Hex 0511", "Box"
    )
    await finish(
        world.ann, await taps(world.ann, panel, "Place B", "4 tanks", "Column 06", "Hex 0602", "Line")
    )
    await finish(world.bob, await taps(world.bob, await opened(world.bob), "Pincer"))
    for target in (["East 8"], ["Enemy A"], ["Column 16", "Hex 1611"]):
        await finish(
            world.ann,
            await taps(world.ann, await opened(world.ann), "A (", *target, "Line · Halt and Engage"),
        )
        await finish(
            world.bob, await taps(world.bob, await opened(world.bob), "All", "The Hill", "As before")
        )
    assert (await world.table()).over and "❌" not in text_of(
        world.ann.dms + world.bob.dms + thread.history()
    )


async def test_a_whole_fortress_game_by_components_alone(world):
    await world.start(game="fortress", settings="turn_limit=1")
    panel = await taps(world.ann, await opened(world.ann), "Place Units", "Bombers", "More", "Yellow 6", "2")
    assert "2 bombers in Yellow 6" in panel.content
    await finish(world.ann, await taps(world.ann, panel, "Nationwide"))
    panel = await taps(
        world.bob, await opened(world.bob), "Yellow", "Place Units", "Partisans", "Cascades", "5"
    )
    await finish(world.bob, await taps(world.bob, panel, "Place Units", "Partisans", "Bakersfield", "5"))
    panel = await taps(world.bob, await opened(world.bob), "Play a Card", "", "Choose for Me")
    panel = await taps(
        world.bob, panel, "Move", "Cascades", "Seattle", "2 partisans", "Covert or Open", "Cascades: 1"
    )
    await finish(world.bob, await taps(world.bob, panel, "Attack", "Los Angeles", "5 partisans"))
    await finish(world.bob, await opened(world.bob))
    panel = await taps(world.ann, await opened(world.ann), "Reinforce", "Hovertanks", "Yellow 1", "3")
    panel = await taps(world.ann, panel, "Attack", "Seattle", "3 hovertanks", "Max Firepower", "Seattle")
    panel = await taps(world.ann, panel, "Standing Orders", "Retreat", "Denver")
    assert "With maximum firepower (as ordered): clears" in panel.content
    await finish(world.ann, panel)
    await finish(world.ann, await opened(world.ann))
    table = await world.table()
    assert table.over and table.state.secrets["government"].standing.retreat_toward == ("DEN",)
    assert "❌" not in text_of(world.ann.dms + world.bob.dms)


async def test_any_order_for_one_platoon_takes_six_taps_and_the_panel_survives_a_restart(world, thread):
    panel = await taps(world.ann, await opened(world.ann), "A (", "Column 30")
    await world.restart()
    await finish(world.ann, await taps(world.ann, panel, "Hex 3005", "Box · Evade Engagement (+1)"))
    assert (await world.table()).orders["blue"] == ("A: 3005 strategic box evade engagement",)


async def test_the_panel_and_typed_text_edit_one_draft_and_craters_are_not_offered(world, thread):
    await world.ann.dm("a 0804 column")
    panel = await taps(world.ann, await opened(world.ann), "A (", "Column 12")
    assert "Hex 1201" in offered(panel) and "Hex 1202" not in offered(panel)
    await taps(world.ann, panel, "Hex 1201", "As before")
    assert "1201 · tactical · column · Evade" in await world.ann.dm("a evade")


async def test_last_turns_panel_changes_nothing(world, thread):
    panel = await taps(world.ann, await opened(world.ann), "A (", "Hold")
    await world.play_step()
    assert "no longer on offer" in (await taps(world.ann, panel, "As before")).content
    assert not (await world.table()).orders["blue"]


@pytest.mark.parametrize("game", ["foxtrot", "fortress"])
async def test_the_panel_is_private_in_a_thread(world, game):
    thread = await world.start(game=game)
    post = next(message for message in thread.history() if "Order by Tapping" in labels(message))
    assert "ready-made" in await world.ann.press(post, "Order by Tapping")
    assert "not playing" in await world.player("Cat").press(post, "Order by Tapping")


async def test_a_line_is_removed_by_its_words_and_undo_redraws_the_panel(world):
    await world.start(game="fortress")
    await world.ann.dm("nationwide ready")
    await world.bob.dm("scattered ready")
    await world.bob.dm("take Seattle\ntake Phoenix\ntake Detroit")
    panel = await taps(world.bob, await opened(world.bob), "Remove a Line")
    await world.bob.dm("remove 1")
    panel = await taps(world.bob, panel, "(2)")
    assert "no longer on offer" in panel.content and "Seattle" not in panel.content
    panel = await taps(world.bob, panel, "Undo")
    assert "to Seattle" in panel.content and "Move" in labels(panel)
