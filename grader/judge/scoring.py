"""From findings to points, with each mistake said once."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from grader.course import Exercise, Points
from grader.judge.verdict import Finding
from grader.results import CheckResult, Evidence, ExerciseResult, Replay, Text, total

# Two of these are one mistake only if they point to the same line.
_TOLD_BY_LINE = ("wrong-value", "crash", "endless-loop", "wrong-slot", "no-return", "wrong-end")


class Sheet(Struct):
    """What is known of one exercise so far. Checks go by their short names."""

    exercise: Exercise
    file: str | None
    findings: dict[str, Finding] = {}
    blocked: dict[str, str] = {}
    hidden: dict[str, Finding] = {}
    notes: list[Text] = []
    replay: Replay | None = None
    explored: Finding | None = None


def score(sheet: Sheet, points: Mapping[str, Points]) -> ExerciseResult:
    checks: list[CheckResult] = []
    said: dict[object, str] = {}
    for name in sorted(sheet.exercise.checks, key=sheet.blocked.__contains__):
        check_id = f"{sheet.exercise.id}.{name}"
        if not (worth := points[check_id]):
            continue
        cause = sheet.blocked.get(name)
        found = sheet.findings.get(name) if cause is None else sheet.findings[cause]
        if found is None:
            checks.append(CheckResult(check_id, "passed", worth, worth))
            continue
        first = said.setdefault(_mistake(sheet.findings.get(found.follows, found)), check_id)
        check = replace(
            _failed(check_id, worth, found), same_as=first if first != check_id else None
        )
        if name in sheet.blocked and check.same_as:
            evidence = Evidence(Text("fact.blocked", {"check": first}))
            check = replace(check, status="skipped", counterexample=None, evidence=evidence)
        if name in sheet.hidden:
            check = replace(check, hidden=_failed(check_id, worth, sheet.hidden[name]))
        checks.append(check)
    order = [f"{sheet.exercise.id}.{name}" for name in sheet.exercise.checks]
    checks.sort(key=lambda check: order.index(check.id))
    return ExerciseResult(
        sheet.exercise.id, total(c.score for c in checks), total(c.max_score for c in checks),
        checks, sheet.file, sheet.notes, sheet.replay,
        _failed(sheet.exercise.id, 0, sheet.explored) if sheet.explored else None,
    )  # fmt: skip


def _failed(check_id: str, worth: Points, found: Finding) -> CheckResult:
    return CheckResult(
        check_id, "failed", 0, worth, found.diagnosis, None, found.counterexample, found.evidence
    )


def _mistake(found: Finding) -> object:
    place = found.evidence.location
    if found.diagnosis not in _TOLD_BY_LINE:
        return found.diagnosis
    return found.diagnosis, (place.file, place.line) if place else repr(found.evidence.fact)
