"""Playing in the browser on one machine, with no Discord: against the computer, or two people at one screen."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from aiohttp import web
from msgspec import Struct

from bot.host.core import finding
from bot.host.core.catalog import Catalog
from bot.host.core.host import Host
from bot.host.core.names import side_name
from bot.host.core.people import Person, Place
from bot.host.messages import delivery
from bot.host.play import driver
from bot.host.seating import links, lobby
from bot.web.api import Api, body_of
from bot.web.replies import as_json
from bot.web.site import serving
from engine.players import LEVELS, level_named

YOU, FRIEND = Person(1, "Player 1"), Person(2, "Player 2")
PEOPLE = ("person", "human", "friend")  # as an opponent
_OFFERED = ("scenario", "map", "fog")  # by the New game button


class NewGame(Struct):
    game: str | None = None
    settings: dict[str, str] = {}
    side: str | None = None
    opponent: str = "recruit"


class _Asked(Struct):
    start: NewGame | None = None


async def _start(host: Host, asked: NewGame) -> int:
    rival = FRIEND if asked.opponent.strip().lower() in PEOPLE else level_named(asked.opponent)
    return await lobby.create_private(host, YOU, asked.game, asked.settings, asked.side, rival)


async def _latest(host: Host) -> int | None:
    tables = await finding.listed_for(host, YOU.id, Place(), 1)
    return tables[0].game.id if tables else None


async def _drop_posts(host: Host, game_id: int) -> None:
    """The page asks for what it shows, so nobody reads them."""
    while post := await delivery.next_for(host, game_id):
        await post.drop()


async def _play_on(host: Host, game_id: int) -> None:
    await driver.play_on(host, game_id, partial(_drop_posts, host, game_id))


def _offers(catalog: Catalog) -> list[dict[str, object]]:
    return [
        {
            "key": about.key,
            "title": about.title,
            "sides": {side.key: side.name for side in about.sides},
            "settings": {
                option.key: {choice.text: choice.label for choice in option.choices}
                for option in about.options
                if option.key in _OFFERED
            },
        }
        for about in (hosted.rules.about for hosted in catalog)
    ]


async def _seats(api: Api, request: web.Request) -> web.Response:
    """A link for each person's seat. Only this machine can ask, and only from this page."""
    host, asked = api.host, (await body_of(request, _Asked)).start
    game_id = await _start(host, asked) if asked else await _latest(host)
    assert game_id
    api.drive(game_id)
    table = await host.read_table(game_id)
    seats = [
        {
            "name": side_name(table, seat),
            "secret": await links.issue(host, seat.user_id, game_id),
            "awaited": seat in table.awaited,
        }
        for seat in table.seats
        if seat.user_id and not seat.computer
    ]
    opponents = {level: f"The computer: {level}" for level in LEVELS} | {PEOPLE[0]: "A person at this screen"}
    return as_json({"seats": seats, "games": _offers(host.catalog), "opponents": opponents})


@asynccontextmanager
async def opened(host: Host, asked: NewGame | None, port: int) -> AsyncIterator[str]:
    """Gives the page's address. With nothing asked for, the last game goes on."""
    api = Api(host, partial(_play_on, host))
    async with serving(api, "127.0.0.1", port, more=[web.post("/api/seats", partial(_seats, api))]) as port:
        if asked or not await _latest(host):
            await _start(host, asked or NewGame())
        yield f"http://127.0.0.1:{port}/"


async def play(
    catalog: Catalog, database: Path, asked: NewGame | None, port: int, show: Callable[[str], None]
) -> None:
    """Until it is interrupted."""
    host = await Host.open(database, catalog)
    try:
        host.start_workers()
        async with opened(host, asked, port) as address:
            show(address)
            await asyncio.Event().wait()
    finally:
        await host.close()
