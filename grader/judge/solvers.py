"""Verdicts on a solver.

A *slip* is a flaw that leaves a path to judge: it is charged to one check, and the mended path
goes on to the others. Any other flaw is charged to the check that its maze counts towards.
"""

from collections.abc import Sequence
from itertools import groupby

from grader.course import EXERCISES, Exercise
from grader.judge.examiner import is_slow
from grader.judge.printed import cells_in, path_in
from grader.judge.verdict import Miss, Trial, Verdict
from grader.legality import adjacent, first_flaw
from grader.maze import Cell, Maze
from grader.sandbox.protocol import Observation
from grader.sandbox.worker.standins import FULL
from grader.sandbox.worker.values import ADDS, TAKES
from grader.suite.model import BY_MAZE, MazeCase

SLIPS = {
    "printed": "returns", "wrong-type": "returns", "repeat": "no-repeats", "long": "shortest",
    "reversed": "legal", "endpoint": "legal", "doubled": "legal",
}  # fmt: skip


def judge(exercise: Exercise, case: MazeCase, seen: Observation) -> Trial[MazeCase]:
    misses: list[Miss[MazeCase]] = []

    def miss(flaw: str, step: int = 0, path: list[Cell] | None = None) -> Trial[MazeCase]:
        misses.append(Miss(case, seen, flaw, step, path))
        return Trial(case, seen, misses)

    maze, path = case.maze, seen.path
    if seen.fault:
        return miss("fault")
    if path and path == case.shortest:
        return Trial(case, seen, misses, path)
    if case.steps is None:
        if seen.shape == "nothing":
            return Trial(case, seen, misses)
        claimed = path or seen.shown == "True" or cells_in(seen.spelled)
        return miss("none", path=path) if claimed else miss("wrong-type")
    if not path:
        announced = cells_in(seen.printed) if seen.shown == "True" else []
        if path := path_in(seen.spelled, maze):
            miss("wrong-type", path=path)
        elif path := path_in(seen.printed, maze) or announced:
            miss("printed", path=path)
        elif seen.shape == "nothing":
            return miss("missed")
        else:
            miss("printed" if seen.printed and seen.shown == "True" else "wrong-type")
            return miss("unreadable")
    if flaw := first_flaw(maze, path, allow_repeats=True):
        slip, mended = _mend(maze, path)
        failure = miss(slip or flaw.kind, flaw.step, path)
        if not slip:
            return failure
        path = mended
    if len(set(path)) < len(path) and (flaw := first_flaw(maze, path)):
        miss("repeat", flaw.step, path)
    if "shortest" in exercise.checks and len(_without_loops(path)) > case.steps + 1:
        miss("long", path=path)
    return Trial(case, seen, misses, path)


def _mend(maze: Maze, path: list[Cell]) -> tuple[str, list[Cell]]:
    """The slip that makes this path illegal, if it is only a slip, and the path without it."""
    first = [maze.start] if adjacent(maze.start, path[0]) else []
    last = [maze.end] if adjacent(path[-1], maze.end) else []
    inner = [cell for cell in path if cell not in (maze.start, maze.end)]
    ends = [maze.start, *inner, maze.end] if maze.start != maze.end else [maze.start, *inner]
    mendings = {
        "reversed": path[::-1],
        "endpoint": first + path + last,
        "doubled": ends if [cell for cell, _ in groupby(path)] == ends else [],
    }
    legal = (each for each in mendings.items() if not first_flaw(maze, each[1], allow_repeats=True))
    return next(legal, ("", []))


def _without_loops(path: list[Cell]) -> list[Cell]:
    """Going back to the start is charged as a repeat; it does not also make the path long."""
    return path[len(path) - 1 - path[::-1].index(path[0]) :]


