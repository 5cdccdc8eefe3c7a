"""The board served beside the bot under simcord, and a client that asks it what a page would."""

from contextlib import asynccontextmanager

import aiohttp

from bot.games import CATALOG
from bot.web.api import Api
from bot.web.site import serving
from tests.harness import components, running


def text_in(words):
    return "\n".join("".join(text for _, text in runs) for _, runs in words)


class Tab:
    def __init__(self, world, link):
        self.world, self.link = world, link
        self.address, self.secret = link.split("#")

    async def post(self, what, body=None, **headers):
        headers = {"Authorization": f"Bearer {self.secret}", **headers}
        async with self.world.client.post(
            f"{self.address}api/{what}", json=body or {}, headers=headers
        ) as response:
            is_json = response.content_type == "application/json"
            return response.status, await (response.json() if is_json else response.read())

    async def ask(self, what, **body):
        status, answer = await self.post(what, body)
        assert status == 200, answer
        return answer

    async def act(self, kind, **body):
        step = (await self.ask("desk"))["steps"][-1]
        return await self.ask("act", **{"step": step, "kind": kind, **body})


async def link_from(player, message):
    """What the player gets by pressing Open Map, which nobody else is shown."""
    answer = await player.press(message, "Open Map")
    assert answer.last.ephemeral or answer.last.id in [each.id for each in player.dms]
    (button,) = components(answer.last)
    return button.url


async def tab_of(player):
    """From their card if they have one, and otherwise as a spectator."""
    has_card = (await player.world.table()).seat_of(player.user.id)
    message = player.card if has_card else (await player.slash("game board", game="1")).last
    return Tab(player.world, await link_from(player, message))


@asynccontextmanager
async def with_board(path, catalog=CATALOG):
    async with running(path, catalog) as world, aiohttp.ClientSession() as world.client:
        api = Api(world.host, world.env.bot.courier.play_on)
        async with serving(api, "127.0.0.1", 0) as port:
            world.host.public_url = f"http://127.0.0.1:{port}/"
            yield world
