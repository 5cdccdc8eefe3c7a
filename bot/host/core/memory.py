"""Returning freed memory to the system, which the C library otherwise keeps for the process."""

import ctypes
import sys
from contextlib import suppress


def give_back() -> None:
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc has it, and only glibc needs it
            ctypes.CDLL(None).malloc_trim(0)
