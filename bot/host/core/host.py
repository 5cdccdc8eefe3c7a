"""The host's working parts: database, games, clock and keys."""

import gc
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import IO

from bot.host.core import memory
from bot.host.core.cache import LruCache
from bot.host.core.catalog import Catalog
from bot.host.core.errors import reported_to_the_operator
from bot.host.core.storage import load_table
from bot.host.core.table import Table
from bot.host.core.tasks import Changes, Locks
from bot.host.core.workers import Workers, cores
from db import facts, games
from db.database import Database, StorageFault
from render.protocol import Picture

_BOARDS_KEPT, _PREVIEWS_KEPT, _REPLAYS_KEPT = 32, 16, 16


def _random_key() -> bytes:
    return secrets.token_bytes(32)


class Host:
    def __init__(
        self,
        db: Database,
        catalog: Catalog,
        now: Callable[[], float],
        new_key: Callable[[], bytes],
        new_salt: Callable[[], bytes] = _random_key,
        fault_folder: Path | None = None,
    ) -> None:
        self.db, self.catalog, self.now, self.new_key = db, catalog, now, new_key
        self.new_salt, self.fault_folder = new_salt, fault_folder
        self.workers = Workers()  # turns, cards, pictures and computer players
        self.slow_workers = Workers()  # what can take seconds: odds, and checking records
        self.boards: LruCache[Picture] = LruCache(_BOARDS_KEPT)
        self.previews: LruCache[Picture] = LruCache(_PREVIEWS_KEPT)  # for the taps between two orders
        self.page_pictures: LruCache[bytes] = LruCache(_PREVIEWS_KEPT)  # for the board in the browser
        self.replays: LruCache[IO[bytes]] = LruCache(_REPLAYS_KEPT)  # large, so in temporary files
        self.user_locks = Locks()  # so that a user has only one submission waiting for a game
        self.computer_locks = Locks()  # so that a game's computer players think only once about each step
        self.rating_locks = Locks()  # so that a server's ratings are worked out only once
        self._locks = Locks()
        self.changes = Changes()  # by game
        self.public_url = ""  # of the board in the browser, if that is served

    @classmethod
    async def open(
        cls,
        path: Path,
        catalog: Catalog,
        now: Callable[[], float] = time.time,
        new_key: Callable[[], bytes] = _random_key,
        new_salt: Callable[[], bytes] = _random_key,
    ) -> "Host":
        with reported_to_the_operator():
            db = await Database.open(path)
        with suppress(StorageFault):  # on a full disk they wait for the next start
            async with db.transaction() as tx:
                await games.unhalt_all(tx)  # this run may be the upgrade that mends them
        return cls(db, catalog, now, new_key, new_salt, path.parent / "faults")

    def start_workers(self) -> None:
        """Do heavy work in other processes, which are started as they are needed."""
        most = min(4, cores())
        self.workers = Workers(most, niceness=10)
        self.slow_workers = Workers(max(1, most // 2), niceness=19, seconds=60, most_each=2, idle_seconds=15)

    def retire_idle_workers(self) -> None:
        pools = self.workers.pool, self.slow_workers.pool
        running = sum(pool.running for pool in pools)
        for pool in pools:
            pool.retire_idle()
        if running and not any(pool.running for pool in pools):
            self.boards.clear()
            self.previews.clear()
            self.page_pictures.clear()
            gc.collect()
        memory.give_back()

    def forget_pictures(self) -> None:
        for cache in (self.boards, self.previews, self.page_pictures, self.replays):
            cache.clear()

    async def close(self) -> None:
        self.workers.close()
        self.slow_workers.close()
        await self.db.close()

    async def read_table(self, game_id: int) -> Table:
        """A game as it is now, for reading only."""
        async with self.db.snapshot() as tx:
            return await load_table(tx, self.catalog, game_id)

    @asynccontextmanager
    async def lock_table(self, game_id: int) -> AsyncIterator[Table]:
        """A game, for changing. Nothing else changes it until the block ends."""
        async with self._locks[game_id]:
            try:
                yield await self.read_table(game_id)
            finally:
                self.changes.announce(game_id)

    async def recall(self, name: str) -> str | None:
        async with self.db.snapshot() as tx:
            return await facts.get(tx, name)

    async def remember(self, name: str, value: str) -> None:
        async with self.db.transaction() as tx:
            await facts.put(tx, name, value)
