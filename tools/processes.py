"""Looking at the bot's processes from outside. Linux only."""

import re
from contextlib import suppress
from pathlib import Path


def megabytes(pid):
    """Resident memory, which counts shared libraries once for each process. 0 if it has ended."""
    with suppress(OSError, TypeError):
        return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 10**6
    return 0


def children(pid):
    found = []
    for task in Path(f"/proc/{pid}/task").iterdir():
        with suppress(OSError):
            found += map(int, (task / "children").read_text().split())
    return found
