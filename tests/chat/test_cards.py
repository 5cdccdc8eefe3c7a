"""A turn on one phone screen: how much a player is sent, and how few touches an order takes."""

import re
from pathlib import Path
from types import SimpleNamespace

import discord
import pytest

from bot.games import CATALOG
from bot.host.admin import channels
from bot.host.core import visible
from bot.host.inbound import lookups
from bot.host.messages import fitting, guide
from engine.dice import KeyedDice, ListedDice
from engine.fortress.components import CARDS
from engine.fortress.state import SIDES, Secrets
from tests.harness import components, files_of, is_card, labels, text_of, words
from tests.orders.positions import government_turn

BOTH = pytest.mark.parametrize("game", ["foxtrot", "fortress"])


def pushes(messages, player):
    """A DM notifies unless it is silent. So might anything in a thread that the player is in."""
    return [
        message for message in messages if not message.flags.silent and message.author.id != player.user.id
    ]


@pytest.mark.parametrize(("game", "most_characters"), [("foxtrot", 1300), ("fortress", 1600)])
async def test_a_typed_step_is_four_messages_and_one_push_at_most(world, game, most_characters):
    thread = await world.start(game=game, pace="1 day")
    while not (await world.table()).phase.turn:
        await world.play_step()
    for _ in range(4):
        since, requests = (
            max(m.id for m in (*thread.history(), *world.ann.dms, *world.bob.dms)),
            len(world.env.http_requests),
        )
        await world.play_step()
        sent = [each for each in world.env.http_requests[requests:] if each.path.startswith("/channels")]
        assert len(sent) <= 9
        for player in (world.ann, world.bob):
            new = [message for message in (*thread.history(), *player.dms) if message.id > since]
            assert len(new) <= 4 and len(text_of(new)) <= most_characters and len(pushes(new, player)) <= 1
            assert [message for message in player.dms if is_card(message)] == player.dms[-1:]


async def test_a_fortress_round_notifies_each_player_once(world):
    thread = await world.start(game="fortress")
    for _ in range(2):
        await world.play_step()
    since = max(message.id for message in world.bob.dms + world.ann.dms)
    while (await world.table()).phase.label != "Rebel turn 2":
        await world.play_step()
    for player in (world.ann, world.bob):
        assert len(pushes([m for m in (*thread.history(), *player.dms) if m.id > since], player)) == 1


async def test_taps_change_the_card_in_place_and_typing_moves_it_to_the_bottom(world, thread):
    count, card = len(world.ann.dms), world.ann.card
    for label in ("A", "The Hill", "As Before", "Ready"):
        card = await world.ann.tap(card, label)
        assert files_of(card)
    assert len(world.ann.dms) == count and "You are ready" in words(card)
    await world.ann.dm("B 0905")
    assert words(world.ann.dms[-2]) == "-# Game #1 · Turn 1" and is_card(world.ann.dms[-1])


async def test_a_refusal_outlasts_its_card(world, thread):
    await world.ann.dm("F 0804")
    await world.ann.dm("A 0804")
    assert "no F Platoon" in words(world.ann.dms[-2]) and "no F Platoon" not in words(world.ann.card)


async def test_a_card_whose_shrinking_failed_is_shrunk_with_the_next(world, thread):
    world.env.inject_error("PATCH", f"/channels/{world.ann.user.dm_channel.id}/messages/*", status=503)
    await world.ann.dm("A 0804")
    assert sum(map(is_card, world.ann.dms)) == 2
    await world.ann.dm("B 0905")
    assert sum(map(is_card, world.ann.dms)) == 1


async def test_a_card_whose_shrinking_failed_is_shrunk_later_though_nobody_types(world, thread):
    world.env.inject_error("PATCH", f"/channels/{world.ann.user.dm_channel.id}/messages/*", status=503)
    await world.ann.dm("A 0804")
    assert sum(map(is_card, world.ann.dms)) == 2
    await world.env.bot.courier.start_sweep()
    await world.env.bot.courier.card_keeper.pool.finish()
    assert sum(map(is_card, world.ann.dms)) == 1


