"""Run an exercise's cases, and run them again another way where that charges a mistake once."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from grader.course import Exercise
from grader.judge import containers, solvers
from grader.judge.examiner import Examiner
from grader.judge.verdict import Attempt, Miss, Trial, Verdict
from grader.sandbox.process import Sandbox
from grader.sandbox.protocol import Job, Observation
from grader.sandbox.worker.values import PREDICATES
from grader.suite.model import Case, Suite

SHARING = {"stack": "independent", "queue": "fifo", "dfs": "legal", "bfs": "legal"}


class Candidate:
    """One exercise of one submission."""

    def __init__(
        self,
        exercise: Exercise,
        suite: Suite,
        examiner: Examiner,
        files: dict[str, bytes],
        sandbox: Sandbox,
    ) -> None:
        self.files, self.sandbox = files, sandbox
        self.exercise, self.suite, self.examiner = exercise, suite, examiner
        self.rules: Any = solvers if exercise.container else containers
        self.cases = suite.cases(exercise.id)

    def best_attempt(self, job: Job) -> Attempt[Any]:
        attempt = self._attempt(job)
        if attempt.loaded.fault or not attempt.verdict.lost:
            return attempt
        if miss := self._leftover_state(attempt):
            attempt = self._attempt(replace(job, fresh=True))
            attempt.verdict.charge(SHARING[self.exercise.id], miss._replace(flaw="shared"))
        elif miss := self._return_to_start(attempt):
            marked = self._attempt(replace(job, mark_start=True))
            if not (marked.loaded.fault or solvers.core_misses(marked.trials)):
                attempt = marked
                check = "no-repeats" if "no-repeats" in self.exercise.checks else "legal"
                attempt.verdict.charge(check, miss)
        if assist := self._wrong_predicates(attempt):
            assisted = self._attempt(replace(attempt.job, assist=assist))
            attempt = min(attempt, assisted, key=self.loss)
        return attempt

    def loss(self, attempt: Attempt[Any]) -> float:
        return sum(self.suite.points[f"{self.exercise.id}.{c}"] for c in attempt.verdict.lost)

    def with_hidden(self, attempt: Attempt[Any]) -> Attempt[Any]:
        """The attempt with the hidden cases added. It is for scoring and for staff alone."""
        hidden = [case for case in self.cases if case.hidden]
        if not hidden or attempt.loaded.fault or attempt.verdict.lost >= {*self.exercise.checks}:
            return attempt
        return self._attempt(attempt.job, hidden, attempt)

    def trials(self, job: Job, cases: Sequence[Case]) -> list[Trial[Any]]:
        """Judge extra cases, for evidence."""
        seen = self.examiner.probe(job, cases)
        return [self.rules.judge(self.exercise, *pair) for pair in zip(cases, seen, strict=False)]

    def _attempt(
        self, job: Job, cases: Sequence[Case] = (), before: Attempt[Any] | None = None
    ) -> Attempt[Any]:
        cases = cases or [case for case in self.cases if not case.hidden]
        runs: list[tuple[Job, list[Any]]] = [(job, [c for c in cases if c.check != "method"])]
        if traced := [case for case in cases if case.check == "method"]:
            runs.append((replace(job, trace=True, cells=True), traced))
        earlier = before.trials if before else []
        stuck = [trial.case for trial in earlier if trial.seen.fatal]

        # One worker can skim all four exercises. If another may have fouled it, only a pass counts.
        shared = self.examiner.session.used
        if not (stuck or job.fresh or job.assist) and (attempt := self._skim(runs, earlier)):
            allowed = before.verdict.lost if before else set()
            if not shared or attempt.verdict.lost <= allowed:
                return attempt
        self.examiner.session.reset()
        loaded, seen = self.examiner.observe(*runs[0], stuck)
        if loaded.fault:
            return Attempt(job, loaded, [], Verdict({c: [] for c in self.exercise.checks}, {}))
        for run in runs[1:]:
            seen += self.examiner.observe(*run, stuck)[1]
        return self._judged(job, loaded, earlier, seen)

    def _skim(
        self, runs: list[tuple[Job, list[Any]]], earlier: list[Trial[Any]]
    ) -> Attempt[Any] | None:
        seen = []
        for run in runs:
            if not (skimmed := self.examiner.skim(*run)):
                return None
            loaded, more = skimmed
            seen += more
        return self._judged(runs[0][0], loaded, earlier, seen)

    def _judged(
        self, job: Job, loaded: Observation, earlier: list[Trial[Any]], seen: list[Any]
    ) -> Attempt[Any]:
        trials = earlier + [self.rules.judge(self.exercise, *pair) for pair in seen]
        return Attempt(job, loaded, trials, self.rules.assess(self.exercise, trials))

    def _leftover_state(self, attempt: Attempt[Any]) -> Miss[Any] | None:
        """The first miss, if its case goes right when nothing has run before it."""
        scored = (trial for trial in attempt.trials[1:] if trial.case.check != "method")
        first = next((trial for trial in scored if trial.misses), None)
        if not first or attempt.trials[0].misses or (first.seen.fatal and first.case.size > 100):
            return None
        alone = self.trials(attempt.job, [first.case])
        return first.misses[0] if alone and not alone[0].misses else None

    def _return_to_start(self, attempt: Attempt[Any]) -> Miss[Any] | None:
        """The first miss, if it goes with the start marked: a start with a parent can loop."""
        misses = solvers.core_misses(attempt.trials) if self.exercise.container else []
        marked = replace(attempt.job, mark_start=True)
        solved = misses and any(trial.path for trial in self.trials(marked, [misses[0].case]))
        return misses[0] if solved else None

    def _wrong_predicates(self, attempt: Attempt[Any]) -> tuple[str, ...]:
        if self.exercise.container or len(attempt.verdict.lost) < 2:
            return ()
        misses = [miss for trial in attempt.trials for miss in trial.misses]
        # A fatal fault takes its place with it, unless there was only one call.
        placed = (miss for miss in misses if not miss.seen.fatal or miss.case.size == 1)
        wrong = {miss.case.calls[miss.step][0] for miss in placed}
        return tuple(name for name in PREDICATES if name in wrong)
