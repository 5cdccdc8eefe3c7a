"""Attending to many games at once."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

AT_ONCE = 16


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


async def side_by_side(
    game_ids: Iterable[int], work: Callable[[int], Awaitable[None]], at_once: int = AT_ONCE
) -> None:
    """A few at a time, until all are done."""
    waiting = iter(dict.fromkeys(game_ids))

    async def worker() -> None:
        for game_id in waiting:
            await work(game_id)

    await asyncio.gather(*(worker() for _ in range(at_once)))
