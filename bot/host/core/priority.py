"""Putting answers to players first when the database, or a front's connection, is busy."""

import asyncio
from contextlib import AbstractContextManager

from db.priority import CHORES, POSTS, PriorityLock, giving_way


def behind_answers() -> AbstractContextManager[None]:
    """For results, briefings and deadlines. It also covers any task that is started inside it."""
    return giving_way(POSTS)


def in_background() -> AbstractContextManager[None]:
    """For work that nobody is waiting for."""
    return giving_way(CHORES)


class RateLimiter:
    """Spaces its callers evenly, and lets the most urgent go first."""

    def __init__(self, each_second: float) -> None:
        self._gap = 1 / each_second
        self._lock = PriorityLock()
        self._next_start = 0.0

    async def wait(self) -> None:
        async with self._lock:
            now = asyncio.get_running_loop().time()
            start = max(now, self._next_start)
            self._next_start = start + self._gap
            await asyncio.sleep(start - now)
