"""Whole games in Chromium, as `play --web` serves them."""

import tomllib
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from bot.games import CATALOG
from bot.host.core.catalog import Catalog
from bot.host.core.host import Host
from bot.web import local
from bot.web.local import NewGame
from engine.dice import KeyedDice
from engine.foxtrot.hexes import label
from engine.protocol import SCENARIO_FILE
from tests.blotto import BLOTTO
from tests.harness import counting_keys
from tests.web.phone import DESK, PHONE, chromium

both_sizes = pytest.mark.parametrize("size", [PHONE, DESK], ids=["phone", "desk"])
HILL = NewGame("foxtrot", {"scenario": "king-of-the-hill", "turn_limit": "2"}, "blue")


@asynccontextmanager
async def playing(folder, new, size=PHONE, catalog=CATALOG):
    host = await Host.open(
        folder / "web.sqlite3", catalog, new_key=counting_keys(), new_salt=counting_keys(1)
    )
    try:
        async with local.opened(host, new, 0) as address, chromium() as new_screen:
            screen = await new_screen(size)
            await screen.open(address)
            yield screen, host
    finally:
        await host.close()


async def saved(host):
    table = await host.read_table(1)
    return table.lines(table.seat_of(local.YOU.id))


async def a_tank_of(host, letter, side="blue"):
    return label(min((await host.read_table(1)).view(side).platoons[letter].tanks.values()))


@both_sizes
async def test_a_game_of_foxtrot_by_touch_alone(tmp_path, size):
    async with playing(tmp_path, HILL, size) as (screen, host):
        await screen.press("A", "12 tanks")
        await screen.touch("0607")
        await screen.press("B", "12 tanks", "Box")
        await screen.touch("0516")
        assert not await screen.barriers()
        await screen.press("Ready")
        await screen.through_the_results()

        await screen.touch(await a_tank_of(host, "A"))
        assert await screen.lit("held") == 12 and await screen.lit("near") and await screen.lit("far")
        await screen.touch("1210")
        assert [line[:7] for line in await saved(host)] == ["A: 1210"]
        await screen.shows("A arrives in")
        assert await screen.page.locator("#marks circle").count() == 12
        await screen.press("Strategic", "North", "Add a waypoint")
        await screen.touch("1611", await a_tank_of(host, "B"), "0101")
        await screen.press("Undo")
        orders = " / ".join(await saved(host))
        assert "strategic" in orders and "facing north" in orders and "1611" in orders and "B:" not in orders
        await screen.press("Enemy fire")
        assert await screen.lit("overlay") and not await screen.barriers()

        await screen.press("Ready")
        film = screen.page.locator("#film:visible")
        await film.wait_for()
        await screen.settled()
        width = (await film.bounding_box())["width"]
        await screen.press("Zoom in")
        assert (await film.bounding_box())["width"] > 1.1 * width
        assert not await screen.barriers()
        await screen.through_the_results()
        await screen.press("Ready")
        await screen.shows("Turn 2", "h1")
        await screen.page.get_by_label("Turn", exact=True).fill("1")
        await screen.shows("Set-up", "h1")
        await screen.through_the_results()
        await screen.shows("Game over", "h1")
        assert (await host.read_table(1)).game.status == "finished"


@both_sizes
async def test_a_game_of_fortress_by_touch_alone(tmp_path, size):
    async with playing(tmp_path, NewGame("fortress", {"turn_limit": "1"}, "government"), size) as (
        screen,
        host,
    ):
        await screen.page.get_by_role("group", name="Ready-made").get_by_role("button").first.tap()
        await screen.press("Ready")
        await screen.through_the_results()
        await screen.shows("Government turn 1", "h1")

        await expect(screen.page.get_by_text("You can still bring in")).to_be_in_viewport(ratio=1)
        await screen.press("Reinforce", "Blue infantry")
        view, pointing = (await host.read_table(1)).view("government"), CATALOG["fortress"].pointing
        stacks = {pick.token: pick.then().groups for pick in pointing.menu(view, ()).groups["Stacks"]}
        await screen.press("Choose", "1", "Back")
        assert (await saved(host))[0].startswith("reinforce 1 blue infantry")

        start, target = next(
            (at, p.token) for at, ways in stacks.items() for p in ways["Spaces"] if p.shade == "fight"
        )
        await screen.touch(start, target)
        assert (await saved(host))[-1].startswith("attack")
        await screen.shows("%", "#content")
        start, part = next(
            (at, ways["Send only"][0]) for at, ways in stacks.items() if at != start and ways["Send only"]
        )
        await screen.touch(start)
        await screen.press(part.label)
        await screen.touch(next(pick.token for pick in part.then().groups["Spaces"] if pick.shade == "near"))
        assert (await saved(host))[-1].startswith(f"move {part.label}")
        await screen.press("Other", "Standing Orders", "Retreat Toward…")
        await screen.touch("DEN")
        assert "Denver" in (await saved(host))[-1]
        await screen.press("Government supply")
        assert await screen.lit("overlay") and not await screen.barriers()

        while not (await host.read_table(1)).over:
            await screen.page.locator("#actions .go:visible").tap()
            await screen.settled()
        await screen.through_the_results()
        await screen.shows("Game over", "h1")


