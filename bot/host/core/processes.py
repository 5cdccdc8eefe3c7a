"""Worker processes: started on need, replaced if they hang, and retired when idle."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import TypeVar

from db.priority import PriorityLock

T = TypeVar("T")
# A worker takes over 100 MB, so another is started only for a long queue or a long wait.
_LONG_QUEUE, _LONG_WAIT = 8, 3.0


def _set_up_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which stops its workers
    if hasattr(os, "nice"):
        os.nice(niceness)

    def leave_with_parent() -> None:  # even if that was killed outright
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=leave_with_parent, daemon=True).start()


class _Worker:
    """An executor with one process, so that it can be killed without harming other jobs."""

    def __init__(self, niceness: int) -> None:
        # Spawned, since a fork would copy the bot's threads and token.
        context = multiprocessing.get_context("spawn")
        self._executor = ProcessPoolExecutor(1, context, _set_up_worker, (niceness,))
        self._process: BaseProcess | None = None
        self.last_used = 0.0  # until it has finished a job

    def submit(self, job: Callable[[], T]) -> asyncio.Future[T]:
        others = set(multiprocessing.active_children())
        future = self._executor.submit(job)
        for started in set(multiprocessing.active_children()) - others:
            self._process = started
        return asyncio.wrap_future(future)

    def kill(self) -> None:
        if self._process:
            self._process.kill()
        self._executor.shutdown(wait=False)


class ProcessPool:
    """The nicer its workers are, the more they give way to other processes."""

    def __init__(self, most: int, niceness: int = 0, idle_seconds: float = 90) -> None:
        self.most, self._niceness, self._idle_seconds = most, niceness, idle_seconds
        self.jobs = 0  # waiting or running
        self._workers: set[_Worker] = set()
        self._free: list[_Worker] = []
        self._queue, self._changed = PriorityLock(), asyncio.Event()
        self._warmed_at, self._closed = 0.0, False

    @property
    def running(self) -> int:
        return len(self._workers)

    async def run(self, job: Callable[[], T], seconds: float) -> T:
        """Raises TimeoutError after so many seconds, and BrokenProcessPool if the worker dies or cannot start."""
        self.jobs += 1
        try:
            return await self._run_on(await self._free_worker(), job, seconds)
        finally:
            self.jobs -= 1
            self._changed.set()

    async def _run_on(self, worker: _Worker, job: Callable[[], T], seconds: float) -> T:
        usable = False
        try:
            try:
                future = worker.submit(job)
            except OSError as error:  # no room for a process
                raise BrokenProcessPool from error
            try:
                done, _ = await asyncio.wait([future], timeout=seconds)
            finally:
                future.cancel()
            if not done:
                raise TimeoutError
            usable = not isinstance(future.exception(), BrokenProcessPool)
            return future.result()
        finally:
            if usable:
                self._release(worker)
            else:
                self._remove(worker)

    async def _free_worker(self) -> _Worker:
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

    def _add(self) -> _Worker:
        try:
            worker = _Worker(self._niceness)
        except OSError as error:
            raise BrokenProcessPool from error
        self._workers.add(worker)
        return worker

    def _release(self, worker: _Worker) -> None:
        if not worker.last_used:
            self._warmed_at = time.monotonic()
        worker.last_used = time.monotonic()
        self._free.append(worker)

    def _remove(self, worker: _Worker) -> None:
        self._workers.discard(worker)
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
