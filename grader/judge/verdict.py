"""What the judge works with between observations and a result."""

from typing import Generic, NamedTuple, TypeVar

from grader.maze import Cell
from grader.results import Counterexample, Evidence
from grader.sandbox.protocol import Job, Observation
from grader.suite.model import CallCase, MazeCase

C = TypeVar("C", MazeCase, CallCase)


class Miss(NamedTuple, Generic[C]):
    """One way in which one case went wrong."""

    case: C
    seen: Observation
    flaw: str
    step: int = 0  # the cell of `path`, or the call
    path: list[Cell] | None = None


class Trial(NamedTuple, Generic[C]):
    case: C
    seen: Observation
    misses: list[Miss[C]]
    path: list[Cell] | None = None  # legal, once any slips in it are mended


class Verdict(NamedTuple, Generic[C]):
    """Checks, by their short names. A check in neither mapping has passed."""

    failed: dict[str, list[Miss[C]]]
    blocked: dict[str, str]  # could not be judged until this other check passes

    @property
    def lost(self) -> set[str]:
        return {*self.failed, *self.blocked}

    def charge(self, check: str, miss: Miss[C]) -> None:
        """Fail `check` for a miss that this attempt has worked round."""
        self.failed.setdefault(check, [miss])
        self.blocked.pop(check, None)


class Attempt(NamedTuple, Generic[C]):
    """One exercise's public cases, run one way."""

    job: Job
    loaded: Observation
    trials: list[Trial[C]]
    verdict: Verdict[C]


class Finding(NamedTuple):
    diagnosis: str
    evidence: Evidence
    counterexample: Counterexample | None = None
    follows: str = ""  # the check whose mistake this is a consequence of