async def test_a_card_left_whole_is_shrunk_after_a_restart_that_reads_no_history(world, thread):
    world.env.inject_error("PATCH", f"/channels/{world.ann.user.dm_channel.id}/messages/*", status=503)
    await world.ann.dm("A 0804")
    async with world.host.db.transaction() as tx:
        await tx.run(
            "DELETE FROM correspondents WHERE user_id = ?", world.ann.user.id
        )  # so no history is read
    assert sum(map(is_card, world.ann.dms)) == 2
    await world.restart()
    assert sum(map(is_card, world.ann.dms)) == 1


async def test_a_card_that_a_crash_kept_from_being_noted_is_found_again(world, thread):
    async with world.host.db.transaction() as tx:
        await tx.run("DELETE FROM dm_cards WHERE user_id = ?", world.ann.user.id)
    await world.restart()
    await world.ann.dm("A 0804")
    assert sum(map(is_card, world.ann.dms)) == 1


async def test_a_card_that_was_never_noted_is_shrunk_even_after_a_newer_one(world, thread):
    async with world.host.db.transaction() as tx:
        await tx.run("DELETE FROM dm_cards WHERE user_id = ?", world.ann.user.id)
    await world.ann.dm("A 0804")
    assert sum(map(is_card, world.ann.dms)) == 2
    await world.restart()
    assert [message for message in world.ann.dms if is_card(message)] == world.ann.dms[-1:]


async def test_orders_given_in_the_thread_or_by_a_teammate_reach_the_card(world, thread):
    await world.ann.fill_in(await world.ann.slash("orders", thread), "A 0804")
    assert "0804" in words(world.ann.card)
    cat, dan = world.player("Cat"), world.player("Dan")
    await cat.slash("game new", game="fortress", teams="2v1")
    lobby = world.channel.last_message
    await dan.press(lobby, "Join Government")
    await world.bob.press(lobby, "Join Rebel")
    await cat.dm("2 bombers in Denver")
    assert "2 bombers in Denver" in words(dan.card)


async def test_a_card_that_was_held_up_shows_the_orders_given_meanwhile(world, thread):
    await world.ann.dm("ready")
    world.env.inject_error("POST", f"/channels/{world.ann.user.dm_channel.id}/messages", status=503)
    await world.bob.dm("ready")
    await world.ann.dm("A 0804")
    await world.wait()
    assert "0804" in words(world.ann.dms[-1]) and sum(map(is_card, world.ann.dms)) == 1


async def test_the_card_tells_the_enemys_orders_and_what_a_strike_cost(world, thread):
    await world.ann.dm("ready")
    await world.bob.dm("A, B hill strategic; C 2015 evade\nready")
    assert "Red ordered: A B → Hill, strategic, halt & engage; C → 2015, evade" in words(world.ann.card)
    rules, aids = CATALOG["fortress"].rules, CATALOG["fortress"].aids
    state = government_turn()
    state.position.side, state.secrets["rebel"] = "rebel", Secrets(hand=(1, 5, 11))
    before = rules.view(state, "rebel")
    result = rules.resolve(
        state, {"rebel": ("strike",)}, ListedDice({"rebel": [6]}, None), KeyedDice.seeded(0)
    )
    news = {
        side: aids.news(rules.view(state, side), result.events, rules.view(result.state, side))
        for side in SIDES
    }
    lost = [
        CARDS[card].title for card in before.secrets.hand if card not in result.state.secrets["rebel"].hand
    ]
    assert len(lost) == 2 and all(
        title in news["rebel"] and title not in news["government"] for title in lost
    )
    assert all("rolled 6 for a strike, losing 2 cards" in told for told in news.values())


@BOTH
async def test_every_line_of_the_whole_report_is_behind_orders_or_dice(world, game):
    thread = await world.start(game=game)
    for _ in range(5):
        await world.play_step()
        table, result = await world.table(), thread.last_message
        seen = visible.step(table.hosted, table.step)
        pages = [
            (await world.ann.press(result, each)).text
            for each in ("Orders", "Dice")
            if each in labels(result)
        ]
        report = table.rules.report(seen.position, seen.events)
        missing = [line for line in report.text.splitlines() if line not in "\n".join(pages)]
        assert [line for line in missing if not line.startswith("**No fights.**")] == []
        assert 1 <= len(re.findall(r"(?<!St)\.(?: |$)", report.story)) <= 3


