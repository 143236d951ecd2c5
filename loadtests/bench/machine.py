"""The two cores, and what processes spend."""

import gc
import os
import platform
import resource
import sys
from contextlib import suppress
from ctypes.util import find_library
from pathlib import Path

import psutil

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, DRIVER_CORE = CORES[0], CORES[-1]
_AT_START = psutil.cpu_times()

JEMALLOC = {
    "LD_PRELOAD": "libjemalloc.so.2",
    "PYTHONMALLOC": "malloc",
    "MALLOC_CONF": "background_thread:true,thp:always",
}
ALLOCATOR = JEMALLOC if find_library("jemalloc") and "PYTHONMALLOC" not in os.environ else {}
"""Our server runs as `infra/Dockerfile` has it, where it can."""


def become_driver() -> None:
    """Postgres, as a child of this process, shares its core."""
    os.sched_setaffinity(0, [DRIVER_CORE])
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    gc.disable()  # A collection in the driver would count as the server's latency.


def cpu_seconds(pid: int) -> float:
    """User and system time of a process's threads and of its children, living or dead."""
    parent, total = psutil.Process(pid), 0.0
    for process in parent, *parent.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            spent = process.cpu_times()
            total += spent.user + spent.system + spent.children_user + spent.children_system
    return total


def resident_megabytes(pid: int) -> float:
    parent = psutil.Process(pid)
    return sum(each.memory_info().rss for each in (parent, *parent.children(recursive=True))) / 1e6


def describe() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    model = next(models, platform.machine())
    python = f"Python {platform.python_version()} ({Path(sys.executable).resolve()})"
    python += " on jemalloc" if ALLOCATOR else ""
    now = psutil.cpu_times()
    stolen = (now.steal - _AT_START.steal) / (sum(now) - sum(_AT_START))
    return f"{model}, {len(CORES)} cores, of whose time the host took {stolen:.0%}; {python}"
