"""Name a solver's mistake. A specific diagnosis needs evidence; a wrong hint is worse than none."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from grader.course import EXERCISES
from grader.judge.attempts import Candidate
from grader.judge.examiner import is_slow
from grader.judge.faults import excerpt, exit_line, explain_fault, finding, unwritten
from grader.judge.solvers import SLIPS, overflowed
from grader.judge.source import quote
from grader.judge.verdict import Attempt, Finding, Miss
from grader.legality import adjacent
from grader.maze import DIRECTIONS, OPEN, WALL, Cell, Maze
from grader.results import Text
from grader.sandbox.protocol import Frame, Observation, Trace
from grader.suite.model import MazeCase

MAX_KEPT = 12_100  # cells of a maze that a result carries

MazeMiss = Miss[MazeCase]

_BY_FLAW = {
    "printed": "prints-instead-of-returns", "wrong-type": "wrong-return-type",
    "unreadable": "wrong-return-type", "reversed": "path-reversed", "endpoint": "endpoint-missing",
    "none": "path-when-none", "unused": "container-unused", "shared": "shared-state",
    "wall": "through-wall", "long": "not-shortest", "missed": "missed-route",
}  # fmt: skip
_SAME_END = ({"append", "pop"}, {"appendleft", "popleft"}, {"push", "pop"})
# Marking too late fills the queue with copies here, and it is small enough to trace.
_ROOM = MazeCase(Maze((WALL * 8, *[WALL + OPEN * 6 + WALL] * 6, WALL * 8), (1, 1), (6, 6)), "legal", (), 36, 10)


def pick(check: str, misses: Sequence[MazeMiss]) -> MazeMiss:
    """The most basic flaw, on the smallest maze that shows it."""

    def rank(miss: MazeMiss) -> tuple[bool, ...]:
        fault = miss.seen.fault
        overran = bool(fault and fault.family == "IndexError")
        if check == "edges":
            return not overran, miss.flaw != "outside" and not _leaves(miss)
        if check == "shortest":
            return (miss.flaw != "long",)
        return miss.flaw in SLIPS, miss.flaw == "unreadable" and check != "returns"

    return min(misses, key=lambda miss: (miss.case.size > 30, rank(miss), miss.case.size))


def explain(
    candidate: Candidate, attempt: Attempt[MazeCase], check: str, miss: MazeMiss, files: dict[str, bytes]
) -> tuple[Finding, Observation]:
    """The finding, and the same case run again under watch."""
    case = miss.case
    stuck_on_size = miss.seen.fatal and case.check == "large"
    watched = Observation() if stuck_on_size else candidate.examiner.watch(attempt.job, case)
    found = unwritten(files, watched) if miss.flaw == "missed" else None
    found = found or _Case(candidate, attempt, check, miss, watched, files).diagnose()
    return dressed(found, miss, watched.printed), watched


def dressed(found: Finding, miss: MazeMiss, printed: str = "") -> Finding:
    """Add the maze and the paths to draw."""
    case = miss.case
    evidence = replace(found.evidence, maze_name=case.maze.name, printed=excerpt(miss.seen.printed or printed))
    if case.size > MAX_KEPT:
        return found._replace(evidence=evidence)
    marked = miss.flaw in ("start", "outside", "jump", "wall", "repeat", "end", "reversed", "endpoint", "doubled")
    path = miss.path[: max(MAX_KEPT // 2, miss.step + 1)] if miss.path else None
    evidence = replace(evidence, path=path, bad_step=miss.step if marked and path else None, shortest=case.shortest)
    return Finding(found.diagnosis, evidence, case.counterexample())


def plainly(candidate: Candidate, miss: MazeMiss, files: dict[str, bytes], watched: Observation) -> Finding:
    """What this one observation shows by itself."""
    maze, path = miss.case.maze, miss.path or []
    name = candidate.exercise.defines
    subject = Text("fact.solving", {"name": name, "rows": maze.height, "cols": maze.width, "start": str(maze.start), "end": str(maze.end)})
    if miss.flaw == "fault":
        found = explain_fault(candidate.exercise, files, subject, miss.seen, watched)
        if overflowed(miss.seen) and candidate.exercise.container == "queue":
            return _renamed(found, "queue-too-small")
        slow = found.diagnosis == "endless-loop" and is_slow(miss.case, miss.seen)
        return _renamed(found, "too-slow") if slow else found
    cell = path[miss.step] if path else None
    values: dict[str, str | int | float | Text] = {
        "subject": subject, "value": miss.seen.shown, "cell": str(cell), "step": miss.step,
        "before": str(path[miss.step - 1]) if path else "", "took": len(path) - 1,
        "steps": miss.case.steps or 0, "extra": len(path) - 1 - (miss.case.steps or 0), "name": name,
        "container": EXERCISES[str(candidate.exercise.container)].defines,
    }  # fmt: skip
    flaw = "wrong-type" if miss.flaw == "unreadable" else miss.flaw
    flaw = "no-path-type" if flaw == "wrong-type" and miss.case.steps is None else flaw
    fact = Text(f"fact.{flaw}", {k: v for k, v in values.items() if v not in ("", "None") or k == "value"})
    at_return = miss.flaw in ("printed", "wrong-type", "unreadable", "reversed", "endpoint", "none")
    return finding(_BY_FLAW.get(miss.flaw, "illegal-path"), fact, location=exit_line(files, watched) if at_return else None)


def _renamed(found: Finding, diagnosis: str, hint: Text | None = None) -> Finding:
    return Finding(diagnosis, replace(found.evidence, hint=hint or Text(f"hint.{diagnosis}")))


def _leaves(miss: MazeMiss) -> bool:
    return any(min(cell) < 0 for cell in miss.path or ())


class _Case:
    """The evidence on one miss. Each rule returns a finding, or None if it has no evidence."""

    def __init__(
        self, candidate: Candidate, attempt: Attempt[MazeCase], check: str, miss: MazeMiss,
        watched: Observation, files: dict[str, bytes],
    ) -> None:  # fmt: skip
        self.candidate, self.attempt, self.check, self.miss, self.files = candidate, attempt, check, miss, files
        self.plain = plainly(candidate, miss, files, watched)
        self.trace = watched.trace or Trace()
        self.ordinary = [trial for trial in attempt.trials if trial.case.check == "legal"]
        self.sound = all(trial.path or overflowed(trial.seen) or is_slow(trial.case, trial.seen) for trial in self.ordinary)

    def diagnose(self) -> Finding:
        if self.plain.diagnosis in ("not-started", "wrong-signature", "forbidden-action", "shared-state", "container-unused"):
            return self.plain
        rules: tuple[Callable[[], Finding | None], ...] = (
            self.lifo_frontier, self.crowded_queue, self.start_is_end, self.off_the_edge,
            self.start_unmarked, self.swapped, self.jumps, self.missing_direction, self.no_backtracking,
        )  # fmt: skip
        return next(filter(None, (rule() for rule in rules)), self.plain)

    def named(self, diagnosis: str, site: Frame | None = None, **values: str | Text) -> Finding:
        found = _renamed(self.plain, diagnosis, Text(f"hint.{diagnosis}", {**values}))
        location = quote(self.files, site) or found.evidence.location
        return found._replace(evidence=replace(found.evidence, location=location))

    def lifo_frontier(self) -> Finding | None:
        if self.check != "shortest":
            return None
        # The small maze may be over in two calls, so look at the biggest traced search too.
        traces = [trial.seen.trace for trial in self.attempt.trials if trial.seen.trace]
        counts = sum((Counter(trace.counts) for trace in (self.trace, *traces)), Counter[str]())
        searching = "MyQueue." if any(key.startswith("MyQueue.") for key in counts) else "MyStack."
        moves = [key for key, _ in counts.most_common() if key.startswith(searching)]
        put = next((key for key in moves if key.endswith(("push", "append", "appendleft"))), "")
        take = next((key for key in moves if key.endswith((".pop", "popleft"))), "")
        if {put.partition(".")[2], take.partition(".")[2]} not in _SAME_END:
            return None
        sites = {key: site for trace in (self.trace, *traces) for key, site in trace.sites.items()}
        return self.named("lifo-frontier", sites.get(take))

    def crowded_queue(self) -> Finding | None:
        strained = self.plain.diagnosis in ("queue-too-small", "too-slow", "out-of-memory", "endless-loop")
        if self.candidate.exercise.container != "queue" or not (strained or self.trace.filled):
            return None
        if self.sound or self.plain.diagnosis == "queue-too-small":
            trace = self.candidate.examiner.watch(self.attempt.job, _ROOM).trace or Trace()
            added = Counter(event[1:] for event in trace.events if event[0].startswith("append"))
            # Marking on removal with a re-check is right, and adds a cell once from each side.
            if max(added.values(), default=0) > 4 or trace.busiest > 4 * _ROOM.reachable:
                return self.named("marked-too-late", trace.sites.get("MyQueue.append"))
        return self.named("queue-too-small") if self.trace.filled else None

    def start_is_end(self) -> Finding | None:
        return self.named("start-is-end") if self.check == "start-is-end" else None

    def off_the_edge(self) -> Finding | None:
        miss = self.miss
        if miss.case.maze.bordered or not self.sound:
            return None
        negative = _leaves(miss) or any(min(event[1:]) < 0 for event in self.trace.events)
        overran = miss.seen.fault and miss.seen.fault.family in ("IndexError", "") and miss.seen.fault.type in ("IndexError", "KeyError")
        if overran and (swapped := self.swapped("edges")):
            return swapped
        if overran or (miss.flaw == "outside" and not negative):
            return self.named("no-bounds-check")
        return self.named("negative-index") if negative else None

    def start_unmarked(self) -> Finding | None:
        if self.miss.flaw != "repeat":
            return None
        paths = [(m.case.maze.start, m.path or []) for t in self.attempt.trials for m in t.misses if m.flaw == "repeat"]
        only_start = all(cell == start for start, path in paths for cell, n in Counter(path).items() if n > 1)
        return self.named("start-unmarked" if only_start and all(p.count(s) == 2 for s, p in paths) else "visits-as-path")

    def swapped(self, check: str = "legal") -> Finding | None:
        """Whether everything goes right once rows and columns are made interchangeable."""
        trials = [trial for trial in self.attempt.trials if trial.case.check == check and trial.case.size <= 50]
        if check == "legal" and self.sound:
            return None
        flipped = [(t.case, replace(t.seen, path=[(c, r) for r, c in t.seen.path])) for t in trials]
        judged = [self.candidate.rules.judge(self.candidate.exercise, *pair) for pair in flipped]
        fixed = check == "legal" and all(trial.path for trial in judged)
        for transpose in (False, True) if check == "legal" else (False,):
            if not fixed:
                squares = [_squared(trial.case, transpose) for trial in trials]
                seen = self.candidate.examiner.probe(self.attempt.job, squares)
                again = [self.candidate.rules.judge(self.candidate.exercise, t.case, s) for t, s in zip(trials, seen, strict=False)]
                fixed = len(again) == len(trials) and all(all(m.flaw in SLIPS for m in t.misses) for t in again)
        return self.named("rows-columns-swapped") if fixed else None

    def jumps(self) -> Finding | None:
        if self.miss.flaw not in ("jump", "end", "start", "wall"):
            return None
        wrong = [m for t in self.ordinary for m in t.misses if m.path and m.flaw not in SLIPS] or [self.miss]
        paths = [(miss.case.maze, miss.path or []) for miss in wrong]
        if all(_is_order_of_visits(maze, path) for maze, path in paths):
            return self.named("visits-as-path")
        hops = [(abs(a[0] - b[0]), abs(a[1] - b[1])) for _, path in paths for a, b in pairwise(path)]
        ends = all(path[:1] == [maze.start] and path[-1:] == [maze.end] for maze, path in paths)
        return self.named("diagonal-move") if ends and (1, 1) in hops and set(hops) <= {(0, 1), (1, 0), (1, 1)} else None

    def missing_direction(self) -> Finding | None:
        used = {(b[0] - a[0], b[1] - a[1]) for trial in self.ordinary for a, b in pairwise(trial.path or ())}
        missing = [name for name, move in DIRECTIONS.items() if move not in used]
        gave_up = self.miss.flaw == "missed" or (self.miss.flaw == "long" and not self.sound)
        if not gave_up or not 1 <= len(missing) <= 2:
            return None
        return self.named("missing-direction", direction=Text(f"fact.{missing[0]}"))

    def no_backtracking(self) -> Finding | None:
        """A DFS that gets through every corridor, but gives up at its first dead end."""
        if self.candidate.exercise.container != "stack" or self.miss.flaw not in ("missed", "end"):
            return None
        corridors = all(t.path for t in self.ordinary if t.case.reachable == (t.case.steps or 0) + 1)
        walk = [(row, column) for move, row, column in self.trace.events if move == "push"]
        maze = self.miss.case.maze
        if not corridors or len(walk) < 2 or not all(adjacent(a, b) for a, b in pairwise(walk)):
            return None
        ahead = [(walk[-1][0] + down, walk[-1][1] + right) for down, right in DIRECTIONS.values()]
        cornered = all(cell in walk or not maze.is_open(cell) for cell in ahead)
        return self.named("no-backtracking") if cornered else None


def _is_order_of_visits(maze: Maze, path: list[Cell]) -> bool:
    seen = {maze.start}
    for row, column in path[1:]:
        if not maze.is_open((row, column)) or seen.isdisjoint((row + d, column + r) for d, r in [(0, 0), *DIRECTIONS.values()]):
            return False
        seen.add((row, column))
    return path[:1] == [maze.start] and maze.end in seen


def _squared(case: MazeCase, transpose: bool) -> MazeCase:
    side = max(case.maze.height, case.maze.width)
    rows = [row.ljust(side, WALL) for row in case.maze.rows] + [WALL * side] * (side - case.maze.height)
    if transpose:
        rows = ["".join(column) for column in zip(*rows, strict=True)]
    return replace(case, maze=replace(case.maze, rows=tuple(rows)))
