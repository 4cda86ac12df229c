"""Turn each lost check into a finding that is fit for the student."""

from typing import Any

from msgspec.structs import replace

from grader.judge import explain_calls, explain_mazes
from grader.judge.attempts import Candidate
from grader.judge.containers import BASIC
from grader.judge.faults import explain_import, finding, renamed
from grader.judge.replay import replay_of
from grader.judge.search_rules import Clues
from grader.judge.snippets import maze_as_python
from grader.judge.solvers import SLIPS, core_misses
from grader.judge.verdict import Attempt, Finding, Miss, Trial
from grader.results import Replay, Text
from grader.sandbox.protocol import Observation
from grader.suite.model import MazeCase

# The size of the maze, or what ran before it, is the point of these.
_UNSHRINKABLE = (
    "too-slow", "out-of-memory", "recursion-depth", "queue-too-small", "marked-too-late",
    "shared-state",
)  # fmt: skip
TRIES_IF_BIG, TRIES_IF_HIDDEN, TRIES_EXPLORING = 300, 1200, 2000
_GENERAL = {"shortest": "not-shortest", "legal": "illegal-path", "no-repeats": "illegal-path"}


class Explainer:
    """Explains one exercise from its public attempt, running only public and fresh cases."""

    def __init__(self, candidate: Candidate, attempt: Attempt[Any]) -> None:
        self.candidate, self.attempt = candidate, attempt
        self.replay: Replay | None = None  # on the first maze explained

    def public(self) -> dict[str, Finding]:
        exercise, attempt = self.candidate.exercise, self.attempt
        if attempt.loaded.fault:
            examiner, files = self.candidate.examiner, self.candidate.files
            watched = examiner.watch(attempt.job, None) if attempt.loaded.fatal else Observation()
            found = explain_import(exercise, files, attempt.job.file, attempt.loaded, watched)
            return dict.fromkeys(exercise.checks, found)
        explain = self._solver if exercise.container else self._container
        findings: dict[str, Finding] = {}
        for check in filter(attempt.verdict.failed.__contains__, exercise.checks):
            findings[check] = explain(check, attempt.verdict.failed[check], findings)
        return findings

    def demo_fault(self) -> Finding:
        loaded = Observation(self.attempt.loaded.demo_fault, printed=self.attempt.loaded.printed)
        candidate, file = self.candidate, self.attempt.job.file
        return explain_import(candidate.exercise, candidate.files, file, loaded, Observation())

    def instead_of_hidden(self, check: str) -> Finding:
        """Nothing from the hidden run is used, beyond which check it failed."""
        fallback = finding(_GENERAL.get(check, "wrong-value"), Text("fact.hidden"), "hidden")
        return self._fresh(check, TRIES_IF_HIDDEN) or fallback

    def for_staff(self, check: str, misses: list[Miss[MazeCase]]) -> Finding:
        return explain_mazes.explain(
            self.candidate, explain_mazes.pick(check, misses), Observation()
        )

    def beyond_the_suite(self) -> Finding | None:
        return self._fresh(None, TRIES_EXPLORING)

    def _container(
        self, check: str, misses: list[Miss[Any]], earlier: dict[str, Finding]
    ) -> Finding:
        for basic in earlier.keys() & BASIC:
            if all(miss.seen.fatal for miss in misses + self.attempt.verdict.failed[basic]):
                return earlier[basic]  # another look would cost another worker
        return explain_calls.explain(self.candidate, self.attempt, misses)

    def _solver(self, check: str, misses: list[Miss[Any]], earlier: dict[str, Finding]) -> Finding:
        core = earlier.get("legal")
        own = [miss for miss in misses if not (core and self._follows(core, miss))]
        miss = explain_mazes.pick(check, own or misses)
        if core and not own:
            plain = explain_mazes.explain(self.candidate, miss, Observation())
            lifo = Clues(
                self.candidate, self.attempt, check, miss, Observation(), plain
            ).lifo_frontier()
            return lifo or plain._replace(diagnosis=core.diagnosis, follows="legal")
        before = self.replay
        found = self._on_maze(check, miss)
        if miss.case.size > explain_mazes.SMALL and found.diagnosis not in _UNSHRINKABLE:
            large, self.replay = self.replay, before
            found = self._fresh(check, TRIES_IF_BIG, below=miss.case.size) or found
            self.replay = self.replay or large
        return found

    def _follows(self, core: Finding, miss: Miss[MazeCase]) -> bool:
        """Where the search itself is wrong, other mazes go wrong too; that is no new mistake."""
        others = core_misses(self.attempt.trials)
        slip = miss.flaw in SLIPS and miss.flaw != "long" and miss.case.check == "legal"
        if not others or slip or miss.flaw == "unused":
            return False
        if core.diagnosis == "rows-columns-swapped":
            return True
        telling = miss.seen.fault or miss.flaw == "outside"
        return not telling or any(_place(miss) == _place(other) for other in others)

    def _on_maze(self, check: str, miss: Miss[MazeCase]) -> Finding:
        candidate, case = self.candidate, miss.case
        too_big = miss.seen.fatal and case.check == "large"
        job = self.attempt.job
        # This miss is from before the start was marked for the solver.
        unmarked = job.mark_start and bool(core_misses([Trial(case, miss.seen, [miss])]))
        job = replace(job, mark_start=False) if unmarked else job
        watched = Observation() if too_big else candidate.examiner.watch(job, case)
        if self.replay is None and case.check != "large":
            self.replay = replay_of(candidate.exercise, case, watched, miss.path)
        plain = explain_mazes.explain(candidate, miss, watched)
        if unmarked:
            found = renamed(plain, "start-unmarked")
        else:
            found = Clues(candidate, self.attempt, check, miss, watched, plain).diagnose()
        if miss.flaw == "fault" and found.counterexample and case.size <= 150:
            code = maze_as_python(candidate.exercise, self.attempt.job.file, case.maze)
            found = found._replace(evidence=replace(found.evidence, code=code))
        return found

    def _fresh(self, check: str | None, tries: int, below: float = float("inf")) -> Finding | None:
        """A finding on a new, small case, if Hypothesis can find one."""
        candidate = self.candidate
        if not candidate.suite.searchable:
            return None
        from grader.judge.explore import fresh_miss
        from grader.suite.key import with_answers

        # Fresh mazes are small, so a fault that the large ones met shows there as an ordinary one.
        miss = fresh_miss(candidate, self.attempt, "legal" if check == "large" else check, tries)
        if miss is None or miss.case.size >= below:
            return None
        if not candidate.exercise.container:
            return explain_calls.explain(candidate, self.attempt, [miss])
        candidate.examiner.session.reset()
        (case,) = with_answers([miss.case], candidate.sandbox)
        return self._on_maze(check or case.check, miss._replace(case=case))


def _place(miss: Miss[MazeCase]) -> object:
    fault = miss.seen.fault
    return (fault.fatal or (fault.type, fault.frames[-1:])) if fault else miss.flaw
