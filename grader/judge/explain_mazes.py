"""Say what went wrong on one maze, from that observation alone."""

import re
from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from grader.course import EXERCISES
from grader.judge.attempts import Candidate
from grader.judge.examiner import is_slow
from grader.judge.faults import excerpt, exit_line, explain_fault, finding, renamed, unwritten
from grader.judge.solvers import SLIPS, overflowed
from grader.judge.source import text_of
from grader.judge.verdict import Finding, Miss
from grader.results import Text
from grader.sandbox.protocol import Observation
from grader.sandbox.worker.values import ADDS, TAKES
from grader.suite.model import MazeCase

SMALL = 30  # cells; a bigger counterexample is worth a search for a smaller one
MAX_KEPT = 12_100  # cells of a maze that a result carries

_BY_FLAW = {
    "printed": "prints-instead-of-returns", "wrong-type": "wrong-return-type",
    "unreadable": "wrong-return-type", "reversed": "path-reversed", "endpoint": "endpoint-missing",
    "none": "path-when-none", "unused": "container-unused", "shared": "shared-state",
    "wall": "through-wall", "long": "not-shortest", "missed": "missed-route",
}  # fmt: skip
_AT_A_STEP = (
    "start",
    "outside",
    "jump",
    "wall",
    "repeat",
    "end",
    "reversed",
    "endpoint",
    "doubled",
)
_AT_THE_RETURN = ("printed", "wrong-type", "unreadable", "reversed", "endpoint", "none", "missed")
_IN_PLACE = re.compile(r"return [\w.]+\.(reverse|append|insert|sort)\(")


def pick(check: str, misses: Sequence[Miss[MazeCase]]) -> Miss[MazeCase]:
    """The most basic flaw, on the smallest maze that shows it."""

    def rank(miss: Miss[MazeCase]) -> tuple[bool, ...]:
        if check == "edges":
            overran = bool(miss.seen.fault and miss.seen.fault.family == "IndexError")
            return not overran, miss.flaw != "outside"
        return (miss.flaw != "long",) if check == "shortest" else (miss.flaw in SLIPS,)

    return min(misses, key=lambda miss: (miss.case.size > SMALL, rank(miss), miss.case.size))


def explain(candidate: Candidate, miss: Miss[MazeCase], watched: Observation) -> Finding:
    """`watched` is the same case run again line by line, or empty."""
    case, files = miss.case, candidate.files
    exercise = candidate.exercise
    if miss.flaw == "fault":
        found = explain_fault(
            exercise, files, _subject(candidate, case), _outside(miss.seen), watched
        )
        if overflowed(miss.seen) and exercise.container == "queue":
            found = renamed(found, "queue-too-small")
        elif found.diagnosis == "endless-loop" and is_slow(case, miss.seen):
            found = renamed(found, "too-slow")
    else:
        location = (
            exit_line(files, watched, exercise.defines) if miss.flaw in _AT_THE_RETURN else None
        )
        diagnosis, hint = _BY_FLAW.get(miss.flaw, "illegal-path"), ""
        if miss.flaw == "unreadable" and miss.seen.shown == "True" and miss.seen.printed:
            diagnosis = _BY_FLAW["printed"]
        elif miss.flaw == "missed" and _IN_PLACE.match(text_of(location)):
            diagnosis, hint = _BY_FLAW["wrong-type"], "in-place"
        fact = _fact(candidate, miss)
        found = unwritten(files, watched) or finding(diagnosis, fact, hint, location=location)
    if found.diagnosis == "not-started":
        return found
    printed = excerpt(miss.seen.printed or watched.printed)
    evidence = replace(found.evidence, maze_name=case.maze.name, printed=printed)
    if case.size > MAX_KEPT:
        return Finding(found.diagnosis, evidence)
    path = miss.path[: max(MAX_KEPT // 2, miss.step + 1)] if miss.path else None
    bad_step = miss.step if path and miss.flaw in _AT_A_STEP else None
    evidence = replace(evidence, path=path, bad_step=bad_step, shortest=case.shortest)
    return Finding(found.diagnosis, evidence, case.counterexample())


def _outside(seen: Observation) -> Observation:
    """A container that refuses a call is right to; the line to see is the one that made it."""
    if not seen.fault or seen.fault.family != "IndexError":
        return seen
    frames = list(takewhile(lambda frame: frame[2] not in ADDS + TAKES, seen.fault.frames))
    return replace(seen, fault=replace(seen.fault, frames=frames or seen.fault.frames))


def _subject(candidate: Candidate, case: MazeCase) -> Text:
    maze = case.maze
    sides = {"rows": maze.height, "cols": maze.width}
    ends = {"start": str(maze.start), "end": str(maze.end)}
    return Text("fact.solving", {"name": candidate.exercise.defines, **sides, **ends})


def _fact(candidate: Candidate, miss: Miss[MazeCase]) -> Text:
    exercise, path, steps = candidate.exercise, miss.path or [], miss.case.steps
    if miss.flaw == "shared":
        return Text("fact.shared", {"name": exercise.defines})
    flaw = "wrong-type" if miss.flaw == "unreadable" else miss.flaw
    fact = Text(f"fact.{'no-path-type' if flaw == 'wrong-type' and steps is None else flaw}", {})
    fact.values.update(
        subject=_subject(candidate, miss.case), value=miss.seen.shown, steps=steps or 0
    )
    if flaw == "long":
        fact.values.update(took=len(path) - 1, extra=len(path) - 1 - (steps or 0))
    elif flaw == "unused":
        fact.values.update(container=EXERCISES[str(exercise.container)].defines)
    elif path:
        fact.values.update(
            step=miss.step, cell=str(path[miss.step]), before=str(path[miss.step - 1])
        )
    return fact