async def test_two_people_share_the_third_game_which_has_no_web_code(tmp_path):
    async with playing(tmp_path, NewGame(side="north", opponent="person"), catalog=Catalog(BLOTTO)) as (
        screen,
        _,
    ):
        await screen.press("🔼 North,", "Two fields", "Ready", "Pass screen")
        assert "5 5 0" not in await screen.page.content() and not await screen.barriers()
        await screen.press("⏬ South,")
        assert "5 5 0" not in await screen.page.content()
        await screen.type("1 1 1")
        await screen.shows("add up to 10")
        assert await screen.page.get_by_label("Typed orders").input_value() == "1 1 1"
        await screen.press("Empty the box")
        assert not await screen.page.get_by_label("Typed orders").input_value()
        await screen.type("4 3 3")
        await screen.press("Ready")
        await screen.shows("North 1, South 0", "#score")
        await screen.shows("5 against 4", "#content")
        assert (await screen.page.locator("#picture").bounding_box())["width"] == pytest.approx(
            PHONE["width"]
        )


async def test_pinching_the_keyboard_the_sandbox_and_painting(tmp_path):
    async with playing(tmp_path, HILL) as (screen, host):
        await screen.press("Balanced", "Ready")
        await screen.through_the_results()

        box = await screen.page.locator("#map").bounding_box()
        for side in ("blue", "red"):
            assert 0 < (await screen.where(await a_tank_of(host, "A", side)))[0] < box["width"]

        async def span():
            return (await screen.where("1011"))[0] - (await screen.where("0811"))[0]

        before = await span()
        await screen.drag([(160, 300), (220, 300)], [(130, 300), (250, 300)])
        assert await span() == pytest.approx(2 * before, rel=0.05) and not await saved(host)

        await screen.page.locator("#map").focus()
        for key in (
            "ArrowRight",
            "Enter",
            "ArrowRight",
            "ArrowRight",
            "ArrowRight",
            "ArrowRight",
            "ArrowRight",
        ):
            await screen.page.keyboard.press(key)
            await screen.settled()
        spoken = await screen.page.locator("#spoken").inner_text()
        await screen.page.keyboard.press("Enter")
        await screen.settled()
        (order,) = await saved(host)
        assert spoken.startswith(f"Hex {order[3:7]}")

        places = screen.page.get_by_label("A place, from a list")
        await places.focus()
        (chosen,) = await places.select_option(index=200)
        await screen.press("Choose")
        (order,) = await saved(host)
        assert chosen == f"Hex {order[3:7]}"

        await screen.press("Sandbox")
        await screen.touch(await a_tank_of(host, "A", "red"), "2205")
        await screen.shows("2205", "#content")
        await screen.press("Play it")
        await screen.shows("With practice dice")
        assert await saved(host) == (order,) and (await host.read_table(1)).phase.turn == 1
        assert not await screen.barriers()

        await screen.press("Rules")
        await screen.shows("David Masad")
        assert not await screen.barriers()

        await screen.press("Paint", "Blue's area,")
        await screen.touch("2003", "3012")
        await screen.shows("Red's area: overlaps", "#warnings")
        await screen.press("Undo", "Undo")
        await screen.touch("0203", "0712")
        await screen.page.get_by_label("The scenario's title").fill("Two <b>Hills</b>")
        async with screen.page.expect_download() as started:
            await screen.press("Download")
        text = (await (await started.value).path()).read_text()
        assert tomllib.loads(text)["blue"]["deploy"] == ["0203-0712"] and not await screen.barriers()
        assert (
            CATALOG["foxtrot"]
            .rules.settle({SCENARIO_FILE: text}, KeyedDice(b""))["scenario"]
            .startswith("two")
        )


async def test_a_lost_connection_is_told_and_loses_nothing(tmp_path):
    async with playing(tmp_path, NewGame("fortress", side="government")) as (screen, host):
        page = screen.page
        await page.context.set_offline(True)
        await page.get_by_label("Typed orders").fill("place 1 infantry in Denver")
        await screen.button("Send").tap()
        await page.locator("#offline:visible").wait_for()
        await page.context.set_offline(False)
        await screen.shows("Denver", "#told")
        assert await page.locator("#offline").is_hidden() and len(await saved(host)) == 1

        async def lose_the_answer(route):
            await route.fetch()
            await route.abort()

        await page.route("**/api/act", lose_the_answer, times=1)
        await screen.type("place 1 infantry in Dallas")
        await screen.shows("while the connection was down")
        assert len(await saved(host)) == 2

        await page.get_by_label("Typed orders").fill("half an ord")
        await page.reload()
        await screen.button("Send").wait_for()
        assert await page.get_by_label("Typed orders").input_value() == "half an ord"
        await screen.press("New game")
        assert not await screen.barriers()
        await screen.press("Start")
        await screen.shows("Blue", "#seat")
