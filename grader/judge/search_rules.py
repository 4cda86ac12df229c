"""Name the cause behind a solver's miss. A wrong hint is worse than none: each needs evidence."""

from collections import Counter
from itertools import pairwise

from msgspec.structs import replace

from grader.judge import solvers
from grader.judge.attempts import Candidate
from grader.judge.faults import renamed
from grader.judge.source import quote
from grader.judge.verdict import Attempt, Finding, Miss, Trial
from grader.legality import adjacent
from grader.maze import DIRECTIONS, OPEN, WALL, Cell, Maze
from grader.results import Evidence, Text
from grader.sandbox.protocol import Frame, Observation, Trace
from grader.sandbox.worker.values import ADDS
from grader.suite.model import MazeCase

_SETTLED = (
    "not-started",
    "wrong-signature",
    "forbidden-action",
    "shared-state",
    "container-unused",
)
_STRAINED = ("queue-too-small", "too-slow", "out-of-memory", "endless-loop")
_SAME_END = ({"append", "pop"}, {"appendleft", "popleft"}, {"push", "pop"})
# Marking too late fills the queue with copies here, and it is small enough to trace.
_ROOM_ROWS = (WALL * 8, *[WALL + OPEN * 6 + WALL] * 6, WALL * 8)
_ROOM = MazeCase(Maze(_ROOM_ROWS, (1, 1), (6, 6)), "legal", (), 36, 10)


