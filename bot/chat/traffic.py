"""Counting work: each user's messages, and whatever is in hand when the bot is told to stop."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext
from typing import Any
from weakref import WeakValueDictionary

MOST_A_MINUTE = 120
_MOST_AT_ONCE = 3  # one more than the slow jobs that a user may have, so that their orders still get through


class Throttle:
    """Counts DMs, commands and presses together, by the minute of the clock."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now, self._minute = now, 0
        self._counts: Counter[int] = Counter()
        self._warned: set[int] = set()
        self._slots: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    def used(self, user_id: int) -> int:
        if (minute := int(self._now() // 60)) != self._minute:
            self._minute, self._counts, self._warned = minute, Counter(), set()
        return self._counts[user_id]

    def allows(self, user_id: int) -> bool:
        return self.used(user_id) < MOST_A_MINUTE

    def count(self, user_id: int) -> None:
        used = self.used(user_id)
        self._counts[user_id] = used + 1

    def slot(self, user_id: int, wait: bool = True) -> AbstractAsyncContextManager[None]:
        """So that one user's requests cannot fill the threads, or the queue for the database."""
        return self._slots.setdefault(user_id, asyncio.Semaphore(_MOST_AT_ONCE)) if wait else nullcontext()

    def warn(self, user_id: int) -> bool:
        """True once a minute, so that a flood is not answered with another."""
        first = user_id not in self._warned
        self._warned.add(user_id)
        return first


class ActiveJobs:
    def __init__(self) -> None:
        self.stopping = False
        self._tasks: list[asyncio.Task[Any] | None] = []  # one for each job
        self._idle = asyncio.Event()

    @contextmanager
    def job(self) -> Iterator[None]:
        self._tasks.append(task := asyncio.current_task())
        self._idle.clear()
        try:
            yield
        finally:
            self._tasks.remove(task)
            if not self._tasks:
                self._idle.set()

    async def finish(self) -> None:
        self.stopping = True
        if self._tasks:
            await self._idle.wait()

    def cancel(self) -> None:
        for task in filter(None, set(self._tasks)):
            task.cancel()
