"""How the host is doing, in figures that hold no name and no secret."""

import shutil
from dataclasses import dataclass
from importlib import metadata

from bot.host.admin import backups
from bot.host.core.host import Host
from bot.host.core.pace import MINUTE
from bot.host.play.downtime import HEARTBEAT
from db import facts, games, posts


def version() -> str:
    return metadata.version("sealed-orders")


@dataclass(frozen=True)
class Health:
    open_games: int
    halted_games: int
    overdue_games: int  # by more than a minute
    posts_waiting: int
    posts_failing: int
    workers: int
    jobs: int
    database_bytes: int
    free_bytes: int
    seconds_since_beat: float  # a beat is stored every few seconds, while players can be heard
    last_backup: float | None
    database_gone: bool

    @property
    def faults(self) -> list[str]:
        """What keeps the bot from serving."""
        if self.database_gone:
            return ["The database file was deleted or replaced. The log says what to do."]
        if self.seconds_since_beat > MINUTE:
            return ["The clocks are stopped, because Discord is out of reach or nothing can be saved."]
        return []


async def measure(host: Host) -> Health:
    path, gone = host.db.path, host.db.gone
    assert path
    pools = host.workers.pool, host.slow_workers.pool
    async with host.db.transaction() as tx:
        return Health(
            open_games=len(await games.all_open(tx)),
            halted_games=await games.count_halted(tx),
            overdue_games=len(await games.overdue(tx, host.now() - MINUTE)),
            posts_waiting=await posts.count_waiting(tx),
            posts_failing=await posts.count_failing(tx),
            workers=sum(pool.running for pool in pools),
            jobs=sum(pool.jobs for pool in pools),
            database_bytes=0 if gone else path.stat().st_size,
            free_bytes=0 if gone else shutil.disk_usage(path).free,
            seconds_since_beat=host.now() - float(await facts.get(tx, HEARTBEAT) or host.now()),
            last_backup=backups.last_made(path),
            database_gone=gone,
        )
