"""Ordering by tapping."""

import pytest

from bot.host.core import visible
from bot.host.messages import panel_layout
from engine.aids import Menu, Pick
from tests.harness import components, labels, text_of, words


async def taps(player, panel, *choices):
    for label in choices:
        panel = await player.tap(panel, label)
    return panel


def offered(panel):
    return [each.label for item in components(panel) for each in getattr(item, "options", [item])]


async def finish(player, panel):
    before = (await player.world.table()).step.id
    panel = await player.tap(panel, "Ready")
    assert "You are ready" in words(panel) or (await player.world.table()).step.id != before


async def test_a_whole_foxtrot_game_by_components_alone(world):
    thread = await world.start(settings="turn_limit=3")
    panel = await taps(world.ann, world.ann.card, "Place A", "20 tanks", "Column 05", "Hex 0511", "Box")
    await finish(
        world.ann, await taps(world.ann, panel, "Place B", "4 tanks", "Column 06", "Hex 0602", "Line")
    )
    await finish(world.bob, await taps(world.bob, world.bob.card, "Pincer"))
    for target in (["East 8"], ["Red A"], ["16", "11"]):
        await finish(
            world.ann,
            await taps(world.ann, world.ann.card, "A", *target, "Line · Halt and Engage"),
        )
        await finish(world.bob, await taps(world.bob, world.bob.card, "All", "The Hill", "As Before"))
    assert (await world.table()).over and "❌" not in text_of(
        world.ann.dms + world.bob.dms + thread.history()
    )


async def test_a_whole_fortress_game_by_components_alone(world):
    await world.start(game="fortress", settings="turn_limit=1")
    panel = await taps(world.ann, world.ann.card, "Place Units", "Bombers", "More", "Yellow 6", "2")
    assert "2 bombers in Yellow 6" in words(panel)
    await finish(world.ann, await taps(world.ann, panel, "Nationwide"))
    panel = await taps(world.bob, world.bob.card, "Yellow", "Place Units", "Partisans", "Cascades", "5")
    await finish(world.bob, await taps(world.bob, panel, "Place Units", "Partisans", "Bakersfield", "5"))
    panel = await taps(world.bob, world.bob.card, "Play a Card", "Choose for Me")
    panel = await taps(
        world.bob,
        panel,
        "Move",
        "Cascades",
        "Seattle",
        "2 partisans",
        "Other",
        "Covert or Open",
        "Cascades: 1",
    )
    await finish(world.bob, await taps(world.bob, panel, "Attack", "Los Angeles", "5 partisans"))
    await finish(world.bob, world.bob.card)
    panel = await taps(world.ann, world.ann.card, "Reinforce", "Hovertanks", "Yellow 1", "3")
    panel = await taps(world.ann, panel, "Attack", "Seattle", "3 hovertanks", "Other", "Max Firepower")
    panel = await taps(world.ann, panel, "Other", "Standing Orders", "Retreat", "Denver")
    assert "With maximum firepower (as ordered): clears" in await world.ann.dm("briefing")
    await finish(world.ann, world.ann.card)
    await finish(world.ann, world.ann.card)
    table = await world.table()
    assert table.over and table.state.secrets["government"].standing.retreat_toward == ("DEN",)
    assert "❌" not in text_of(world.ann.dms + world.bob.dms)


async def test_any_hex_can_be_tapped_and_the_card_survives_a_restart(world, thread):
    panel = await taps(world.ann, world.ann.card, "A", "Other", "30")
    await world.restart()
    await finish(world.ann, await taps(world.ann, panel, "05", "Box · Evade Engagement (+1"))
    assert (await world.table()).orders["blue"] == ("A: 3005 strategic box evade engagement",)


async def test_the_panel_and_typed_text_edit_one_draft_and_craters_are_not_offered(world, thread):
    await world.ann.dm("a 0804 column")
    panel = await taps(world.ann, world.ann.card, "A", "12")
    assert "01" in offered(panel) and "02" not in offered(panel)
    await taps(world.ann, panel, "01", "As Before")
    assert "1201 · column · evade" in await world.ann.dm("a evade")


async def test_last_turns_panel_changes_nothing(world, thread):
    panel = (await world.ann.slash("game status")).last
    for label in ("A", "Hold"):
        await world.ann.press(panel, label)
    await world.play_step()
    assert "no longer on offer" in await world.ann.press(panel, "As Before")
    assert not (await world.table()).orders["blue"]


@pytest.mark.parametrize("game", ["foxtrot", "fortress"])
async def test_the_panel_is_private_in_a_thread(world, game):
    thread = await world.start(game=game)
    post = next(message for message in thread.history() if "Order by Tapping" in labels(message))
    card = await world.ann.press(post, "Order by Tapping")
    assert {"Balanced", "Nationwide"} & set(labels(card.last))
    assert "not playing" in await world.player("Cat").press(post, "Order by Tapping")


async def test_a_line_is_removed_by_its_words_and_undo_redraws_the_panel(world):
    await world.start(game="fortress")
    await world.ann.dm("nationwide ready")
    await world.bob.dm("scattered ready")
    await world.bob.dm("take Seattle\ntake Phoenix\ntake Detroit")
    panel = (await world.bob.slash("game status")).last
    for label in ("Other", "Remove a Line"):
        await world.bob.press(panel, label)
    await world.bob.dm("remove 1")
    answer = await world.bob.pick(panel, "(2)")
    assert "no longer on offer" in answer and "Seattle" not in answer
    assert "→ Seattle" in await world.bob.press(panel, "Undo") and "Attack" in labels(panel)


async def test_a_menu_that_is_too_long_for_one_screen_has_pages(world):
    await world.start(game="fortress")
    view = visible.to_seat(table := await world.table(), table.seat_of(world.ann.user.id))
    menu = Menu("", {f"Group {n}": [Pick(f"Pick {n}", str(n), "ready")] for n in range(12)})
    pages = [panel_layout.page_of(view, menu, (), page, [], 32) for page in (0, 1)]
    shown = [button.label for rows in pages for row in rows for button in row]
    assert [label for label in shown if label.startswith("Pick")] == [pick.label for pick in menu.picks]
    assert "More (1 of 2) ▶" in shown
