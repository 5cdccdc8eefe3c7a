"""Taking turns at something scarce, with whoever a player is waiting for going first."""

import asyncio
import heapq
import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# How long each kind of work lets later arrivals go ahead of it, in seconds. So none is put off for ever.
POSTS, CHORES = 1.0, 5.0

_patience: ContextVar[float] = ContextVar("patience", default=0.0)


@contextmanager
def giving_way(seconds: float) -> Iterator[None]:
    """For this task, and any that it starts."""
    token = _patience.set(max(seconds, _patience.get()))
    try:
        yield
    finally:
        _patience.reset(token)


class PriorityLock:
    def __init__(self) -> None:
        self._held = False
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()

    async def __aenter__(self) -> None:
        if self._held:
            loop = asyncio.get_running_loop()
            turn = loop.create_future()
            heapq.heappush(self._waiting, (loop.time() + _patience.get(), next(self._arrivals), turn))
            try:
                await turn
            except asyncio.CancelledError:
                if not turn.cancelled():  # the lock had just been handed over
                    await self.__aexit__()
                raise
        self._held = True

    async def __aexit__(self, *error: object) -> None:
        while self._waiting:
            *_, turn = heapq.heappop(self._waiting)
            if not turn.done():
                turn.set_result(None)
                return
        self._held = False
