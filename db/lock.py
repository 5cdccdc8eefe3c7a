"""One process to a database. The system drops the lock when its process ends, however that happens."""

from pathlib import Path

from filelock import BaseFileLock, FileLock


def lock_file(database: Path) -> Path:
    return Path(f"{database.resolve()}.lock")


def take_lock(database: Path) -> BaseFileLock:
    """Raises filelock's Timeout at once if it is taken."""
    lock = FileLock(lock_file(database), mode=0o600, thread_local=False)
    lock.acquire(blocking=False)
    return lock


def in_use(database: Path) -> bool:
    try:
        take_lock(database).release()
    except TimeoutError:
        return True
    return False
