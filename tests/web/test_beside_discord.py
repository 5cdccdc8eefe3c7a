"""The page and the card in Discord show one draft."""

import asyncio

from tests.harness import labels, words
from tests.web.board import link_from, tab_of, text_in, with_board
from tests.web.phone import chromium

NAME = "<img src=x>**Bob** [a](b)"


async def card_says(player, wanted):
    async with asyncio.timeout(30):
        while wanted not in words(player.card):  # noqa: ASYNC110 - simcord has nothing to wait on
            await asyncio.sleep(0.05)


async def test_a_turn_goes_back_and_forth_between_the_page_and_discord(tmp_path):
    async with with_board(tmp_path / "games.sqlite3") as world, chromium() as new_screen:
        world.bob = world.player(NAME)
        thread = await world.start(scenario="king-of-the-hill", side="blue")
        await world.play_step()
        link, screen, requests = await link_from(world.ann, world.ann.card), await new_screen(), []
        screen.page.on("request", lambda request: requests.append(request))
        await screen.open(link)
        address, secret = link.split("#")
        assert screen.page.url == address

        await screen.press("A")
        await screen.touch("1004")
        await card_says(world.ann, "1004")
        await world.ann.dm("B 1115")
        await screen.shows("1115", "#content")
        await screen.press("Ready")
        await screen.shows(NAME, "#content")
        await card_says(world.ann, "You are ready")

        await world.bob.dm("all hold\nready")
        await screen.page.locator("#film:visible").wait_for()
        await screen.through_the_results()
        await screen.shows("Turn 2", "h1")
        assert "1004" in await world.unveiled(thread)

        onlooker = await new_screen()
        await onlooker.open((await tab_of(world.player("Cat"))).link)
        await onlooker.shows("Spectator", "#seat")
        assert not await onlooker.page.get_by_label("Typed orders").count() and not await onlooker.barriers()

        await world.ann.press(
            (await world.ann.press((await world.ann.slash("privacy")).last, "Delete")).last, "Yes"
        )
        await screen.shows("no longer works", "dialog")
        assert all(each.url.startswith((address, "blob:")) and secret not in each.url for each in requests)
        assert not any(each.headers.get("referer") for each in requests)
        assert not any(secret in record.getMessage() for record in world.log.records)


async def test_a_teammate_sees_a_change_and_orders_only_their_own(tmp_path):
    async with with_board(tmp_path / "games.sqlite3") as world:
        cat = world.player("Cat")
        await world.open_lobby(world.ann, teams="2v1", side="blue")
        await cat.press(world.channel.last_message, labels(world.channel.last_message)[0])
        await world.bob.press(world.channel.last_message, "Join")
        await world.ann.dm("balanced\nready")
        await world.bob.dm("balanced\nready")
        captain, mate = await tab_of(world.ann), await tab_of(cat)
        desk = await mate.ask("desk")
        own = [option["token"] for option in desk["drafted"]["first"]["groups"]["Platoon"]]
        assert own and "A" not in own
        assert not (await mate.act("pick", path=["A", "1004"]))["outcome"]["taken"]

        news = asyncio.create_task(captain.ask("wait", stamp=(await captain.ask("desk"))["stamp"]))
        await mate.act("pick", path=[own[0], "1115"])
        assert await news == {"changed": True}
        assert "1115" in text_in((await captain.ask("desk"))["drafted"]["orders"])
        await card_says(world.ann, "1115")


async def test_no_card_offers_the_map_unless_it_is_served(tmp_path):
    async with with_board(tmp_path / "games.sqlite3") as world:
        await world.start()
        offered, world.host.public_url = world.ann.card, ""
        assert "Open Map" in labels(offered) and "Map" not in labels(offered)
        assert "no longer serves" in await world.ann.press(offered, "Open Map")
        assert "Open Map" not in labels((await world.ann.dm("balanced")).last)
