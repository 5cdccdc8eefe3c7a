"""Counting work: each user's messages, and whatever is in hand when the bot is told to stop."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

MOST_A_MINUTE = 120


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


class ActiveJobs:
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
