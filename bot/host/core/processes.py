"""Worker processes: started on need, replaced if they hang, and retired when idle."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from bot.host.core.worker import Worker
from db.priority import PriorityLock

T = TypeVar("T")
# A worker takes over 100 MB, so another is started only for a long queue or a long wait.
_LONG_QUEUE, _LONG_WAIT = 8, 3.0


class ProcessPool:
    def __init__(self, most: int, niceness: int = 0, idle_seconds: float = 90) -> None:
        self.most, self._niceness, self._idle_seconds = most, niceness, idle_seconds
        self.jobs = 0  # waiting or running
        self._workers: set[Worker] = set()
        self._free: list[Worker] = []
        self._queue, self._changed = PriorityLock(), asyncio.Event()
        self._warmed_at, self._closed = 0.0, False

    @property
    def running(self) -> int:
        return len(self._workers)

    async def run(self, job: Callable[[], T], seconds: float) -> T:
        """Raises TimeoutError after so many seconds, and WorkerLost if the worker dies or cannot start."""
        self.jobs += 1
        try:
            return await self._run_on(await self._free_worker(), job, seconds)
        finally:
            self.jobs -= 1
            self._changed.set()

    async def _run_on(self, worker: Worker, job: Callable[[], T], seconds: float) -> T:
        try:
            async with asyncio.timeout(seconds):
                outcome = await worker.ask(job)
        except BaseException:
            self._remove(worker)
            raise
        self._release(worker)
        return outcome()

    async def _free_worker(self) -> Worker:
        arrived = time.monotonic()
        async with self._queue:
            while not self._free:
                if self._closed:
                    raise asyncio.CancelledError
                if self._needs_another(arrived):
                    return self._add()
                self._changed.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._changed.wait(), 0.25)
            return self._free.pop()  # the last one used, so that spare ones fall idle

    def _needs_another(self, arrived: float) -> bool:
        if not self._workers:
            return True
        if self.running >= self.most or not all(worker.last_used for worker in self._workers):
            return False
        waited = time.monotonic() - max(arrived, self._warmed_at)
        return waited > _LONG_WAIT or self.jobs > _LONG_QUEUE * self.running

    def _add(self) -> Worker:
        self._workers.add(worker := Worker(self._niceness))
        return worker

    def _release(self, worker: Worker) -> None:
        if not worker.last_used:
            self._warmed_at = time.monotonic()
        worker.last_used = time.monotonic()
        self._free.append(worker)

    def _remove(self, worker: Worker) -> None:
        if worker in self._workers:
            self._workers.remove(worker)
            worker.kill()

    def retire_idle(self) -> None:
        while self._free and time.monotonic() - self._free[0].last_used >= self._idle_seconds:
            self._remove(self._free.pop(0))

    def close(self) -> None:
        """At once: a job changes nothing until its result comes back."""
        self._closed = True
        self._free.clear()
        for worker in list(self._workers):
            self._remove(worker)
