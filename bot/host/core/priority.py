"""Putting answers to players first when the database, or a front's connection, is busy."""

import asyncio
import time
from contextlib import AbstractContextManager

from db.priority import CHORES, POSTS, PriorityLock, giving_way


def behind_answers() -> AbstractContextManager[None]:
    """For results, briefings and deadlines. It also covers any task that is started inside it."""
    return giving_way(POSTS)


def in_background() -> AbstractContextManager[None]:
    """For work that nobody is waiting for."""
    return giving_way(CHORES)


class RateLimiter:
    """Spaces its callers evenly, and lets the most urgent go first. After a lull, a `burst` may go at once."""

    def __init__(self, each_second: float, burst: int = 1) -> None:
        self._gap, self._head_start = 1 / each_second, (burst - 1) / each_second
        self._lock = PriorityLock()
        self._next_start = self._held_until = 0.0

    @property
    def delay(self) -> float:
        """Seconds until the next caller may go."""
        return max(0, max(self._held_until, self._next_start - self._head_start) - time.monotonic())

    def count(self) -> None:
        """Use up a turn without waiting for it."""
        self._next_start = max(self._next_start, time.monotonic()) + self._gap

    def hold(self, seconds: float) -> None:
        self._held_until = max(self._held_until, time.monotonic() + seconds)

    async def wait(self) -> None:
        async with self._lock:
            # A sleep ends a little late, which is not counted against the next caller.
            due = time.monotonic() + self.delay
            while self.delay:  # noqa: ASYNC110 - a hold can begin meanwhile
                await asyncio.sleep(self.delay)
            self._next_start = max(self._next_start, due, self._held_until) + self._gap
