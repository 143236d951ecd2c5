"""Gives the memory of unloaded matches back to the system."""

import ctypes
import gc
import platform


def give_back() -> None:
    """An idle node would never collect their cycles, and glibc would keep what was freed."""
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
