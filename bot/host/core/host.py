"""The host's working parts: database, games, clock and keys."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from bot.host.core.cache import LruCache
from bot.host.core.catalog import Catalog
from bot.host.core.errors import reported_to_the_operator
from bot.host.core.storage import load_table
from bot.host.core.table import Table
from bot.host.core.tasks import Locks
from bot.host.core.workers import Workers, cores
from db import facts, games
from db.database import Database, StorageFault
from render.protocol import Picture

_BOARDS_KEPT, _PREVIEWS_KEPT = 96, 24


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
        self.rules_workers = Workers()  # turns, briefings, menus and forecasts
        self.board_workers = Workers()  # boards and scenes
        self.preview_workers = Workers()
        self.picture_workers = Workers()  # films and charts
        self.computer_workers = Workers()  # computer players, and checking records
        self.boards: LruCache[Picture] = LruCache(_BOARDS_KEPT)
        self.previews: LruCache[Picture] = LruCache(_PREVIEWS_KEPT)  # for the taps between two orders
        self.computer_locks = Locks()  # so that a game's computer players think only once about each step
        self._locks = Locks()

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
        """Do heavy work in other processes. Each pool starts its own as it needs them."""
        most = min(4, cores())
        self.rules_workers = Workers(most, niceness=5)
        self.board_workers = Workers(most, niceness=10)
        self.computer_workers = Workers(max(1, most - 1), niceness=10)
        self.preview_workers = Workers(max(1, most - 1), niceness=19)
        self.picture_workers = Workers(max(1, most - 1), niceness=19)

    async def close(self) -> None:
        drawing = self.board_workers, self.preview_workers, self.picture_workers
        for workers in (self.rules_workers, self.computer_workers, *drawing):
            await asyncio.to_thread(workers.close)
        await self.db.close()

    async def read_table(self, game_id: int) -> Table:
        """A game as it is now, for reading only."""
        async with self.db.transaction() as tx:
            return await load_table(tx, self.catalog, game_id)

    @asynccontextmanager
    async def lock_table(self, game_id: int) -> AsyncIterator[Table]:
        """A game, for changing. Nothing else changes it until the block ends."""
        async with self._locks[game_id]:
            yield await self.read_table(game_id)

    async def recall(self, name: str) -> str | None:
        async with self.db.transaction() as tx:
            return await facts.get(tx, name)

    async def remember(self, name: str, value: str) -> None:
        async with self.db.transaction() as tx:
            await facts.put(tx, name, value)
