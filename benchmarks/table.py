"""The results as Markdown."""

import os
import platform
import re
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

import psutil

from benchmarks.measure import BrokenError
from benchmarks.rows import SHORT_RUNS, Figure, Sizes, Timing
from benchmarks.tools import PEERS, WORKERS


def markdown(lines: list[tuple[str, Timing | Figure]], sizes: Sizes, load: float) -> Iterator[str]:
    yield "| Row | Figure | Measured | Target | Result |\n|---|---|--:|---|---|"
    yield from (_line(row, *_figure(it)) for row, it in lines if isinstance(it, Figure))
    yield "\n| Row | Run | Wall, s | CPU, s | Wall ratio | Main, MB | Largest, MB |"
    yield "|---|---|--:|--:|--:|--:|--:|"
    yield from (_line(row, *_timing(row, it)) for row, it in lines if isinstance(it, Timing))
    yield (
        f"\nClasses of {sizes.students}, {WORKERS} workers, median of {sizes.repeats} "
        f"({SHORT_RUNS * sizes.repeats} for `check`). CPU time is that of the whole process tree."
    )
    model = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text(encoding="utf-8"))
    yield (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB, Linux {platform.release()}, "
        f"Python {platform.python_version()}; load average {load:.1f} at the start."
    )
    yield ", ".join(f"{it} {version(it)}" for it in ("mazegrade", *PEERS, "pytest-timeout")) + "."


def _figure(figure: Figure) -> list[str]:
    what, value, unit, least, most = figure
    if least is not None:
        target, met = f"at least {least:.3g}{unit}", value >= least
    elif most is not None:
        target, met = f"at most {most:.3g}{unit}", value <= most
    else:
        return [what, f"{value:.2f}{unit}", "", ""]
    return [what, f"{value:.2f}{unit}", target, "met" if met else "**missed**"]


def _timing(row: str, timing: Timing) -> list[str]:
    what, cost, ratio = timing
    if isinstance(cost, BrokenError):
        return [f"{what}: **failed**, {cost}", *[""] * 5]
    peaks = (cost.main_mb, cost.largest_mb)
    memory = [f"{peak:.0f}" if row in ("scale", "maze") else "" for peak in peaks]
    return [what, f"{cost.wall:.3f}", f"{cost.cpu:.3f}", f"{ratio:.2f}" if ratio else "", *memory]


def _line(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"
