"""A result's failures, each cause once, in the order in which to fix them."""

from typing import NamedTuple

from grader.course import Points
from grader.results import CheckResult, Result, total


class Finding(NamedTuple):
    check: CheckResult
    also: list[CheckResult]  # later checks with the same cause

    @property
    def exercise(self) -> str:
        return self.check.id.partition(".")[0]

    @property
    def lost(self) -> Points:
        return total(c.max_score - c.score for c in (self.check, *self.also))


def findings(result: Result) -> list[Finding]:
    """Containers come before the solvers that stand on them, and basic checks come first."""
    found: list[Finding] = []
    explained_by: dict[str | None, Finding] = {}
    for check in result.checks():
        if check.status == "passed":
            continue
        if finding := explained_by.get(check.same_as):
            finding.also.append(check)
        else:
            found.append(finding := Finding(check, []))
        explained_by[check.id] = finding
    return sorted(found, key=lambda finding: finding.check.status == "skipped")
