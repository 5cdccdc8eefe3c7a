"""Counting work: each user's messages, our requests, and whatever is in hand when the bot is told to stop."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.host.host import PriorityLock

TRANSPORT_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
MOST_A_MINUTE = 120
REQUESTS_A_SECOND = 46  # of Discord's 50, since they do not arrive as evenly as they leave


class Throttle:
    """Counts DMs, commands and presses together, by the minute of the clock."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now, self._minute = now, 0
        self._counts: Counter[int] = Counter()
        self._warned: set[int] = set()

    def used(self, user_id: int) -> int:
        if (minute := int(self._now() // 60)) != self._minute:
            self._minute, self._counts, self._warned = minute, Counter(), set()
        return self._counts[user_id]

    def allows(self, user_id: int) -> bool:
        return self.used(user_id) < MOST_A_MINUTE

    def count(self, user_id: int) -> None:
        used = self.used(user_id)
        self._counts[user_id] = used + 1

    def warn(self, user_id: int) -> bool:
        """True once a minute, so that a flood is not answered with another."""
        first = user_id not in self._warned
        self._warned.add(user_id)
        return first


class InHand:
    def __init__(self) -> None:
        self.stopping = False
        self._jobs, self._idle = 0, asyncio.Event()

    @contextmanager
    def job(self) -> Iterator[None]:
        self._jobs += 1
        self._idle.clear()
        try:
            yield
        finally:
            self._jobs -= 1
            if not self._jobs:
                self._idle.set()

    async def finish(self) -> None:
        self.stopping = True
        if self._jobs:
            await self._idle.wait()


class Crew:
    """Works through games a few at a time. More can be added at any time, so a slow game holds up no other."""

    def __init__(self, work: Callable[[int], Awaitable[None]], at_once: int) -> None:
        self._work, self._at_once = work, at_once
        self._waiting: dict[int, None] = {}
        self._busy: set[int] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    def add(self, game_ids: Iterable[int]) -> None:
        self._waiting |= dict.fromkeys(game_id for game_id in game_ids if game_id not in self._busy)
        self._tasks = {task for task in self._tasks if not task.done()}
        for _ in range(min(len(self._waiting), self._at_once - len(self._tasks))):
            self._tasks.add(asyncio.create_task(self._work_through()))

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _work_through(self) -> None:
        while self._waiting:
            del self._waiting[game_id := next(iter(self._waiting))]
            self._busy.add(game_id)
            try:
                await self._work(game_id)
            finally:
                self._busy.remove(game_id)


class Pacer:
    """Keeps under Discord's limit on all requests together, which discord.py heeds only once it is broken.

    Answers to interactions carry no token and do not count, so they never wait.
    """

    def __init__(self) -> None:
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._wait)
        self._lock, self._next = PriorityLock(), 0.0

    async def _wait(self, session: object, context: object, request: aiohttp.TraceRequestStartParams) -> None:
        if "Authorization" in request.headers:
            async with self._lock:
                now = asyncio.get_running_loop().time()
                start = max(now, self._next)
                self._next = start + 1 / REQUESTS_A_SECOND
                await asyncio.sleep(start - now)


async def forget_spent_limits(client: discord.Client) -> None:
    """discord.py keeps each channel's limit for five minutes, and searches them all whenever it meets a new one."""
    limits = getattr(client.http, "_buckets", {})
    for key, limit in list(limits.items()):
        if limit.is_expired() and not limit.outgoing and not limit._pending_requests:
            del limits[key]
