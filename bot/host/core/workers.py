"""Other processes for heavy work, since a busy thread would slow the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
_BACKLOG = 3  # jobs for each worker


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which stops its workers
    if hasattr(os, "nice"):
        os.nice(niceness)

    def leave_with_parent() -> None:  # even if that was killed outright
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=leave_with_parent, daemon=True).start()


class Workers:
    """With no workers, it uses a thread. The nicer they are, the more they give way to other processes."""

    def __init__(self, workers: int = 0, niceness: int = 0) -> None:
        self.workers, self._niceness = workers, niceness
        self._pool: ProcessPoolExecutor | None = None
        self._jobs, self._standing_in = 0, asyncio.Lock()

    @property
    def behind(self) -> bool:
        return 0 < _BACKLOG * self.workers <= self._jobs

    @property
    def busy(self) -> bool:
        return 0 < self.workers <= self._jobs

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if not self.workers:
            return await asyncio.to_thread(work, *arguments)
        self._jobs += 1
        try:
            for _ in range(2):
                with suppress(BrokenProcessPool):  # a worker was killed, which is no fault of this job's
                    return await self._in_pool(lambda pool: pool.submit(work, *arguments))
            async with self._standing_in:
                return await asyncio.to_thread(work, *arguments)
        finally:
            self._jobs -= 1

    async def _in_pool(self, submit: Callable[[ProcessPoolExecutor], Future[T]]) -> T:
        pool = self._pool
        try:
            try:
                # Spawned, since a fork would copy the bot's threads and token.
                self._pool = pool = pool or ProcessPoolExecutor(
                    self.workers, multiprocessing.get_context("spawn"), _start_worker, (self._niceness,)
                )
                job = await asyncio.to_thread(submit, pool)
            except (OSError, RuntimeError) as error:  # no room for a process, or the pool was just given up
                raise BrokenProcessPool from error
            return await asyncio.wrap_future(job)
        except BrokenProcessPool:
            if pool and pool is self._pool:
                self._pool = None
                pool.shutdown(wait=False)
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