async def test_a_routine_review_is_logged_and_not_posted(world, uma):
    thread = await world.start(umpire=uma.member)
    await world.play_step()
    posts = len(thread.history())
    await uma.press((await uma.press(thread.last_message, "Review Orders")).last, "Carry Out")
    assert len(thread.history()) == posts + 1 and "**Set-up: " in words(thread.last_message)
    log = await world.ann.slash("game log")
    assert "looked at the locked orders" in log and "let the orders for Set-up run" in log


async def touches(player, *choices):
    card, count = player.card, 0
    for label in choices:
        count += 1 if any(each.startswith(label) for each in labels(card)) else 2
        card = await player.tap(card, label)
    return count


@pytest.mark.parametrize(
    ("choices", "order"),
    [
        (("A", "The Hill", "Box · Evade Engagement (+1"), "A: 1611 strategic box evade engagement"),
        (("B", "East 8", "Fast column, evade"), "B: 1411 strategic column evade engagement"),
        (("B", "08", "10", "Line, halt & engage"), "B: 0810 tactical line halt and engage"),
        (("C", "Red B", "Column · Return Fire"), "C: 2610 tactical column return fire"),
    ],
)
async def test_a_platoons_whole_order_takes_four_touches(world, thread, choices, order):
    assert await touches(world.ann, *choices) == 4
    assert (await world.table()).orders["blue"] == (order,)


def height_of_controls(card):
    rows = [part for part in card.components[0].children if isinstance(part, discord.ActionRow)]
    controls = [
        SimpleNamespace(row=number, label=getattr(item, "label", ""), options=getattr(item, "options", ()))
        for number, row in enumerate(rows)
        for item in row.children
    ]
    assert len(controls) == len(components(card))
    return fitting.height((), controls)


@pytest.mark.parametrize("scenario", ["king-of-the-hill", "capture-the-flag", "three-towers"])
async def test_the_choice_of_a_target_keeps_to_a_screen_and_loses_no_choice(world, scenario):
    await world.start(scenario=scenario)
    await world.play_step()
    await world.ann.dm("A 1005")
    card = await world.ann.tap(world.ann.card, "A")
    assert height_of_controls(card) <= 380  # the rest of the card takes 320 pixels
    assert len([label for label in labels(card) if label.isdecimal()]) == 14
    choices = [option.label for item in components(card) for option in getattr(item, "options", ())]
    assert {"Hold", "Red A", "Waypoint", "Facing", "◀ Back"} <= {*labels(card), *choices}


async def test_a_fortress_move_takes_three_touches_and_places_are_ranked_and_described(world):
    await world.start(game="fortress")
    await world.ann.dm("nationwide ready")
    card = await world.bob.tap(world.bob.card, "Place Units")  # the rebel has one kind, so is not asked which
    assert all(option.description.count("next to empty") for option in components(card)[0].options)
    await world.bob.dm("5 in Cascades, 5 in Bakersfield\nready")
    assert await touches(world.bob, "Cascades", "Seattle 🚩") == 3
    assert await touches(world.bob, "Take Portland") == 2
    assert await touches(world.bob, "Bakersfield", "All to San Diego") == 3
    assert (await world.table()).orders["rebel"] == (
        "move 1 partisan from Cascades to Seattle",
        "move 1 partisan from Cascades to Portland",
        "move 5 partisans from Bakersfield to San Diego",
    )


async def test_the_forecast_says_when_friends_will_hold_each_other_up(world, thread):
    assert re.search(
        "will (wait for another platoon|stop beside a friend)", (await world.ann.dm("all hill")).text
    )