class Clues:
    """The evidence on one miss. Each rule gives a finding, or None without evidence."""

    def __init__(
        self, candidate: Candidate, attempt: Attempt[MazeCase], check: str, miss: Miss[MazeCase],
        watched: Observation, plain: Finding,
    ) -> None:  # fmt: skip
        self.candidate, self.attempt, self.check, self.miss = candidate, attempt, check, miss
        self.plain, self.trace = plain, watched.trace or Trace()
        self.ordinary = [trial for trial in attempt.trials if trial.case.check == "legal"]
        self.sound = not solvers.core_misses(attempt.trials)

    def diagnose(self) -> Finding:
        rules = (
            self.lifo_frontier, self.crowded_queue, self.start_is_end, self.off_the_edge,
            self.repeats, self.swapped, self.jumps, self.missing_direction, self.no_backtracking,
        )  # fmt: skip
        if self.plain.diagnosis in _SETTLED:
            return self.plain
        return next(filter(None, (rule() for rule in rules)), self.plain)

    def named(self, diagnosis: str, site: Frame | None = None, **values: Text) -> Finding:
        found = renamed(self.plain, diagnosis, **values)
        # Where a search gave up says nothing of why.
        known = None if self.miss.flaw == "missed" else found.evidence.location
        location = quote(self.candidate.files, site) or known
        return found._replace(evidence=replace(found.evidence, location=location))

    def lifo_frontier(self) -> Finding | None:
        if self.check != "shortest":
            return None
        # A small maze may be over in two calls, so the traced cases count too.
        traces = [self.trace, *(t.seen.trace for t in self.attempt.trials if t.seen.trace)]
        counts = sum((Counter(trace.counts) for trace in traces), Counter[str]())
        queued = any(key.startswith("MyQueue.") for key in counts)
        keys = [key for key, _ in counts.most_common() if key.startswith("MyQueue.") == queued]
        put = next((key for key in keys if key.endswith(ADDS)), "")
        take = next((key for key in keys if key.endswith((".pop", "popleft"))), "")
        if {put.partition(".")[2], take.partition(".")[2]} not in _SAME_END:
            return None
        if not queued and not any(solvers.wandered("MyStack", t) for t in self.attempt.trials):
            return None  # a stack that only reverses the path
        sites = {key: site for trace in traces for key, site in trace.sites.items()}
        found = self.named("lifo-frontier", sites.get(take))
        if self.miss.flaw == "long":
            return found
        # Another mistake hides the path, so the trace is all that there is to show.
        fact = Text("fact.lifo", {"put": put.partition(".")[2], "take": take.partition(".")[2]})
        return Finding(
            found.diagnosis, Evidence(fact, found.evidence.hint, found.evidence.location)
        )

    def crowded_queue(self) -> Finding | None:
        strained = self.trace.filled or self.plain.diagnosis in _STRAINED
        if self.candidate.exercise.container != "queue" or not strained:
            return None
        if self.sound or self.trace.filled:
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
        if miss.case.maze.bordered:
            return None
        cells = [*(miss.path or ()), *(event[1:] for event in self.trace.events)]
        negative = any(min(cell) < 0 for cell in cells)
        if miss.seen.fault and miss.seen.fault.type in ("IndexError", "KeyError"):
            return self.swapped("edges") or self.named("no-bounds-check")
        if negative:
            return self.named("negative-index")
        return self.named("no-bounds-check") if miss.flaw == "outside" else self.swapped("edges")

    def repeats(self) -> Finding | None:
        if self.miss.flaw != "repeat":
            return None
        misses = [m for trial in self.attempt.trials for m in trial.misses if m.flaw == "repeat"]
        extra = [(m.case.maze.start, Counter(m.path) - Counter(set(m.path or ()))) for m in misses]
        if all(repeated == {start: 1} for start, repeated in extra):
            return self.named("start-unmarked")
        path = self.miss.path or []
        retraced = any(a == b for a, b in zip(path, path[2:], strict=False))
        return self.named("visits-as-path") if retraced else None

    def swapped(self, check: str = "legal") -> Finding | None:
        """Whether everything goes right once rows and columns are made interchangeable."""
        if (check == "legal") == self.sound or self.miss.seen.fatal:
            return None
        candidate = self.candidate
        trials = [t for t in self.attempt.trials if t.case.check == check and t.case.size <= 50]

        if all(miss.flaw in solvers.SLIPS for trial in trials for miss in trial.misses):
            return None  # nothing here is wrong, so nothing can come right

        def all_right(seen: list[Observation]) -> bool:
            pairs = zip(trials, seen, strict=False)
            judged = [solvers.judge(candidate.exercise, t.case, each) for t, each in pairs]
            slips_only = all(m.flaw in solvers.SLIPS for trial in judged for m in trial.misses)
            return len(seen) == len(trials) and slips_only

        def on_squares(transposed: bool) -> list[Observation]:
            squares = [_squared(trial.case, transposed) for trial in trials]
            return candidate.examiner.probe(self.attempt.job, squares)

        if check == "edges":  # squaring adds walls, which must not be what hides the fault
            square = [t for t in trials if t.case.maze.height == t.case.maze.width > 1]
            fixed = not any(trial.misses for trial in square) and all_right(on_squares(False))
        else:
            flipped = [replace(t.seen, path=[(c, r) for r, c in t.seen.path]) for t in trials]
            fixed = (
                all_right(flipped) or all_right(on_squares(False)) or all_right(on_squares(True))
            )
        return self.named("rows-columns-swapped") if fixed else None

    def jumps(self) -> Finding | None:
        if self.miss.flaw not in ("jump", "end", "start", "wall"):
            return None
        wrong = [miss for miss in solvers.core_misses(self.ordinary) if miss.path] or [self.miss]
        paths = [(miss.case.maze, miss.path or []) for miss in wrong]
        if all(_is_order_of_visits(maze, path) for maze, path in paths):
            return self.named("visits-as-path")
        hops = {(abs(a[0] - b[0]), abs(a[1] - b[1])) for _, p in paths for a, b in pairwise(p)}
        whole = all({path[0], path[-1]} == {maze.start, maze.end} for maze, path in paths)
        diagonal = whole and {(1, 1)} <= hops <= {(0, 1), (1, 0), (1, 1)}
        return self.named("diagonal-move") if diagonal else None

    def missing_direction(self) -> Finding | None:
        steps = (pair for trial in self.ordinary for pair in pairwise(trial.path or ()))
        used = {(b[0] - a[0], b[1] - a[1]) for a, b in steps}
        missing = [name for name, move in DIRECTIONS.items() if move not in used]
        # Never moving along one axis at all has other causes, such as rows that are one list.
        axes = {abs(down) for down, _ in used}
        if self.sound or self.miss.flaw not in ("missed", "long") or not missing or len(axes) < 2:
            return None
        return self.named("missing-direction", direction=Text(f"fact.{missing[0]}"))

    def no_backtracking(self) -> Finding | None:
        """A DFS that gets through every corridor, but gives up at its first dead end."""
        if self.miss.flaw not in ("missed", "end") or not all(
            map(_solved_if_corridor, self.ordinary)
        ):
            return None
        walk = [(row, column) for move, row, column in self.trace.events if move == "push"]
        if len(walk) < 2 or not all(adjacent(a, b) for a, b in pairwise(walk)):
            return None
        maze = self.miss.case.maze
        cornered = all(cell in walk or not maze.is_open(cell) for cell in _around(walk[-1]))
        return self.named("no-backtracking") if cornered and maze.end not in walk else None


def _solved_if_corridor(trial: Trial[MazeCase]) -> bool:
    return bool(trial.path) or trial.case.reachable != (trial.case.steps or 0) + 1


def _around(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in DIRECTIONS.values()]


def _is_order_of_visits(maze: Maze, path: list[Cell]) -> bool:
    """Whether it grows from the start by open neighbours, until it meets the end."""
    seen = {maze.start}
    for cell in path:
        if not maze.is_open(cell) or seen.isdisjoint([cell, *_around(cell)]):
            return False
        seen.add(cell)
    return maze.end in seen


def _squared(case: MazeCase, transposed: bool) -> MazeCase:
    side = max(case.maze.height, case.maze.width)
    rows = [row.ljust(side, WALL) for row in case.maze.rows]
    rows += [WALL * side] * (side - len(rows))
    if transposed:
        rows = ["".join(column) for column in zip(*rows, strict=True)]
    return replace(case, maze=replace(case.maze, rows=tuple(rows)))
