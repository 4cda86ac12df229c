"""Run cases under the limits that suit them, so that an endless loop costs little."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.judge.containers import BASIC, methods
from grader.judge.verdict import C
from grader.sandbox.protocol import Job, Observation
from grader.sandbox.session import Session, Task
from grader.suite.model import CallCase, Case, MazeCase

IMPORT_SECONDS = 2.0  # demo code is common, and may be slow
SKIM_SECONDS = 0.05  # for an import, or for all the small cases together
SHORT = 0.05  # of a full limit
TINY = 24  # reachable cells; no finite search of so few runs out of time


class Examiner:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.has_looped = False  # in this exercise; its other tiny cases then get short limits
        self._stuck_imports: dict[str, Observation] = {}
        self._slowest = 0.0  # of the tiny cases that finished

    def observe(
        self, job: Job, cases: Sequence[C], stuck: list[C]
    ) -> tuple[Observation, list[tuple[C, Observation]]]:
        """The import, and each case that still has something to tell.

        `stuck` gathers the cases that ended their worker.
        """
        key = repr((job.file, job.stand_ins))
        loaded = self._stuck_imports.get(key, Observation())
        seen: list[tuple[C, Observation]] = []
        todo = _unsettled(cases, stuck)
        while todo and not loaded.fault:
            tasks = [self._task(case, self.has_looped and _is_tiny(case)) for case in todo]
            # Four files that all loop should not take four full limits.
            hurry = self._stuck_imports and not tasks[0].hidden
            loaded, more = self.session.run(job, tasks, IMPORT_SECONDS / (2 if hurry else 1))
            seen += zip(todo, more, strict=False)
            if more and more[-1].fatal:
                stuck.append(todo[len(more) - 1])
                self.has_looped |= _is_tiny(stuck[-1])
            todo = _unsettled(todo[len(more) :], stuck)
            if not tasks[0].hidden:
                finished = (each.seconds for case, each in seen if _is_tiny(case))
                self._slowest = max(self._slowest, *finished, 0)
                if loaded.fatal and not job.trace:
                    self._stuck_imports[key] = loaded
        return loaded, seen

    def skim(
        self, job: Job, cases: Sequence[C]
    ) -> tuple[Observation, list[tuple[C, Observation]]] | None:
        """Every case under short limits, or None if the import failed or the worker ended."""
        batch = next((i for i, case in enumerate(cases) if case.check == "large"), len(cases))
        tasks = [Task(case.payload(), SKIM_SECONDS, case.hidden) for case in cases[:batch]]
        tasks += [self._task(case, short=True) for case in cases[batch:]]
        loaded, seen = self.session.run(replace(job, batch=batch), tasks, SKIM_SECONDS)
        whole = len(seen) == len(cases) and not seen[-1].fatal
        return (loaded, list(zip(cases, seen, strict=True))) if whole else None

    def probe(self, job: Job, cases: Sequence[Case]) -> list[Observation]:
        """Quickly try extra cases, for evidence, up to the first that ends its worker."""
        tasks = [self._task(case, _is_tiny(case)) for case in cases]
        return self.session.run(job, tasks, IMPORT_SECONDS)[1]

    def watch(self, job: Job, case: Case | None) -> Observation:
        """Run one case, or just the import, line by line and with its containers traced."""
        if case is None:
            return self.session.run(replace(job, watch=True), [], IMPORT_SECONDS / 4)[0]
        solver = bool(job.container)
        # A large maze takes more steps than the worker will follow.
        job = replace(job, watch=case.check != "large", trace=solver, cells=solver)
        _, seen = self.session.run(job, [self._task(case, short=False)], IMPORT_SECONDS)
        return seen[0] if seen else Observation()

    def _task(self, case: Case, short: bool) -> Task:
        seconds = case.seconds()
        if short:
            seconds = min(seconds, max(seconds * SHORT, 10 * self._slowest))
        return Task(case.payload(), seconds, case.hidden)


def is_slow(case: MazeCase, seen: Observation) -> bool:
    """Whether size, and not a loop that never ends, is the likely cause of a fatal fault."""
    kind = seen.fault.kind if seen.fault else ""
    return kind in ("timeout", "memory", "asleep") and not _is_tiny(case)


def _is_tiny(case: Case) -> bool:
    return case.reachable <= TINY if isinstance(case, MazeCase) else case.size <= 100


def _unsettled(cases: Sequence[C], stuck: Sequence[C]) -> Sequence[C]:
    return [c for c in cases if not any(_settles(s, c) for s in stuck)] if stuck else cases


def _settles(stuck: Case, case: Case) -> bool:
    """Whether a case that ended its worker leaves `case` with nothing new to show."""
    if isinstance(case, CallCase) or isinstance(stuck, CallCase):
        assert isinstance(case, CallCase) and isinstance(stuck, CallCase)
        return stuck.check in (*BASIC, case.check) and methods(stuck) <= methods(case)
    if not _is_tiny(stuck):
        return case.reachable >= stuck.reachable
    if _is_tiny(case):
        return stuck.check == case.check and (case.check != "method" or stuck.steps is not None)
    return stuck.check in ("legal", case.check, *case.also)
