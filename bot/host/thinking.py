"""Where computer players think: in other processes if there is a pool, so that the bot stays responsive."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from engine.dice import KeyedDice
from engine.players import AnyPlayers, Level


def _decide(players: AnyPlayers, level: Level, view: Any, seed: bytes) -> str:
    return players.orders(level, view, KeyedDice(seed))


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which stops its workers

    def leave_with_parent() -> None:  # even if that was killed outright
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=leave_with_parent, daemon=True).start()


class Thinkers:
    """With no workers, it thinks in a thread."""

    def __init__(self, workers: int = 0) -> None:
        self.workers = workers
        self._pool: ProcessPoolExecutor | None = None

    async def orders(self, players: AnyPlayers, level: Level, view: Any, seed: bytes) -> str:
        """Only the view and a seed of its own reach the player."""
        if self.workers:
            # Spawned, since a fork would copy the bot's threads, token and dice keys.
            self._pool = pool = self._pool or ProcessPoolExecutor(
                self.workers, multiprocessing.get_context("spawn"), _start_worker
            )
            try:
                return await asyncio.wrap_future(
                    await asyncio.to_thread(pool.submit, _decide, players, level, view, seed)
                )
            except BrokenProcessPool:  # a worker was killed, which is no fault of this game's
                self._pool = None
        return await asyncio.to_thread(_decide, players, level, view, seed)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
