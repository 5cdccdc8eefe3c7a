"""One worker process. It takes pickled jobs on its standard input, and ends when that is closed.

multiprocessing would keep a helper process of 12 MB for ever, and load the whole command line into each worker.
"""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from bot.host.core import memory

T = TypeVar("T")


class WorkerLost(Exception):
    """It died or could not start, which is no fault of the job's."""


class Worker:
    def __init__(self, niceness: int) -> None:
        environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
        start = f"import sys; sys.path[:] = {sys.path!r}; from {__name__} import serve; serve({niceness})"
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-c", start], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
            )
        except OSError as error:
            raise WorkerLost from error
        self._thread = ThreadPoolExecutor(1)  # its own, so that a hung worker takes no thread from other work
        self.last_used = 0.0  # until it has finished a job

    async def ask(self, job: Callable[[], T]) -> Callable[[], T]:
        """Gives a function that returns the job's result, or raises its error."""
        result, error, frames = await asyncio.wrap_future(self._thread.submit(self._exchange, job))

        def outcome() -> Any:
            if error:
                raise error from Exception(frames)
            return result

        return outcome

    def _exchange(self, job: Callable[[], object]) -> Any:
        assert self._process.stdin and self._process.stdout
        request = pickle.dumps(job)
        try:
            self._process.stdin.write(request)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise WorkerLost from error

    def kill(self) -> None:
        self._process.kill()
        self._thread.submit(self._clean_up)
        self._thread.shutdown(wait=False)

    def _clean_up(self) -> None:
        with suppress(OSError), self._process:  # leaving it closes the pipes, and waits for the process
            pass


def serve(niceness: int) -> None:
    """The worker's own side. The nicer it is, the more it gives way to other processes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which stops its workers
    if hasattr(os, "nice"):
        os.nice(niceness)
    pipe, sys.stdout = sys.stdout.fileno(), sys.stderr
    with suppress(EOFError, BrokenPipeError), os.fdopen(pipe, "wb") as answers:
        while True:
            job = pickle.load(sys.stdin.buffer)
            try:
                answer = pickle.dumps((job(), None, ""))
            except Exception as error:
                answer = pickle.dumps((None, error, traceback.format_exc()))
            answers.write(answer)
            answers.flush()
            memory.give_back()
