"""Requests to Discord, and how they fail."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import aiohttp
import discord

from bot.chat.layout import Page
from bot.host.core.logs import log

TRANSPORT_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL, OPENING_DMS_TOO_FAST = 10003, 40003
THREAD_GONE = (UNKNOWN_CHANNEL, 50083, 160005)  # deleted, or archived and locked
TOO_MANY_THREADS = (160006, 160007)
DMS_CLOSED = (50007, 50278, 10013, OPENING_DMS_TOO_FAST)
_RETRIES = 2
T = TypeVar("T")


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
        log.warning("Discord refused a request (status %s, code %s)", error.status, error.code)


async def tried_again(request: Callable[[], Awaitable[T]], pause: float) -> T:
    """For what is not stored for later, and does no harm if repeated. discord.py gives up on a 503 or a lost reply."""
    for _ in range(_RETRIES):
        with suppress(discord.DiscordServerError, aiohttp.ClientError, OSError):
            return await request()
        await asyncio.sleep(pause)
    return await request()


def refuses_content(error: Exception) -> bool:
    """Whether Discord objects to the message itself, as its filters can, so that trying again is no use."""
    return (
        isinstance(error, discord.HTTPException)
        and error.status in (400, 413)
        and error.code not in (*THREAD_GONE, *TOO_MANY_THREADS, *DMS_CLOSED)
    )


async def with_files_if_allowed(page: Page, send: Callable[[Page], Awaitable[T]]) -> T:
    try:
        return await send(page)
    except discord.HTTPException as error:
        if not (refuses_content(error) and (page.picture or page.files)):
            raise
        log.warning("Discord refused a message (code %s), so it is tried without its files", error.code)
    return await send(page.without_files())
