"""One process to a database. The system drops the claim when its process ends, however that happens."""

import os
import sys
from pathlib import Path

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class InUse(Exception):
    pass


def lock_file(database: Path) -> Path:
    return Path(f"{database.resolve()}.lock")


class Claim:
    def __init__(self, database: Path) -> None:
        self._descriptor: int | None = os.open(lock_file(database), os.O_RDWR | os.O_CREAT, 0o600)
        try:
            _lock(self._descriptor)
        except OSError:
            self.release()
            raise InUse from None

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
        self._descriptor = None