def assess(exercise: Exercise, trials: Sequence[Trial[MazeCase]]) -> Verdict[MazeCase]:
    works = any(len(t.path or ()) > 2 for t in trials if t.case.check == "legal")
    failed = _charge(exercise, trials, works)
    if unused := _unused(exercise, trials):
        failed[f"uses-{exercise.container}"] = [unused]
    if not works:  # nothing else can be judged, and doing nothing earns nothing
        failed.setdefault("legal", [Miss(trials[0].case, trials[0].seen, "fault")])
    fair = {t.case.check for t in trials if failed.keys().isdisjoint(t.case.also)}
    untried = {*BY_MAZE} - fair if works else {*exercise.checks}
    cause = next((check for check in exercise.checks if check in failed), "")
    return Verdict(failed, {c: cause for c in exercise.checks if c in untried and c not in failed})


def _charge(
    exercise: Exercise, trials: Sequence[Trial[MazeCase]], works: bool
) -> dict[str, list[Miss[MazeCase]]]:
    failed: dict[str, list[Miss[MazeCase]]] = {}
    wrong = [trial for trial in trials if trial.misses]
    if any(miss.flaw == "endpoint" for trial in wrong for miss in trial.misses):
        # Without its ends, a path of one or two cells is empty.
        wrong = [t for t in wrong if t.seen.shown != "[]" or t.case.steps not in (0, 1)]
    slips: set[str] = set()
    for check in BY_MAZE if wrong else ():
        own = [t for t in wrong if t.case.check == check and failed.keys().isdisjoint(t.case.also)]
        outgrown = sum(_outgrew(trial.case, trial.seen) for trial in own)
        mostly_fits = works and 2 * outgrown <= sum(trial.case.check == check for trial in trials)
        for miss in (miss for trial in own for miss in trial.misses):
            if mostly_fits and _outgrew(miss.case, miss.seen):
                homes = ["large"]
            elif check != "legal":
                homes = [] if miss.flaw in slips else [check]
            elif miss.flaw in SLIPS:
                slips.add(miss.flaw)
                homes = [SLIPS[miss.flaw] if SLIPS[miss.flaw] in exercise.checks else check]
            else:
                homes = [home for home in (check, "shortest") if home in exercise.checks]
            for home in homes:
                failed.setdefault(home, []).append(miss)
    return failed


def overflowed(seen: Observation) -> bool:
    fault = seen.fault
    if not fault or fault.family != "IndexError":
        return False
    return fault.text == FULL or any(frame[2] in ("append", "appendleft") for frame in fault.frames)


def _outgrew(case: MazeCase, seen: Observation) -> bool:
    return overflowed(seen) or is_slow(case, seen)


def core_misses(trials: Sequence[Trial[MazeCase]]) -> list[Miss[MazeCase]]:
    """Misses on ordinary mazes that are neither slips nor matters of size."""
    ordinary = (miss for trial in trials if trial.case.check == "legal" for miss in trial.misses)
    return [m for m in ordinary if m.flaw not in SLIPS and not _outgrew(m.case, m.seen)]


def wandered(container: str, trial: Trial[MazeCase]) -> bool:
    """Whether more went through the container than the path, as in any real search."""
    counts = trial.seen.trace.counts if trial.seen.trace else {}
    adds = sum(counts.get(f"{container}.{method}", 0) for method in ADDS)
    takes = sum(counts.get(f"{container}.{method}", 0) for method in TAKES)
    return takes > 0 and adds >= (3 if trial.case.steps is None else len(trial.path or ()) + 2)


def _unused(exercise: Exercise, every: Sequence[Trial[MazeCase]]) -> Miss[MazeCase] | None:
    """Evidence that paths are found without a search on the container."""
    container = EXERCISES[str(exercise.container)].defines
    trials, sound = [t for t in every if t.case.check == "method"], not core_misses(every)
    traces = [trial.seen.trace for trial in trials if trial.seen.trace]
    if any(trace.opaque for trace in traces):
        return None
    if sound and len(traces) == len(trials) and any(t.case.steps is None for t in trials):
        used = any(wandered(container, trial) for trial in trials)
    else:  # it may have stopped before it could wander, so only no use at all counts
        used = any(key.startswith(container) for trace in traces for key in trace.counts)
    solved = (trial for trial in trials if trial.path and trial.seen.trace and not used)
    return next((Miss(trial.case, trial.seen, "unused", path=trial.path) for trial in solved), None)
