"""Queries that the bot no longer makes, and the lock that it had before filelock."""

from pathlib import Path
from typing import TYPE_CHECKING

from filelock import BaseFileLock, Timeout

from db import games, steps
from db.database import Transaction
from db.lock import take_lock

if TYPE_CHECKING:
    from bot.host.core.host import Host

_held: set[BaseFileLock] = set()  # filelock lets go of a lock that nothing refers to, and a claim did not


class InUse(Exception):
    pass


class Claim:
    def __init__(self, database: Path) -> None:
        try:
            self._lock = take_lock(database)
        except Timeout:
            raise InUse from None
        _held.add(self._lock)

    def release(self) -> None:
        self._lock.release()
        _held.discard(self._lock)


async def of_turn(tx: Transaction, game_id: int, turn: int) -> list[steps.Step]:
    return [
        step for step in await steps.of_game(tx, game_id) if step.turn == turn and step.events is not None
    ]


async def waking(tx: Transaction, now: float) -> list[int]:
    return list(dict.fromkeys(await games.overdue(tx, now) + await games.owed(tx)))


async def games_due(host: "Host") -> list[int]:
    async with host.db.transaction() as tx:
        return await waking(tx, host.now())