@BOTH
def test_every_numbered_rule_can_be_read(game):
    page = (Path(__file__).parents[2] / "docs" / f"{game}-rules.md").read_text(encoding="utf-8")
    numbers = re.findall(r"(?m)^- \*\*(\d+\.\d+)\*\*", page)
    assert len(numbers) > 30
    for number in numbers:
        assert re.search(rf"\*\*{number}\*\* \S", guide.rules_page(CATALOG[game], f"Rule {number}").text)


async def test_rules_are_a_tap_from_a_refusal_and_cards_can_be_looked_up(world):
    await world.start()
    refusal = await world.ann.dm("A: 6 at 1505 in line")
    assert "within six hexes" in await world.ann.press(refusal.last, "Rule 2.1")
    assert "rule 5.5" in await world.ann.slash("rules", topic="combat")
    assert "no shot left still rolls" in await world.ann.pick(
        (await world.ann.slash("rules")).last, "5. Combat"
    )
    for typed in ("night ambush", "Card 11"):
        assert "Destroy 1 enemy unit" in await world.ann.slash("rules", game="fortress", topic=typed)


async def test_a_new_game_is_a_few_choices(world):
    page = (await world.ann.slash("game new")).last
    assert not world.channel.history()
    for label in ("Fortress America", "Balanced", "Rebel", "Computer recruit"):
        await world.ann.pick(page, label)
    assert "has begun" in await world.ann.press(page, "Start")
    table = await world.table()
    assert (table.settings["scenario"], table.phase.label) == ("balanced", "Rebel set-up")
    assert table.seat_of(world.ann.user.id).side == "rebel" and is_card(world.ann.dms[-1])


async def test_a_player_can_have_full_text_and_fewer_notifications(world, thread):
    page = (await world.ann.slash("settings")).last
    for label in ("Full Text", "Fewer Notifications"):
        await world.ann.press(page, label)
    count = len(world.ann.dms)
    for _ in range(2):
        await world.play_step()
    assert "**Fights**" in text_of(world.ann.dms) and "**Fights**" not in text_of(world.bob.dms)
    assert "tactical · line · Engage at Will" in words(world.ann.card)
    assert not pushes(world.ann.dms[count:], world.ann)
    assert "Craters" in await world.ann.more("Board in Words")


async def test_no_live_card_is_left_when_a_game_is_resigned_or_a_tutorial_replaced(world, thread):
    await world.ann.press((await world.ann.slash("game resign")).last, "Yes")
    for player, verdict in ((world.ann, "You lost"), (world.bob, "You won")):
        assert verdict in words(player.dms[-1]) and not any(map(is_card, player.dms))
    for _ in range(2):
        await world.ann.slash("tutorial")
    await world.wait()
    assert sum(map(is_card, world.ann.dms)) == 1


async def test_the_harness_hides_files_that_components_show_as_discord_does(world, thread):
    assert files_of(world.ann.card) and not world.ann.card.attachments


async def test_an_earlier_releases_panel_and_lobby_card_become_cards(world, thread):
    view = discord.ui.View().add_item(discord.ui.Button(label="A (7)", custom_id="so:menu:1:2:0:A"))
    view.stop()
    await world.env.bot.get_partial_messageable(world.ann.user.dm_channel.id).send(
        "Which platoon?", view=view
    )
    card = await world.ann.tap(world.ann.dms[-1], "A (7)")
    assert "Where should **A** go" in words(card) and sum(map(is_card, world.ann.dms)) == 1
    old = await world.env.bot.get_partial_messageable(world.channel.id).send(
        embed=discord.Embed(title="Game #1")
    )
    await channels.card_posted(world.host, 1, old.id)
    await world.ann.dm("ready")
    assert "Ann ✅ ready" in words(world.channel.last_message) and not world.channel.last_message.embeds


async def test_an_answer_that_is_overtaken_by_the_next_turns_card_does_not_replace_it(world, thread):
    late = await lookups.status(world.host, world.ann.user.id, 1)
    await world.play_step()
    message = await world.env.bot.get_partial_messageable(world.ann.user.dm_channel.id).fetch_message(
        world.ann.sent.id
    )
    await world.env.bot.dm_reader._say(message, late)
    await world.wait()
    (card,) = filter(is_card, world.ann.dms)
    assert "Turn 2" in words(card)
