"""The operator's chores: backing up, restoring and examining the database."""

import asyncio
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from bot.host.admin import losses
from bot.host.core.catalog import Catalog
from bot.host.core.errors import reported_to_the_operator
from bot.host.core.host import Host
from bot.host.core.storage import load_table, save_table
from bot.host.play import reopening
from bot.host.play.downtime import HEARTBEAT
from db import copies, facts, games, posts, steps
from db.database import DatabaseError, explained, format_of, newest_format
from db.lock import in_use, take_lock
from engine.text import counted

RESTORED_AT = "restored_at"
_LOW_DISK = 100 * 2**20
_RESTORED = (
    "🗄️ This game was restored from a backup, so anything played since then is lost. "
    "The dice take a new key, and any undrawn cards are reshuffled."
)


def stamp() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}"


def _unused(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in range(2, 10_000))
    return next(each for each in (path, *numbered) if not each.exists())


@reported_to_the_operator()
def backup(database: Path, target: Path | None = None) -> Path:
    """Safe while the bot is serving. `target` may be a folder. No file is ever overwritten."""
    target = target or database.parent / "backups"
    if target.is_dir() or not (target.suffix or target.exists()):
        target = _unused(target / f"{database.stem}-{stamp()}.sqlite3")
    if target.exists():
        raise DatabaseError(f"{target} exists already. Name a new file, or a folder.")
    copies.copy(database, target)
    return target


async def restore(
    database: Path,
    source: Path,
    catalog: Catalog,
    now: Callable[[], float] = time.time,
    report: Callable[[str], object] = lambda loss: None,
) -> tuple[int, Path | None]:
    """Gives the number of running games, and where the replaced file is kept. Each loss goes to `report`."""
    with reported_to_the_operator(), explained(database):
        database.parent.mkdir(parents=True, exist_ok=True)
        lock = take_lock(database)
    try:
        with (
            reported_to_the_operator(),
            explained(database),
            tempfile.TemporaryDirectory(dir=database.parent) as scratch,
        ):
            new = Path(scratch) / "restored.sqlite3"
            await asyncio.to_thread(copies.copy, source, new)
            lost = losses.between(copies.outlines(database), copies.outlines(new) or {})
            running = await _reopen_games(new, catalog, now, copies.ids_used(database), lost or [])
            kept = _unused(database.with_stem(f"{database.stem}-replaced-{stamp()}"))
            copies.swap(database, new, kept)
    finally:
        lock.release()
    for line in [losses.UNKNOWN] if lost is None else map(losses.described, lost):
        report(line)
    return running, kept if kept.exists() else None


async def _reopen_games(
    path: Path, catalog: Catalog, now: Callable[[], float], ids_used: dict[str, int], lost: list[losses.Loss]
) -> int:
    """A backup's keys may have been published since it was made, so none of them is used."""
    host = await Host.open(path, catalog, now)
    try:
        async with host.db.transaction() as tx:
            await copies.follow_on(tx, ids_used)
            await losses.tell_players(host, tx, lost)
            downtime = host.now() - float(await facts.get(tx, HEARTBEAT) or host.now())
            for fact in (RESTORED_AT, HEARTBEAT):
                await facts.put(tx, fact, repr(host.now()))
            tables = [await load_table(tx, catalog, game_id) for game_id in await games.all_open(tx)]
            running = [table for table in tables if table.open_step]
            for table in tables:
                if not table.clock.pause:
                    table.clock.shift(downtime, table.terms.pace)
                if not table.open_step:
                    table.game.shuffle_key = host.new_key()
                    await save_table(tx, table)
            for table in running:
                shuffles = table.rules.about.shuffles
                step = reopening.copy_of(host, table, table.step, "restore", shuffles)
                drafts = reopening.drafted(await steps.drafts(tx, table.step.id))
                reopened = await reopening.reopen(host, tx, table, step, drafts)
                await reopening.tell_all(host, tx, reopened, _RESTORED, shuffles)
    finally:
        await host.close()
    return len(running)


Finding = tuple[str, str]  # "ok", "note" or "fault", and what was found


def _surroundings(database: Path) -> Iterator[Finding]:
    folder = next(folder for folder in database.resolve().parents if folder.exists())
    if (
        not os.access(folder, os.W_OK)
        or not folder.is_dir()
        or (database.exists() and not os.access(database, os.W_OK))
    ):
        yield "fault", f"Cannot write to {database}. Mend its permissions, or set DATABASE_PATH."
    free = shutil.disk_usage(folder).free
    yield "ok" if free > _LOW_DISK else "fault", f"The disk has {free // 2**20:,} MB free."
    if os.name == "posix" and database.is_file() and database.stat().st_mode & 0o077:
        yield "note", f"Other users of this machine can read secret orders. Run: chmod 600 {database}"


async def examine(database: Path, catalog: Catalog) -> list[Finding]:
    """Migrations are tried on a copy, so this changes nothing and is safe while serving."""
    found = list(_surroundings(database))
    if not await asyncio.to_thread(database.exists):
        return [*found, ("note", f"There is no database at {database} yet. `./run serve` makes it.")]
    try:
        with explained(database), tempfile.TemporaryDirectory() as scratch:
            version, trial = format_of(database), Path(scratch) / "trial.sqlite3"
            copies.copy(database, trial)
            found.append(("ok", f"{database} is sound, and in format {version}."))
            host = await Host.open(trial, catalog)
            try:
                if version < newest_format():
                    found.append(
                        (
                            "note",
                            f"The next start upgrades it to format {newest_format()}. That works on a "
                            "copy. Back it up first.",
                        )
                    )
                found += await _games(host, copies.halted_games(database))
            finally:
                await host.close()
            found.append(
                ("ok", "A bot is serving from it now." if in_use(database) else "No bot is using it now.")
            )
    except DatabaseError as error:
        found.append(("fault", str(error)))
    return found


async def _games(host: Host, halted: list[int]) -> list[Finding]:
    async with host.db.transaction() as tx:
        open_games, failing = await games.all_open(tx), await posts.count_failing(tx)
    found = [
        ("fault", f"Game #{game_id} is halted. Its case file is in the faults folder.") for game_id in halted
    ]
    for game_id in open_games:
        try:
            table = await host.read_table(game_id)
            if table.open_step:
                table.view(None)
        except Exception as error:
            found.append(("fault", f"Game #{game_id} cannot be loaded ({type(error).__name__})."))
    found = found or [("ok", f"{counted(len(open_games), 'open game')}, none with a fault.")]
    if failing:
        found.append(("note", f"{counted(failing, 'post')} could not be sent yet."))
    return found
