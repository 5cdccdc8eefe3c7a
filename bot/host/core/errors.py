"""What fronts need to know when the database fails."""

from collections.abc import Iterator
from contextlib import contextmanager

from db.database import DatabaseError, StorageFault


class UnusableDatabase(DatabaseError):
    """The host cannot open, back up or restore its file. The message is for the operator."""


@contextmanager
def reported_to_the_operator() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise UnusableDatabase(str(error)) from error


def could_not_save(error: BaseException) -> bool:
    """Whether the disk failed, as when it is full. Nothing was changed, and trying later may work."""
    return isinstance(error, StorageFault)
