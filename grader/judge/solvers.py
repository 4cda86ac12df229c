"""Verdicts on a solver.

A *slip* is a flaw that leaves a path to judge: it is charged to one check, and the mended path
goes on to the others. Any other flaw is charged to the check that its maze counts towards.
"""

from collections import defaultdict
from collections.abc import Sequence

from grader.course import EXERCISES, Exercise
from grader.judge.examiner import is_slow
from grader.judge.printed import cells_in, path_in
from grader.judge.verdict import Miss, Trial, Verdict
from grader.legality import adjacent, first_flaw
from grader.maze import Cell
from grader.sandbox.protocol import Observation
from grader.sandbox.worker.standins import FULL
from grader.suite.model import MazeCase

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
    if seen.shape == "path" and path == case.shortest:
        return Trial(case, seen, misses, path)
    if case.steps is None:
        if seen.shape == "nothing":
            return Trial(case, seen, misses)
        if path or seen.shown == "True" or cells_in(seen.spelled):
            return miss("none", path=path or None)
        return miss("wrong-type")
    if seen.shown == "[]" and case.steps <= 1 and not path_in(seen.printed, maze):
        miss("endpoint", path=[])
        return Trial(case, seen, misses, case.shortest)
    if seen.shape != "path" or not path:
        if found := path_in(seen.spelled, maze):
            miss("wrong-type", path=found)
        elif found := path_in(seen.printed, maze) or (seen.shown == "True" and cells_in(seen.printed)):
            miss("printed", path=found)
        elif seen.shape == "nothing":
            return miss("missed")
        else:
            miss("printed" if seen.printed and seen.shown == "True" else "wrong-type")
            return miss("unreadable")
        path = found

    if flaw := first_flaw(maze, path, allow_repeats=True):
        slip, mended = next(((s, p) for s, p in _mendings(case, path) if not first_flaw(maze, p, allow_repeats=True)), ("", []))
        if not slip:
            return miss(flaw.kind, flaw.step, path)
        miss(slip, flaw.step, path)
        path = mended
    if len(set(path)) < len(path) and (flaw := first_flaw(maze, path)):
        miss("repeat", flaw.step, path)
    if "shortest" in exercise.checks and len(_without_loops(path)) > case.steps + 1:
        miss("long", path=path)
    return Trial(case, seen, misses, path)


def _mendings(case: MazeCase, path: list[Cell]) -> list[tuple[str, list[Cell]]]:
    start, end = case.maze.start, case.maze.end
    return [
        ("reversed", path[::-1]),
        ("endpoint", [start] * adjacent(start, path[0]) + path + [end] * adjacent(path[-1], end)),
        ("doubled", path[len(path) > 1 and path[1] == start : len(path) - (path[-2:] == [end, end])] or path[:1]),
    ]


def _without_loops(path: list[Cell]) -> list[Cell]:
    """Going back to the start is charged as a repeat; it does not also make the path long."""
    return path[len(path) - 1 - path[::-1].index(path[0]) :]


def assess(exercise: Exercise, trials: Sequence[Trial[MazeCase]]) -> Verdict[MazeCase]:
    failed: dict[str, list[Miss[MazeCase]]] = defaultdict(list)
    by_check: dict[str, list[Trial[MazeCase]]] = defaultdict(list)
    for trial in trials:
        by_check[trial.case.check].append(trial)
    works = any(trial.path and len(trial.path) > 2 for trial in by_check["legal"])
    slips: set[str] = set()
    judged = {"returns", "no-repeats", "shortest"}
    for check in ("legal", "no-path", "start-is-end", "edges", "large"):
        fair = [trial for trial in by_check[check] if failed.keys().isdisjoint(trial.case.also)]
        judged.update([check] if fair else [])
        mostly_fits = 2 * sum(_outgrew(trial.case, trial.seen) for trial in fair) <= len(fair)
        for miss in (miss for trial in fair for miss in trial.misses):
            if works and mostly_fits and _outgrew(miss.case, miss.seen):
                failed["large"].append(miss)
            elif miss.flaw in SLIPS and check == "legal":
                slips.add(miss.flaw)
                failed[SLIPS[miss.flaw] if SLIPS[miss.flaw] in exercise.checks else check].append(miss)
            elif miss.flaw not in slips:
                failed[check].append(miss)
                if check == "legal" and "shortest" in exercise.checks:
                    failed["shortest"].append(miss)
    if by_check["method"]:
        method = f"uses-{exercise.container}"
        judged.add(method)
        if unused := _unused(exercise, by_check["method"], "legal" not in failed):
            failed[method].append(unused)
    if not works and "legal" not in failed:  # every path was too short to show anything
        failed["legal"] = [Miss(trials[0].case, trials[0].seen, "fault")]
    cause = next((check for check in exercise.checks if check in failed), "")
    blocked = [c for c in exercise.checks if c not in failed and not (works and c in judged)]
    return Verdict(dict(failed), dict.fromkeys(blocked, cause))


def overflowed(seen: Observation) -> bool:
    fault = seen.fault
    if not fault or fault.family != "IndexError":
        return False
    return fault.text == FULL or any(frame[2] in ("append", "appendleft") for frame in fault.frames)


def _outgrew(case: MazeCase, seen: Observation) -> bool:
    return overflowed(seen) or is_slow(case, seen)


def _unused(exercise: Exercise, trials: list[Trial[MazeCase]], strict: bool) -> Miss[MazeCase] | None:
    """Evidence that the search is not on the container: it found paths, yet never wandered in it."""
    container = EXERCISES[str(exercise.container)].defines
    for trial in trials:
        if not (trace := trial.seen.trace):
            continue
        adds = sum(trace.counts.get(f"{container}.{m}", 0) for m in ("push", "append", "appendleft"))
        takes = sum(trace.counts.get(f"{container}.{m}", 0) for m in ("pop", "popleft", "get_pop"))
        if trial.case.steps is None:
            wandered = adds >= 3
        else:
            wandered = trace.busiest > len(trial.path or trial.seen.path) + 1
        if wandered and (takes or not strict):
            return None
    solved = (trial for trial in trials if trial.path and trial.seen.trace)
    return next((Miss(trial.case, trial.seen, "unused", path=trial.path) for trial in solved), None)
