"""The operator's log, which must hold no secret."""

import logging
import re
import traceback

from db.database import StorageFault, cause_of

log = logging.getLogger("sealed_orders")


def log_failure(doing: str, error: BaseException) -> None:
    """Log where something failed, but not the error's own text, which may quote secret orders."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    # An error in a worker brings its own frames as text, with its message among them.
    frames += "".join(re.findall(r'(?m)^  File "[^"]+\.py", line \d+, in \S+\n', str(error.__cause__)))
    cause = f". {cause_of(error)}" if isinstance(error, StorageFault) else ""
    log.error("%s while %s%s\n%s", type(error).__name__, doing, cause, frames.rstrip())
