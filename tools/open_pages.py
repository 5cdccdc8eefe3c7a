"""Pages that are left open during the load run. Each waits for news, and then asks for what a browser would."""

import asyncio
import socket
from collections import Counter
from contextlib import suppress

import aiohttp

from bot.host.seating import links


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class OpenPages:
    def __init__(self):
        self.port, self.secrets, self.statuses = free_port(), [], Counter()

    @property
    def settings(self):
        return (
            {"PUBLIC_URL": f"http://127.0.0.1:{self.port}", "WEB_PORT": str(self.port)}
            if self.secrets
            else {}
        )

    async def open_for(self, host, games):
        self.secrets = [await links.issue(host, next(iter(game.orders)), game.id) for game in games]

    async def keep_open(self):
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            await asyncio.gather(*(self._page(session, *each) for each in enumerate(self.secrets)))

    async def _page(self, session, number, secret):
        async def ask(what, **body):
            address, headers = (
                f"http://127.0.0.1:{self.port}/api/{what}",
                {"Authorization": f"Bearer {secret}"},
            )
            async with session.post(address, json=body, headers=headers) as response:
                self.statuses[response.status] += 1
                response.raise_for_status()
                return await (response.json() if "json" in response.content_type else response.read())

        await asyncio.sleep(number / 30)
        with suppress(aiohttp.ClientResponseError):  # it has been counted
            desk = await ask("desk")
            while True:
                if (await ask("wait", stamp=desk["stamp"]))["changed"]:
                    before, desk = desk, await ask("desk")
                    for what in (
                        ("account", "picture", "film") if desk["showing"] != before["showing"] else ()
                    ):
                        await ask(what, step=desk["showing"])
