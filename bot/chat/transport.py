"""Requests to Discord: how they fail, and keeping them within its rate limits."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.host.core.logs import log
from bot.host.core.priority import RateLimiter

TRANSPORT_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
REQUESTS_A_SECOND = 46  # of Discord's 50, since they do not arrive as evenly as they leave


def dm_channel(client: discord.Client, channel_id: int) -> discord.PartialMessageable:
    return client.get_partial_messageable(channel_id, type=discord.ChannelType.private)


@contextmanager
def unless_refused() -> Iterator[None]:
    """Give up on what Discord refuses outright, as with closed DMs. Other failures are worth another try."""
    try:
        yield
    except discord.HTTPException as error:
        if error.status >= 500 or error.status == 429:
            raise
        log.warning("Discord refused a request about a DM (status %s, code %s)", error.status, error.code)


class Pacer:
    """Keeps under Discord's limit on all requests together, which discord.py heeds only once it is broken.

    Answers to interactions carry no token and do not count, so they never wait.
    """

    def __init__(self) -> None:
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._wait)
        self._limiter = RateLimiter(REQUESTS_A_SECOND)

    async def _wait(self, session: object, context: object, request: aiohttp.TraceRequestStartParams) -> None:
        if "Authorization" in request.headers:
            await self._limiter.wait()


async def forget_spent_limits(client: discord.Client) -> None:
    """discord.py keeps each channel's limit for five minutes, and searches them all whenever it meets a new one."""
    limits = getattr(client.http, "_buckets", {})
    for key, limit in list(limits.items()):
        if limit.is_expired() and not limit.outgoing and not limit._pending_requests:
            del limits[key]
