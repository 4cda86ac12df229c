"""Run a command under caps, and measure its time and memory."""

import os
import re
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import psutil

MOST_SECONDS, MOST_PROCESSES = 3600, 32
TICK = 0.02  # seconds between readings of the main process's peak memory


class BrokenError(Exception):
    """A command failed or graded wrongly, so its time means nothing."""


class Cost(NamedTuple):
    wall: float
    cpu: float  # of the process and every descendant that was waited for
    main_mb: float = 0  # peak of the process itself
    largest_mb: float = 0  # peak of the largest process; never below this harness's own


def program(name: str) -> Path:
    return Path(sys.executable).with_name(name)


def run(
    command: Sequence[object],
    cwd: Path,
    env: Mapping[str, object],
    *,
    statuses: Collection[int] = (0,),
    memory_mb: int | None = None,
) -> tuple[Cost, str]:
    """The command's cost and standard output. `memory_mb` caps each of its processes."""
    # Such settings as PYTHONDONTWRITEBYTECODE would slow the tools unevenly.
    plain = {k: v for k, v in os.environ.items() if not k.startswith(("PYT", "MAZEGRADE"))}
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
        began = time.perf_counter()
        child = subprocess.Popen(
            [*map(str, command)], cwd=cwd, env=plain | {k: str(v) for k, v in env.items()},
            stdin=subprocess.DEVNULL, stdout=out, stderr=errors,
        )  # fmt: skip
        if memory_mb:
            resource.prlimit(child.pid, resource.RLIMIT_AS, (memory_mb << 20,) * 2)
        done, peaks = threading.Event(), [0.0]
        threading.Thread(target=_watch, args=(child.pid, done, peaks), daemon=True).start()
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - began
        done.set()
        child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        errors.seek(0)
        printed, complaint = (file.read().decode(errors="replace") for file in (out, errors))
    if child.returncode not in statuses:
        last = (complaint.strip() or printed.strip()).rpartition("\n")[2]
        raise BrokenError(f"exit status {child.returncode}: {last}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, peaks[0], usage.ru_maxrss / 1024), printed


def _watch(pid: int, done: threading.Event, peaks: list[float]) -> None:
    """Note the peak memory (wait4 mixes in the descendants'), and end a runaway."""
    with suppress(OSError, psutil.Error):
        main = psutil.Process(pid)
        for tick in count(1):
            if done.wait(TICK):
                return
            if peak := re.search(rb"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_bytes()):
                peaks[0] = int(peak[1]) / 1024
            if tick % 50 == 0:
                tree = [main, *main.children(recursive=True)]
                if tick * TICK > MOST_SECONDS or len(tree) > MOST_PROCESSES:
                    for process in tree:
                        with suppress(psutil.Error):
                            process.kill()
