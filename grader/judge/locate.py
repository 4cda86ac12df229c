"""Find the file that holds each exercise, however the work was handed in."""

import re
from collections.abc import Callable
from itertools import accumulate

from grader.course import EXERCISES, Exercise
from grader.sandbox.worker.loader import stem

_SKELETON_MARK = b'raise NotImplementedError("TODO'


class AmbiguousError(Exception):
    """Two differing files have equal claims; the arguments are their names."""


def locate(files: dict[str, bytes], exercise: Exercise) -> str | None:
    named = [path for path in files if _has_name(path, exercise)]
    home = _best(_outermost(named), _standing, lambda path: _lines(files[path]))
    if home and _holds_work(files[home], exercise):
        return home
    # Renamed, or all in one file. Work outranks the skeleton beside it, but not one above it.
    others = [
        path
        for path, source in files.items()
        if path not in named
        and _definition(source, exercise)
        and not (home and (_depth(path) > _depth(home) or not _is_loose(path, source, exercise)))
    ]

    def standing(path: str) -> tuple[object, ...]:
        pasted = any(_has_name(path, other) for other in EXERCISES.values())
        return _depth(path), not _holds_work(files[path], exercise), pasted

    return _best(others, standing, lambda path: _definition(files[path], exercise)) or home


def _best(
    paths: list[str],
    standing: Callable[[str], tuple[object, ...]],
    content: Callable[[str], object],
) -> str | None:
    if not paths:
        return None
    first, *rest = sorted(paths, key=lambda path: (standing(path), path))
    for rival in rest:
        if standing(rival) == standing(first) and content(rival) != content(first):
            raise AmbiguousError(first, rival)
    return first


def _has_name(path: str, exercise: Exercise) -> bool:
    name = path.rpartition("/")[2].lower()
    return name.removesuffix(".txt").replace(".py.py", ".py") == exercise.file


def _outermost(paths: list[str]) -> list[str]:
    folders = {path.rpartition("/")[0] for path in paths}
    above = {path: accumulate(path.split("/")[:-2], "{}/{}".format) for path in paths}
    return [p for p in paths if "/" not in p or folders.isdisjoint(["", *above[p]])]


def _standing(path: str) -> tuple[object, ...]:
    """`exercises/` is where work belongs: it adds no depth, and it settles a tie."""
    *folders, name = path.lower().split("/")
    expected = folders[-1:] == ["exercises"]
    return len(folders) - expected, not expected, not name.endswith(".py")


def _depth(path: str) -> int:
    return path.count("/")


def _is_loose(path: str, source: bytes, exercise: Exercise) -> bool:
    """Whether this could be the real work, beside a file of the right name that holds none."""
    return _holds_work(source, exercise) and not any(
        stem(path) == stem(other.file) for other in EXERCISES.values()
    )


def _holds_work(source: bytes, exercise: Exercise) -> bool:
    if b"\0" in source or b"import *" in source:  # cannot tell; the worker will
        return True
    definition = b"".join(_definition(source, exercise))
    bodies = definition.count(b"def ")
    untouched = 0 < bodies == definition.count(_SKELETON_MARK) and not _has_code(definition)
    return exercise.defines.encode() in source and not untouched


def _has_code(definition: bytes) -> bool:
    return re.search(rb"self\.\w+ *=|\bwhile .*:", definition) is not None


def _definition(source: bytes, exercise: Exercise) -> list[bytes]:
    """The lines of the class or function, found without parsing: the file may not parse."""
    pattern = rb"^(?:\xef\xbb\xbf)?((?:class|def) +%b\b.*(?:\n(?:[ \t\r#)].*)?$)*)"
    found = re.search(pattern % exercise.defines.encode(), source, re.MULTILINE)
    return _lines(found[1]) if found else []


def _lines(source: bytes) -> list[bytes]:
    return [
        line.rstrip() for line in source.removeprefix(b"\xef\xbb\xbf").splitlines() if line.strip()
    ]
