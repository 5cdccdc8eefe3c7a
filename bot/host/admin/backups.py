"""Backing up a serving bot's database by the clock, and rescuing one whose file has been deleted."""

import asyncio
import re
from dataclasses import dataclass
from pathlib import Path

from bot.host.admin import upkeep
from bot.host.core.errors import UnusableDatabase
from bot.host.core.host import Host
from bot.host.core.logs import log, log_failure
from db import games

_RETRY_SECONDS = 3600


@dataclass(frozen=True)
class Schedule:
    hours: float = 24  # 0 for never
    kept: int = 7


def folder_for(database: Path) -> Path:
    return database.parent / "backups"


def automatic(database: Path) -> list[Path]:
    """The oldest first. Backups that the operator made are not among them, and are never deleted."""
    name = re.compile(rf"{re.escape(database.stem)}-auto-\d{{8}}-\d{{6}}\.sqlite3")
    return sorted(file for file in folder_for(database).glob("*") if name.fullmatch(file.name))


def last_made(database: Path) -> float | None:
    return max((file.stat().st_mtime for file in automatic(database)), default=None)


def starting_afresh(database: Path) -> str:
    """A warning, if it looks as if games have been lost."""
    if database.is_file() and database.stat().st_size:
        return ""
    saved = sorted(folder_for(database).glob("*.sqlite3"), key=lambda file: file.stat().st_mtime)
    if not (saved or database.exists()):
        return ""
    restore = f"./run restore {saved[-1] if saved else 'BACKUP'}"
    state = "empty" if database.exists() else "missing"
    return f"The database {database} is {state}, so there are no games. If it had some, stop the bot and run: {restore}"


class Backups:
    def __init__(self, host: Host, database: Path, schedule: Schedule) -> None:
        self.host, self.database, self.schedule = host, database, schedule
        self._next_try, self._rescued = 0.0, False

    async def run(self) -> None:
        while True:
            try:
                await self.do_what_is_due()
            except Exception as error:
                log_failure("backing up", error)
            await asyncio.sleep(5)

    async def do_what_is_due(self) -> None:
        if self.host.db.gone:
            await self._rescue()
            return
        self._rescued, now = False, self.host.now()
        if not self.schedule.hours or now < self._next_try:
            return
        due = (last_made(self.database) or 0) + 3600 * self.schedule.hours
        async with self.host.db.transaction() as tx:
            any_games = await games.last_id(tx)
        # Copies of a database that began afresh by mistake must not push out the good ones.
        if now >= due and any_games:
            self._next_try = now + min(_RETRY_SECONDS, 3600 * self.schedule.hours)
            await self._back_up()

    async def _back_up(self) -> None:
        target = self._named("auto")
        try:
            await asyncio.to_thread(upkeep.backup, self.database, target)
        except UnusableDatabase as error:
            log.error(
                "The automatic backup failed, and will be tried again. %s `./run doctor` says more.", error
            )
            return
        log.info("Backed up to %s", target)
        for old in automatic(self.database)[: -self.schedule.kept]:
            old.unlink()

    async def _rescue(self) -> None:
        if self._rescued:
            return
        self._rescued, target = True, self._named("rescued")
        await self.host.db.rescue(target)
        log.error(
            "The database %s was deleted or replaced while in use, so orders are being refused. All that it held is "
            "saved as %s. Stop the bot, move that file to %s, and start it again.",
            *(self.database, target, self.database),
        )

    def _named(self, kind: str) -> Path:
        return folder_for(self.database) / f"{self.database.stem}-{kind}-{upkeep.stamp()}.sqlite3"
