"""Heavy work, done in other processes and shared fairly, so that nobody waits behind someone else's queue."""

import asyncio
import os
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from functools import partial
from typing import TypeVar, TypeVarTuple

from bot.host.core.logs import log
from bot.host.core.notices import Refused
from bot.host.core.processes import ProcessPool
from bot.host.core.tasks import Locks
from bot.host.core.worker import WorkerLost

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
_BACKLOG = 3  # jobs for each worker
_asker: ContextVar[Hashable] = ContextVar("asker", default=None)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def on_behalf_of(asker: Hashable) -> Iterator[None]:
    """Count the work of this task, and of any that it starts, against a user or a game."""
    token = _asker.set(asker)
    try:
        yield
    finally:
        _asker.reset(token)


class TookTooLong(Refused):
    def __init__(self) -> None:
        super().__init__("That took too long, so I stopped it. Please try again later.")


class Workers:
    """Each asker has one job with the workers at a time, so askers take turns. With no workers, it uses a thread.

    A job may run for so many `seconds`. An asker who has `most_each` jobs already is refused another.
    """

    def __init__(
        self,
        workers: int = 0,
        niceness: int = 0,
        *,
        seconds: float = 20,
        most_each: int | None = None,
        idle_seconds: float = 90,
    ) -> None:
        self.workers, self._seconds, self._most_each = workers, seconds, most_each
        self.pool = ProcessPool(workers, niceness, idle_seconds)
        self._asked: Counter[Hashable] = Counter()
        self._turns, self._standing_in = Locks(), asyncio.Lock()

    @property
    def behind(self) -> bool:
        """Whether so many askers are waiting that work which can be spared should be left out."""
        return self.pool.jobs >= _BACKLOG * max(2, self.workers)

    @property
    def busy(self) -> bool:
        return 0 < self.workers <= self.pool.jobs

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Raises Refused for an asker who is over the limit, or if the job hangs twice."""
        if not self.workers:
            return await asyncio.to_thread(work, *arguments)
        async with self._askers_turn():
            hung = False
            for _ in range(2):
                try:
                    return await self.pool.run(partial(work, *arguments), self._seconds)
                except TimeoutError:
                    hung, name = True, getattr(work, "__name__", "a job")
                    log.warning("A worker hung for %s s on %s, and has been replaced", self._seconds, name)
                except WorkerLost:
                    log.warning("A worker died or could not start. The machine may be short of memory")
            if hung:
                raise TookTooLong
            async with self._standing_in:
                return await asyncio.to_thread(work, *arguments)

    @asynccontextmanager
    async def _askers_turn(self) -> AsyncIterator[None]:
        asker = _asker.get() or object()
        if self._most_each and self._asked[asker] >= self._most_each:
            raise Refused("I am still working on your last requests. Ask again when they have come.")
        self._asked[asker] += 1
        try:
            async with self._turns[asker]:
                yield
        finally:
            self._asked -= Counter([asker])

    def close(self) -> None:
        self.pool.close()
