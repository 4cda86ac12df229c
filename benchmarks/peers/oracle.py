"""The judging that the floor and every peer share: `run(check)` raises if the check fails.

It does the least that a careful instructor would. Answers are worked out beforehand, each case
runs once, a check stops at its first fault, and nothing of mazegrade is imported.
"""

import json
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from itertools import pairwise

# `typing` would add to each peer's start-up time.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LIMIT = 2  # seconds for each check

with open(os.path.join(os.path.dirname(__file__), "suite.json"), "rb") as file:  # noqa: PTH118, PTH120, PTH123
    _suite = json.load(file)
POINTS: dict[str, int] = _suite["points"]
CASES: "dict[str, list[Any]]" = _suite["cases"]
HOMES: dict[str, list[str]] = _suite["homes"]  # exercise -> module, name


def run(check: str) -> None:
    exercise, subject = check.split(".")
    if exercise in ("stack", "queue"):
        for case in CASES[check]:
            _play(_load(exercise), case, ring=subject == "ring")
    elif subject.startswith("uses-"):
        _uses(exercise, subject.removeprefix("uses-"), CASES[check])
    elif subject in ("legal", "returns", "no-repeats", "shortest"):
        for case, path in _ordinary(exercise):
            _judge(case, path, subject)
    else:
        for case in CASES[check]:
            path = _solve(exercise, case)
            for aspect in ("legal", "shortest" if exercise == "bfs" else "no-repeats"):
                _judge(case, path, aspect)


def open_submission(folder: str) -> None:
    """Import from `folder` from now on, and forget any earlier submission."""
    for module, _ in HOMES.values():
        sys.modules.pop(module, None)
    _ordinary.cache_clear()
    sys.path[0] = folder


@contextmanager
def time_limit() -> Iterator[None]:
    """For the tools that have no limit of their own."""

    def expire(*_: object) -> None:
        raise TimeoutError(f"took over {LIMIT} s")

    signal.signal(signal.SIGALRM, expire)
    signal.alarm(LIMIT)
    try:
        yield
    finally:
        signal.alarm(0)


def _load(exercise: str) -> "Any":
    module, name = HOMES[exercise]
    sys.dont_write_bytecode = True  # the next run must find the submission as this one did
    try:
        return getattr(import_module(module), name)
    finally:
        sys.dont_write_bytecode = False


def _play(kind: "Any", case: "Any", ring: bool) -> None:
    size = case.get("size")
    arguments = [] if size is None or case.get("default_size") else [size]
    container = kind(*arguments)
    lists = [it for it in vars(container).values() if isinstance(it, list)] if ring else []
    twin = case.get("twin")
    for (method, *given), expected in zip(case["calls"], case["expected"], strict=True):
        try:
            got = [getattr(container, method)(*given)]
        except IndexError:
            assert expected is None, f"{method} raised IndexError"
        else:
            assert expected in ([], got), f"{method} gave {got}, not {expected}"
        if twin:
            getattr(kind(*arguments), "append" if size else "push")("other")
        if ring:
            kept = [a for a in lists for b in vars(container).values() if a is b]
            assert size in map(len, kept), "the ring was replaced or resized"


def _solve(exercise: str, case: "Any") -> "Any":
    maze = [row[:] for row in case["maze"]]
    return _load(exercise)(maze, tuple(case["start"]), tuple(case["end"]))


@cache
def _ordinary(exercise: str) -> "list[tuple[Any, Any]]":
    return [(case, _solve(exercise, case)) for case in CASES[f"{exercise}.legal"]]


def _judge(case: "Any", path: "Any", aspect: str) -> None:
    if case["steps"] is None:
        assert not path, "there is no path"
    elif aspect == "returns":
        assert len(path[0]) == 2, "not a sequence of cells"
    elif aspect == "no-repeats":
        assert len(set(map(tuple, path))) == len(path), "a cell comes twice"
    elif aspect == "shortest":
        assert len(path) == case["steps"] + 1, "not shortest"
    else:
        maze = case["maze"]
        assert [list(path[0]), list(path[-1])] == [case["start"], case["end"]], "wrong ends"
        for (row, col), (r, c) in pairwise(path):
            assert abs(row - r) + abs(col - c) == 1, "a jump"
            assert r >= 0 and c >= 0 and maze[r][c] == 0, "not an open cell"


def _uses(exercise: str, container: str, cases: "list[Any]") -> None:
    kind, method = _load(container), "push" if container == "stack" else "append"
    original, added = getattr(kind, method), []

    def counted(self: object, item: object) -> None:
        added.append(item)
        original(self, item)

    setattr(kind, method, counted)
    try:
        for case in cases:
            _solve(exercise, case)
    finally:
        setattr(kind, method, original)
    assert len(added) > len(cases), f"the search is not on the {container}"
