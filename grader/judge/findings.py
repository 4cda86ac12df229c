"""Turn each lost check into a finding that is fit for the student."""

from typing import Any

from msgspec.structs import replace

from grader.judge import explain_calls, explain_mazes
from grader.judge.attempts import Candidate
from grader.judge.faults import explain_import, finding
from grader.judge.replay import replay_of
from grader.judge.verdict import Attempt, Finding, Miss, Verdict
from grader.results import Replay, Text
from grader.sandbox.process import Sandbox
from grader.sandbox.protocol import Observation
from grader.suite.model import MazeCase

SMALL = 30  # cells; a bigger counterexample is worth a search for a smaller one

# The size of the maze is the point of these.
_OF_SIZE = ("too-slow", "out-of-memory", "recursion-depth", "queue-too-small", "marked-too-late")
_GENERAL = {"shortest": "not-shortest", "legal": "illegal-path", "no-repeats": "illegal-path"}


class Explainer:
    """Explains one exercise from its public attempt, running only public and fresh cases."""

    def __init__(self, candidate: Candidate, attempt: Attempt[Any], files: dict[str, bytes], sandbox: Sandbox) -> None:
        self.candidate, self.attempt, self.files, self.sandbox = candidate, attempt, files, sandbox
        self.replay: Replay | None = None  # on the first maze explained
        self._searched = False

    def public(self) -> dict[str, Finding]:
        candidate, attempt = self.candidate, self.attempt
        if attempt.loaded.fault:
            watched = candidate.examiner.watch(attempt.job, None) if attempt.loaded.fatal else Observation()
            found = explain_import(candidate.exercise, self.files, attempt.job.file, attempt.loaded, watched)
            return dict.fromkeys(candidate.exercise.checks, found)
        findings: dict[str, Finding] = {}
        stuck: Finding | None = None
        for check in filter(attempt.verdict.failed.__contains__, candidate.exercise.checks):
            misses = attempt.verdict.failed[check]
            if stuck and all(miss.seen.fatal for miss in misses):
                findings[check] = stuck  # another look would cost another worker
                continue
            findings[check] = self._explain(check, misses)
            if all(miss.seen.fatal for miss in misses) and check in ("order", "fifo", "legal"):
                stuck = findings[check]
        return findings

    def instead_of_hidden(self, check: str) -> Finding:
        """Nothing from the hidden run is used, beyond which check it failed."""
        fallback = finding(_GENERAL.get(check, "wrong-value"), Text("fact.hidden"), "hidden")
        return self._fresh(check) or fallback

    def for_staff(self, check: str, misses: list[Miss[MazeCase]]) -> Finding:
        miss = explain_mazes.pick(check, misses)
        return explain_mazes.dressed(explain_mazes.plainly(self.candidate, miss, self.files, Observation()), miss)

    def beyond_the_suite(self) -> Finding | None:
        return self._fresh(None)

    def _explain(self, check: str, misses: list[Miss[Any]]) -> Finding:
        if not self.candidate.exercise.container:
            return explain_calls.explain(self.candidate, self.attempt, check, self.files)
        miss = explain_mazes.pick(check, misses)
        replay = self.replay
        found = self._explain_maze(check, miss)
        if miss.case.size > SMALL and found.diagnosis not in (*_OF_SIZE, "shared-state") and not self._searched:
            self._searched = True  # once is enough: later checks mostly share the cause
            own, self.replay = self.replay, replay
            if smaller := self._fresh(check, below=miss.case.size):
                return smaller
            self.replay = own
        return found

    def _explain_maze(self, check: str, miss: Miss[MazeCase]) -> Finding:
        found, watched = explain_mazes.explain(self.candidate, self.attempt, check, miss, self.files)
        if self.replay is None and miss.case.check != "large":
            self.replay = replay_of(self.candidate.exercise, miss.case, watched, miss.path)
        return found

    def _fresh(self, check: str | None, below: float = float("inf")) -> Finding | None:
        if not self.candidate.suite.searchable:
            return None
        from grader.judge.explore import fresh_miss
        from grader.suite.key import with_answers

        # Fresh mazes are small, so a fault of size shows there under the name of its flaw.
        miss = fresh_miss(self.candidate, self.attempt, "legal" if check == "large" else check)
        if miss is None or miss.case.size >= below:
            return None
        if not self.candidate.exercise.container:
            attempt = self.attempt._replace(verdict=Verdict({miss.case.check: [miss]}, {}))
            return explain_calls.explain(self.candidate, attempt, miss.case.check, self.files)
        self.candidate.examiner.session.reset()
        (case,) = with_answers([miss.case], self.sandbox)
        return self._explain_maze(check or case.check, miss._replace(case=replace(case)))
