"""Name a container's mistake, on the shortest sequence of calls that shows it."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from grader.judge.attempts import Candidate
from grader.judge.containers import BASIC, ring_of
from grader.judge.faults import excerpt, exit_line, explain_fault, finding, unwritten
from grader.judge.source import quote, text_of
from grader.judge.verdict import Attempt, Finding, Miss
from grader.results import Step, Text
from grader.sandbox.protocol import Observation
from grader.sandbox.worker.values import show
from grader.suite.model import Call, CallCase
from grader.suite.oracle import ADDS, REFUSED, TAKES, call_case, play

MAX_STEPS = 16  # shown one by one
ROUNDS = 30  # of shrinking

# A mistake is named when a model that makes it gives the very answers that were seen.
MISTAKEN_MODELS = (
    ("peek-removes", {"get_pop": "pop"}),
    ("wrong-end", {"pop": "popleft"}),
    ("wrong-end", {"popleft": "pop"}),
    ("wrong-end", {"get_pop": "get_popleft"}),
    ("wrong-end", {"append": "appendleft"}),
    ("wrong-end", {"appendleft": "append"}),
    ("wrong-end", {"pop": "popleft", "popleft": "pop", "get_pop": "get_popleft"}),
)


def explain(candidate: Candidate, attempt: Attempt[CallCase], check: str, files: dict[str, bytes]) -> Finding:
    miss = min(attempt.verdict.failed[check], key=lambda each: (each.case.twin, each.step))
    if miss.flaw in ("value", "fault") and not miss.seen.fatal:
        miss = shrink(candidate, attempt, miss)
    case = _with(miss.case, miss.case.calls[: None if miss.seen.fatal else miss.step + 1])
    watched = candidate.examiner.watch(attempt.job, replace(case, inspect=case.size <= MAX_STEPS))
    if miss.seen.fatal and watched.fatal:  # now we know which call it was
        miss = miss._replace(step=min(len(watched.outcomes), case.size - 1))
        case = _with(case, case.calls[: miss.step + 1])
    miss = miss._replace(case=case)
    found = unwritten(files, watched) or _diagnose(candidate, attempt, miss, watched, files)
    evidence = replace(
        found.evidence,
        code=_as_python(candidate, miss),
        steps=_steps(miss, watched) if case.size <= MAX_STEPS and miss.flaw != "shared" else [],
        printed=excerpt(miss.seen.printed or watched.printed),
    )
    return Finding(found.diagnosis, evidence, case.counterexample())


def shrink(candidate: Candidate, attempt: Attempt[CallCase], miss: Miss[CallCase]) -> Miss[CallCase]:
    """Take the first simpler case that fails in the same way, until there is none."""
    for _ in range(ROUNDS):
        simpler = list(_simpler(_with(miss.case, miss.case.calls[: miss.step + 1])))
        misses = (each for trial in candidate.trials(attempt.job, simpler) for each in trial.misses)
        better = next((each for each in misses if _manner(each) == _manner(miss)), None)
        if better is None:
            break
        miss = better
    return miss


def _simpler(case: CallCase) -> Iterator[CallCase]:
    calls, last = case.calls, case.size - 1
    widths = {last >> shift for shift in (1, 2, 3)} | ({1, 2} if last <= 64 else set())
    for width in sorted(widths - {0}, reverse=True):
        for at in range(0, last - width + 1, 1 if width <= 2 else width):
            yield _with(case, calls[:at] + calls[at + width :])
    if last <= 24:  # an add and the take that undoes it need not be neighbours
        for i in range(last):
            for j in range(i + 2, last):
                if calls[i][0] in ADDS and calls[j][0] in TAKES:
                    yield _with(case, calls[:i] + calls[i + 1 : j] + calls[j + 1 :])
    if case.twin:
        yield _with(replace(case, twin=False), calls)
    if case.capacity and case.check in ("wraparound", "limits", "str") and not case.default_size:
        for size in range(3 if case.check == "wraparound" else 2, min(case.capacity, 5)):
            for width in range(min(last, 4)):
                yield _with(replace(case, capacity=size), calls[width:])
    adds = iter(range(1, case.size + 1))
    numbered = [[call[0], next(adds)] if call[0] in ADDS else call for call in calls]
    for plainer in (numbered, *([*calls[:i], numbered[i], *calls[i + 1 :]] for i in range(min(last, 8)))):
        if repr(plainer) != repr(calls):
            yield _with(case, plainer)


def _with(case: CallCase, calls: list[Call]) -> CallCase:
    flags = {"twin": case.twin, "default_size": case.default_size, "inspect": case.inspect}
    return call_case(case.check, calls, case.capacity, **flags)


def _manner(miss: Miss[CallCase]) -> object:
    """The method that went wrong, and whether it raised or should have."""
    got = _got(miss) or ""
    return miss.flaw, miss.case.calls[miss.step][0], miss.case.expected[miss.step] == REFUSED, got[:1] == "!" and got


def _got(miss: Miss[CallCase]) -> str | None:
    return miss.seen.outcomes[miss.step] if miss.step < len(miss.seen.outcomes) else None


def _diagnose(
    candidate: Candidate, attempt: Attempt[CallCase], miss: Miss[CallCase], watched: Observation,
    files: dict[str, bytes],
) -> Finding:  # fmt: skip
    case, got = miss.case, _got(miss)
    method, expected, call = case.calls[miss.step][0], case.expected[miss.step], _code(case, miss.step)
    if miss.flaw in ("resized", "shifted"):
        return finding("not-a-ring", Text(f"fact.{miss.flaw}", {"size": case.capacity or 0}))
    if miss.flaw == "shared":
        return finding("shared-state", Text("fact.shared", {"name": candidate.exercise.defines}))
    error = miss.seen.fault if miss.flaw == "fault" else miss.seen.errors.get(miss.step)
    if error or got is None:
        made = miss.seen.outcomes or watched.outcomes or watched.exits[:1] and not miss.seen.errors and miss.seen.fatal
        subject = Text("fact.call", {"call": call if made or miss.flaw == "value" else _constructor(candidate, case)})
        fault = explain_fault(candidate.exercise, files, subject, replace(miss.seen, fault=error), watched)
        if fault.diagnosis != "crash" or miss.flaw == "fault":
            return fault
    location = quote(files, error.frames[-1]) if error and error.frames else exit_line(files, watched)
    result = Text("fact.raised", {"error": f"{error.type}: {error.text}"}) if error else Text("fact.returned" if got else "fact.accepted", {"value": got or ""})
    wanted = Text("fact.should-raise" if expected == REFUSED else "fact.should-return" if expected else "fact.should-accept", {"value": expected})
    fact = Text("fact.outcome", {"call": call, "result": result, "wanted": wanted, "count": miss.step})
    returns_nothing = got == "None" and not re.search(r"\breturn\s+(?!None\b|print\b)[^\s#]", text_of(location))
    overran = bool(error and case.capacity and "index out of range" in error.text)

    if case.twin:
        diagnosis = "shared-state"
    elif method == "__str__":
        diagnosis = "wrong-str"
    elif expected == REFUSED and method in TAKES:
        diagnosis = "empty-not-refused"
    elif case.check == "values":
        diagnosis = "falsy-item" if any(not item for call in case.calls for item in call[1:]) else ""
    elif returns_nothing and location and expected:
        diagnosis = "no-return"
    elif overran or (case.check == "wraparound" and _passes_unwrapped(candidate, attempt, case)):
        diagnosis = "no-wraparound" if _passes_unwrapped(candidate, attempt, case) or case.check == "both-ends" else ""
    elif case.check == "limits":
        diagnosis = _capacity(attempt, miss)
    elif case.check in BASIC and not error:
        diagnosis = _mistaken_model(attempt, case.check) or ("wrong-slot" if ring_of(case, watched) else "")
    else:
        diagnosis = ""
    general = "crash" if error and not text_of(location).startswith("raise") else "wrong-value"
    return finding(diagnosis or general, fact, location=None if case.twin else location)


def _passes_unwrapped(candidate: Candidate, attempt: Attempt[CallCase], case: CallCase) -> bool:
    roomy = _with(replace(case, capacity=4 * case.size + 8, default_size=False), case.calls)
    return roomy.expected == case.expected and [t.misses for t in candidate.trials(attempt.job, [roomy])] == [[]]


def _capacity(attempt: Attempt[CallCase], miss: Miss[CallCase]) -> str:
    """Tell a ring that never refuses from one that refuses at the wrong count."""
    for trial in attempt.trials:
        case, outcomes = trial.case, trial.seen.outcomes
        if case.check == "limits" and all(call[0] in ADDS for call in case.calls) and trial.misses:
            refusals = [i for i, outcome in enumerate(outcomes) if outcome[:1] == "!"]
            if refusals and refusals[0] != (case.capacity or 0) - 1:
                return "wrong-capacity"
            return "wrong-capacity" if case.default_size and _refuses_elsewhere(attempt) else "full-not-refused"
    return "full-not-refused" if miss.case.expected[miss.step] == REFUSED else ""


def _refuses_elsewhere(attempt: Attempt[CallCase]) -> bool:
    return any(t.case.expected[-1] == REFUSED and t.case.calls[-1][0] in ADDS and not t.misses for t in attempt.trials)


def _mistaken_model(attempt: Attempt[CallCase], check: str) -> str:
    charged = attempt.verdict.failed[check]
    own = [t for t in attempt.trials if t.case.check == check and t.case.size <= 100 and (not t.misses or t.misses[0] in charged)]
    for diagnosis, swapped in MISTAKEN_MODELS:
        if all(
            predicted == got
            for trial in own
            for (predicted, _), got in zip(
                play(trial.case.calls, trial.case.capacity, swapped),
                trial.seen.outcomes[: trial.misses[0].step + 1 if trial.misses else None],
                strict=False,
            )
        ) and any(trial.misses for trial in own):
            return diagnosis
    return ""


def _constructor(candidate: Candidate, case: CallCase) -> str:
    size = "" if case.capacity is None or case.default_size else case.capacity
    return f"{candidate.exercise.defines}({size})"


def _code(case: CallCase, index: int) -> str:
    name = "q" if case.capacity else "s"
    method, *given = case.calls[index]
    return f"str({name})" if method == "__str__" else f"{name}.{method}({', '.join(map(repr, given))})"


def _as_python(candidate: Candidate, miss: Miss[CallCase]) -> str:
    case, exercise = miss.case, candidate.exercise
    make = _constructor(candidate, case)
    lines = [f"from {exercise.file.removesuffix('.py')} import {exercise.defines}", "", f"{_code(case, 0)[:1] if case.calls[0][0] != '__str__' else _code(case, 0)[4]} = {make}"]
    index = 0
    while index < case.size:
        code, expected = _code(case, index), case.expected[index]
        run = _run_length(case, index)
        if run > 4:
            method, *given = case.calls[index]
            first = given[0] if given else 0
            lines += [f"for i in range({first}, {first + run}):", f"    {code.partition('(')[0]}({'i' * len(given)})"]
        elif expected == REFUSED and index < case.size - 1:
            lines += ["try:", f"    {code}", "except IndexError:", "    pass"]
        elif index == case.size - 1 and expected:
            lines.append(f"{code}  # IndexError" if expected == REFUSED else f"print(repr({code}))  # {expected}")
        else:
            lines.append(code)
        if case.twin and index < case.size - 1:
            lines.append(f"{make}.{'append' if case.capacity else 'push'}('other')")
        index += run if run > 4 else 1
    return "\n".join(lines)


def _run_length(case: CallCase, index: int) -> int:
    """How many calls from here a `for` loop can make. The last call always stands alone."""
    method, *given = case.calls[index]
    if case.twin or any(type(item) is not int for item in given):
        return 1
    ends = (
        i
        for i in range(index, case.size - 1)
        if case.calls[i] != [method, *(item + i - index for item in given)] or case.expected[i] == REFUSED
    )
    return next(ends, case.size - 1) - index


def _steps(miss: Miss[CallCase], watched: Observation) -> list[Step]:
    case = miss.case
    outcomes: list[Any] = [*(miss.seen.outcomes or watched.outcomes), *[None] * case.size]
    rings: list[Any] = [*(ring_of(case, watched) or ()), *[None] * case.size]
    steps = []
    for i, (expected, items) in enumerate(play(case.calls, case.capacity)):
        got = miss.seen.errors[i].type if i in miss.seen.errors else outcomes[i]
        ring = rings[i] if (case.capacity or 0) <= 12 else None
        wrong = i == miss.step and miss.flaw in ("value", "fault")
        steps.append(Step(_code(case, i), expected.lstrip("!") or None, got, wrong, [*map(show, items)], ring))
    return steps
