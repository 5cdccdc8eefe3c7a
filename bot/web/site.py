"""Serving the page and its API."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import partial
from importlib.resources import files

from aiohttp import web
from yarl import URL

from bot.web import guards
from bot.web.api import Api

# Windows' registry can have these wrong, and a browser runs no module of the wrong type.
_TYPES = mimetypes.MimeTypes()
_PAGE = {file.name: file.read_bytes() for file in (files("bot.web") / "page").iterdir()}


async def _file(request: web.Request) -> web.Response:
    name = request.match_info["name"] or "index.html"
    if name not in _PAGE:
        raise web.HTTPNotFound
    response = web.Response(body=_PAGE[name], content_type=_TYPES.guess_type(name)[0], charset="utf-8")
    response.enable_compression()
    return response


@asynccontextmanager
async def serving(
    api: Api, address: str, port: int, public_url: str = "", more: Iterable[web.RouteDef] = ()
) -> AsyncIterator[int]:
    """Gives the port, which the system chooses if it is 0. Raises OSError if it cannot listen."""
    origins, door = {str(URL(public_url).origin())} if public_url else set(), guards.Door()
    app = web.Application(
        client_max_size=guards.MOST_BYTES,
        middlewares=[door.heard, guards.same_origin(origins), api.explained],
    )
    app.add_routes([*more, web.post("/api/{what}", api.answer), web.get("/{name:[a-z.-]*}", _file)])
    runner = web.AppRunner(
        app,
        access_log=None,
        logger=guards.SILENT,
        handler_cancellation=True,
        auto_decompress=False,
        keepalive_timeout=guards.SECONDS_TO_ASK,
        shutdown_timeout=0.2,
    )
    await runner.setup()
    assert runner.server
    listener = await asyncio.get_running_loop().create_server(
        partial(door.admit, runner.server), address, port
    )
    try:
        port = listener.sockets[0].getsockname()[1]
        # A proxy may pass on the address that it connects to, in place of the public one.
        origins |= {f"http://{name}:{port}" for name in (address, "127.0.0.1", "localhost")}
        yield port
    finally:
        listener.close()
        await runner.cleanup()
        await api.stop()
