"""Keeping every request to Discord within its limits, including those that discord.py leaves to us."""

import asyncio
import time
from collections import Counter, deque
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from bot.host.core.logs import log
from bot.host.core.priority import RateLimiter

REQUESTS_A_SECOND = 46  # of Discord's 50, since they do not arrive as evenly as they leave
LONGEST_WAIT = 30.0  # for one route. After a longer limit its request fails, and other work goes on.
# Discord bans an address for 10,000 refusals in ten minutes. This allows 3,200.
_REFUSALS_A_SECOND, _BURST_OF_REFUSALS = 5, 200
_REFUSED = (401, 403, 429)
_RUN_OF_403S = 20
# No rate is published for opening DMs, but doing it quickly gets bots blocked.
_NEW_DMS_A_SECOND, _BURST_OF_NEW_DMS = 1, 4
# Discord resets the token of a bot that logs in 1,000 times in a day. This allows 720.
_LONGEST_BACK_OFF, _CONNECTIONS_REMEMBERED, _QUICK_CONNECTIONS = 120, 1800, 3
_UNSTATED_WAIT = 60.0
QUARANTINE = (
    "The application may be quarantined: look for a notice in the Developer Portal and in its owner's email."
)


class Pacer:
    """Answers to interactions carry no token and are outside these limits, so they never wait."""

    def __init__(self) -> None:
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._wait)
        self.trace.on_request_end.append(self._note)
        self.shards = 1
        self.statuses: Counter[int] = Counter()
        self._all = RateLimiter(REQUESTS_A_SECOND)
        self._refusals = RateLimiter(_REFUSALS_A_SECOND, _BURST_OF_REFUSALS)
        self._new_dms = RateLimiter(_NEW_DMS_A_SECOND, _BURST_OF_NEW_DMS)
        self._routes_closed: dict[tuple[str, str], float] = {}  # until when
        self._connections: deque[float] = deque()
        self._forbidden_in_a_row, self._over_budget = 0, False

    @property
    def held_for(self) -> float:
        """Seconds until a request may go. More than a moment means that Discord has told us to wait."""
        return self._all.delay

    async def _wait(self, session: object, context: object, request: aiohttp.TraceRequestStartParams) -> None:
        if "Upgrade" in request.headers:
            await self._back_off()
        elif "Authorization" in request.headers:
            if (
                left := self._routes_closed.get((request.method, request.url.path), 0) - time.monotonic()
            ) > 0:
                raise discord.RateLimited(left)
            if request.url.path.endswith("/users/@me/channels"):
                await self._new_dms.wait()
            await self._all.wait()

    async def _back_off(self) -> None:
        """Each further connection to the gateway waits twice as long after the one before."""
        recent = self._connections
        while recent and recent[0] < time.monotonic() - _CONNECTIONS_REMEMBERED:
            recent.popleft()
        if (excess := len(recent) // self.shards - _QUICK_CONNECTIONS) >= 0:
            await asyncio.sleep(recent[-1] + min(_LONGEST_BACK_OFF, 2**excess) - time.monotonic())
        recent.append(time.monotonic())

    async def _note(self, session: object, context: object, request: aiohttp.TraceRequestEndParams) -> None:
        response = request.response
        self.statuses[response.status] += 1
        if response.status in _REFUSED and response.headers.get("X-RateLimit-Scope") != "shared":
            self._spend_budget()
        if response.status == 429:
            await self._wait_out(request.method, response)
        if "Authorization" in request.headers:
            self._forbidden_in_a_row = self._forbidden_in_a_row + 1 if response.status == 403 else 0
            if self._forbidden_in_a_row == _RUN_OF_403S:
                log.warning("Discord has answered 403 to %s requests in a row. %s", _RUN_OF_403S, QUARANTINE)

    def _spend_budget(self) -> None:
        self._refusals.count()
        delay = self._refusals.delay
        self._all.hold(delay)
        if delay and not self._over_budget:
            log.warning("Discord has refused many requests, so the bot is slowing down to avoid a ban")
        self._over_budget = bool(delay)

    async def _wait_out(self, method: str, response: aiohttp.ClientResponse) -> None:
        headers = response.headers
        body: dict[str, Any] = {}
        with suppress(ValueError):  # a block by Cloudflare is a web page
            body = await response.json(content_type=None) or {}
        stated = headers.get("Retry-After", "")
        seconds = float(body.get("retry_after") or (stated if stated.isdecimal() else _UNSTATED_WAIT))
        if body.get("global") or "X-RateLimit-Global" in headers or "Via" not in headers:
            if seconds > LONGEST_WAIT > self.held_for:
                log.warning(
                    "Discord has told the bot to make no request for %.0f s. Clocks stop meanwhile", seconds
                )
            self._all.hold(seconds)
        elif seconds > LONGEST_WAIT:
            now = time.monotonic()
            self._routes_closed = {
                route: until for route, until in self._routes_closed.items() if until > now
            }
            self._routes_closed[method, response.url.path] = now + seconds


async def forget_spent_limits(client: discord.Client) -> None:
    """discord.py keeps each channel's limit for five minutes, and searches them all whenever it meets a new one."""
    limits = getattr(client.http, "_buckets", {})
    for key, limit in list(limits.items()):
        if limit.is_expired() and not limit.outgoing and not limit._pending_requests:
            del limits[key]
