"""What keeps the board safe on the open internet: headers, origin checks, and limits on rate and connections."""

import asyncio
import logging
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from bot.host.core.priority import RateLimiter
from bot.web.replies import refusal

MOST_BYTES = 48 * 1024
MOST_CONNECTIONS = 800  # a process may usually have 1,024 files open, and Discord and the workers need some
MOST_AT_ONCE = 12  # requests for one user, counting each open page's wait for news
EACH_SECOND, BURST = 10, 60  # requests for one user
SECONDS_TO_ASK = 10  # for a connection to make its request, and for a request to send its body

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}

# aiohttp logs the text of a request that it cannot parse, which could hold a link's secret.
SILENT = logging.Logger("bot.web", logging.CRITICAL + 1)


class TooMany(Exception):
    pass


def same_origin(origins: Collection[str]) -> Middleware:
    """The check of Host stops another site from reaching this one by pointing its own name at it."""

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        named = request.host.lower() in {origin.partition("//")[2] for origin in origins}
        if named and request.headers.get("Origin") in (None, *origins):
            response = await handler(request)
        else:
            response = refusal(
                403, "This is not the board's own address. Use the link that the bot gave you."
            )
        response.headers.update(HEADERS)
        return response

    return check


class Throttle:
    """By user and not by address, since behind a proxy every request has the same one."""

    def __init__(self) -> None:
        self._rates: dict[int, RateLimiter] = {}
        self._under_way: Counter[int] = Counter()

    @contextmanager
    def request_of(self, user_id: int) -> Iterator[None]:
        rate = self._rates.pop(user_id, None) or RateLimiter(EACH_SECOND, BURST)
        self._rates[user_id] = rate  # last, as the most recently used
        if len(self._rates) > 2 * MOST_CONNECTIONS:
            del self._rates[next(iter(self._rates))]
        if rate.delay or self._under_way[user_id] >= MOST_AT_ONCE:
            raise TooMany
        rate.count()
        self._under_way[user_id] += 1
        try:
            yield
        finally:
            self._under_way[user_id] -= 1
            if not self._under_way[user_id]:
                del self._under_way[user_id]


class _TurnedAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class Door:
    """aiohttp takes any number of connections, and waits for ever for each to speak."""

    def __init__(self) -> None:
        self._silent: dict[web.RequestHandler, asyncio.TimerHandle] = {}

    def admit(self, server: web.Server) -> asyncio.Protocol:
        if len(server.connections) >= MOST_CONNECTIONS:
            return _TurnedAway()
        connection = server()
        self._silent[connection] = asyncio.get_running_loop().call_later(
            SECONDS_TO_ASK, self._close, connection
        )
        return connection

    def _close(self, connection: web.RequestHandler) -> None:
        del self._silent[connection]
        connection.force_close()

    @web.middleware
    async def heard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if timer := self._silent.pop(request.protocol, None):
            timer.cancel()
        return await handler(request)
