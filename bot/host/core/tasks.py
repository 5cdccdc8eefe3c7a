"""Doing several things at once on the event loop."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterable
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

Item = TypeVar("Item", bound=Hashable)

AT_ONCE = 16


class Locks:
    """A lock for each resource, kept only while someone holds or awaits it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, resource: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(resource, asyncio.Lock())


class Changes:
    """Lets a task sleep until something may have changed."""

    def __init__(self) -> None:
        self._events: WeakValueDictionary[Hashable, asyncio.Event] = WeakValueDictionary()

    def next_in(self, resource: Hashable) -> asyncio.Event:
        return self._events.setdefault(resource, asyncio.Event())

    def announce(self, resource: Hashable) -> None:
        if event := self._events.pop(resource, None):
            event.set()

    def announce_everywhere(self) -> None:
        for resource in list(self._events):
            self.announce(resource)


class TaskPool(Generic[Item]):
    """Calls `work` on a few items at a time, so that a slow one holds up no other.

    Items go in the order added, or lowest `rank` first. One that is waiting or running is not added again.
    """

    def __init__(
        self,
        work: Callable[[Item], Awaitable[None]],
        at_once: int = AT_ONCE,
        rank: Callable[[Item], Any] | None = None,
    ) -> None:
        self._work, self._at_once, self._rank = work, at_once, rank
        self._waiting: dict[Item, None] = {}  # an ordered set
        self._running: set[Item] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def waiting(self) -> list[Item]:
        return list(self._waiting)

    def add(self, items: Iterable[Item]) -> None:
        self._waiting |= dict.fromkeys(item for item in items if item not in self._running)
        self._tasks = {task for task in self._tasks if not task.done()}
        for _ in range(min(len(self._waiting), self._at_once - len(self._tasks))):
            self._tasks.add(asyncio.create_task(self._work_through()))

    def discard(self, item: Item) -> None:
        """Forget an item if it is still waiting."""
        self._waiting.pop(item, None)

    async def finish(self) -> None:
        """Wait until nothing is waiting or running. An error in the work is raised here."""
        while unfinished := [task for task in self._tasks if not task.done()]:
            await asyncio.gather(*unfinished)

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _work_through(self) -> None:
        while self._waiting:
            item = min(self._waiting, key=self._rank) if self._rank else next(iter(self._waiting))
            del self._waiting[item]
            self._running.add(item)
            try:
                await self._work(item)
            finally:
                self._running.remove(item)


async def run_all(
    items: Iterable[Item], work: Callable[[Item], Awaitable[None]], at_once: int = AT_ONCE
) -> None:
    pool = TaskPool(work, at_once)
    pool.add(items)
    await pool.finish()
