"""The host's working parts: database, games, clock and keys."""

import asyncio
import logging
import re
import secrets
import time
import traceback
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakValueDictionary

from bot.host.catalog import Catalog
from bot.host.recent import Recent
from bot.host.table import Table
from bot.host.thinking import Thinkers
from bot.host.workers import Workers, cores
from db import facts, games
from db.database import Database
from db.database import DatabaseError as DatabaseError
from db.database import StorageFault as StorageFault
from db.games import Seat
from db.priority import CHORES as CHORES
from db.priority import POSTS as POSTS
from db.priority import PriorityLock as PriorityLock
from db.priority import giving_way as giving_way
from engine.players import LEVELS, Level
from render.protocol import Picture

log = logging.getLogger("sealed_orders")
_BOARDS_KEPT = 48


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    roles: frozenset[int] = frozenset()  # in the server where they are acting
    manager: bool = False  # of that server


@dataclass(frozen=True)
class Place:
    """Where something was asked. A DM has no server."""

    guild_id: int | None = None
    channel_id: int = 0


def computer_player(level: Level) -> Person:
    """Its id is stored, so the order of the levels must not change."""
    return Person(-1 - LEVELS.index(level), f"Computer {level}")


class Locks:
    """A lock for each resource, kept only while someone holds or awaits it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, resource: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(resource, asyncio.Lock())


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
        self.clerks, self.painters, self.illustrators = Workers(), Workers(), Workers()
        self.thinkers = Thinkers()
        self.boards: Recent[Picture] = Recent(_BOARDS_KEPT)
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
        db = await Database.open(path)
        with suppress(StorageFault):  # on a full disk they wait for the next start
            async with db.transaction() as tx:
                await games.unhalt_all(tx)  # this run may be the upgrade that mends them
        return cls(db, catalog, now, new_key, new_salt, path.parent / "faults")

    def hire_workers(self) -> None:
        """Do heavy work in other processes. Each pool starts its own as it needs them."""
        most = min(4, cores())
        self.clerks = Workers(most, niceness=5)  # turns, briefings and forecasts
        self.painters = Workers(most, niceness=10)  # boards
        self.thinkers = Thinkers(max(1, most - 1), niceness=10)
        self.illustrators = Workers(max(1, most - 1), niceness=19)  # every other picture

    async def study(self, table: Table, seat: Seat, briefed: bool = False) -> None:
        """Call it before writing to a player, or the rules are consulted on the event loop."""
        if briefed or (seat.side, table.lines(seat)) not in table.study.reviews:
            table.study = await self.clerks.run(table.studied, [seat], briefed)

    async def close(self) -> None:
        for workers in (self.clerks, self.thinkers, self.painters, self.illustrators):
            await asyncio.to_thread(workers.close)
        await self.db.close()

    async def look_at(self, game_id: int) -> Table:
        async with self.db.transaction() as tx:
            return await Table.load(tx, self.catalog, game_id)

    @asynccontextmanager
    async def table(self, game_id: int) -> AsyncIterator[Table]:
        """A game, for changing. Nothing else changes it until the block ends."""
        async with self._locks[game_id]:
            yield await self.look_at(game_id)

    async def recall(self, name: str) -> str | None:
        async with self.db.transaction() as tx:
            return await facts.get(tx, name)

    async def remember(self, name: str, value: str) -> None:
        async with self.db.transaction() as tx:
            await facts.put(tx, name, value)


def log_failure(doing: str, error: BaseException) -> None:
    """Log where something failed, but not the error's own text, which may quote secret orders."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    # An error in a worker brings its own frames as text, with its message among them.
    frames += "".join(re.findall(r'(?m)^  File "[^"]+\.py", line \d+, in \S+\n', str(error.__cause__)))
    log.error("%s while %s\n%s", type(error).__name__, doing, frames.rstrip())
