"""Verdicts on a stack or a queue.

A method that fails a basic check is held broken, and later cases that rely on it are excused.
A check passes if nothing else goes wrong in it and at least one of its cases is clean.
"""

from collections.abc import Sequence
from itertools import pairwise

from grader.course import Exercise
from grader.judge.verdict import Miss, Trial, Verdict
from grader.sandbox.protocol import Observation
from grader.sandbox.worker.values import ADDS, PREDICATES, TAKES, show
from grader.suite.model import CallCase
from grader.suite.oracle import play

BASIC = ("order", "fifo", "both-ends")


def judge(exercise: Exercise, case: CallCase, seen: Observation) -> Trial[CallCase]:
    if seen.outcomes != case.expected:
        answers = zip(case.calls, case.expected, seen.outcomes, strict=False)
        for step, (call, right, got) in enumerate(answers):
            if got != right and not (call[0] in PREDICATES and (right, got) == ("False", "None")):
                return Trial(case, seen, [Miss(case, seen, "value", step)])
    if seen.fault or len(seen.outcomes) != case.size:
        return Trial(
            case, seen, [Miss(case, seen, "fault", min(len(seen.outcomes), case.size - 1))]
        )
    return Trial(case, seen, [])


def assess(exercise: Exercise, trials: Sequence[Trial[CallCase]]) -> Verdict[CallCase]:
    failed: dict[str, list[Miss[CallCase]]] = {}
    blocked: dict[str, str] = {}
    broken: dict[str, str] = {}  # method -> the check that it failed
    basic = (methods(t.case) for t in trials if t.case.check in BASIC and not t.misses)
    working = {put for used in basic if not used.isdisjoint(TAKES) for put in used & {*ADDS}}
    # One that gives nothing back earns only if all that can be tried without items is right.
    itemless = (t for t in trials if methods(t.case).isdisjoint(ADDS) and not t.case.twin)
    alive = working or not any(trial.misses for trial in itemless)
    for check in exercise.checks:
        own = [trial for trial in trials if trial.case.check == check]
        misses = [miss for trial in own for miss in trial.misses]
        causes = [_excuse(miss, broken, failed) for miss in misses]
        charged = [miss for miss, cause in zip(misses, causes, strict=True) if not cause]
        # Sharing shows only through `push`, so a broken one leaves no evidence of it.
        passable = alive and (len(misses) < len(own) or check == "independent")
        if check == "ring":
            charged = [miss for trial in own if working and (miss := _not_a_ring(trial))]
            passable = bool(working and any(trial.seen.stores for trial in own))
        if charged:
            failed[check] = charged
            broken = dict.fromkeys(_culprits(check, charged, working), check) | broken
        elif not passable:
            blocked[check] = next(filter(None, [*causes, *failed]), check)
    return Verdict(failed, blocked)


def methods(case: CallCase, calls: int | None = None) -> set[str]:
    return {call[0] for call in case.calls[:calls]}


def _excuse(
    miss: Miss[CallCase], broken: dict[str, str], failed: dict[str, list[Miss[CallCase]]]
) -> str:
    used = methods(miss.case, None if miss.seen.fatal else miss.step + 1)
    used |= {*ADDS} if miss.case.twin and miss.seen.fatal else set()  # the twin is given an item
    causes = [check for method, check in broken.items() if method in used]
    causes += [check for check in miss.case.also if check in failed]
    if name := _unknown_name(miss):  # an attribute that `__init__` never set breaks every method
        causes += [check for check, misses in failed.items() if _unknown_name(misses[0]) == name]
    return causes[0] if causes else ""


def _unknown_name(miss: Miss[CallCase]) -> str:
    error = miss.seen.errors.get(miss.step)
    return error.text if error and error.type in ("AttributeError", "NameError") else ""


def _culprits(check: str, misses: list[Miss[CallCase]], working: set[str]) -> set[str]:
    wrong = {miss.case.calls[miss.step][0] for miss in misses}
    if misses[0].seen.fatal:  # the worker took the place with it
        wrong = methods(misses[0].case) - working
    if check not in BASIC:
        return wrong & {*PREDICATES}
    shared = set.intersection(*(methods(miss.case, miss.step + 1) for miss in misses))
    if check == "both-ends":
        return shared & {"appendleft", "pop"} or {"appendleft", "pop"}
    if all(miss.case.twin or miss.case.size > 100 for miss in misses):
        return set()
    return wrong | (shared & {*ADDS}) - working


def ring_of(case: CallCase, seen: Observation) -> list[list[str]] | None:
    """The slots after each call, of one list of about `size` slots that is there throughout."""
    return next(iter(_fixed_lists(case, seen)), None)


def _fixed_lists(case: CallCase, seen: Observation) -> list[list[list[str]]]:
    size = case.capacity or 0
    moments = [{(n, length): slots for n, length, slots in each} for each in seen.stores]
    return [
        [moment[key] for moment in moments]
        for key in (moments[0] if moments else ())
        if abs(key[1] - size) <= 1 and all(key in moment for moment in moments)
    ]


def _not_a_ring(trial: Trial[CallCase]) -> Miss[CallCase] | None:
    case, seen = trial.case, trial.seen
    if not seen.stores:
        return None
    lists = _fixed_lists(case, seen)
    if not lists:
        return Miss(case, seen, "resized", case.size - 1)
    if trial.misses or any(_items_stay(case, slots) for slots in lists):
        return None
    return Miss(case, seen, "shifted", case.size - 1)


def _items_stay(case: CallCase, history: list[list[str]]) -> bool:
    """Whether each item keeps one slot for as long as it is held."""
    if any(slot.startswith("<") for slots in history for slot in slots):
        return True  # boxed in objects, so there is no evidence
    places = [
        {item: {i for i, slot in enumerate(slots) if show(item) in slot} for item in items}
        for slots, (_, items) in zip(history, play(case.calls, case.capacity), strict=False)
    ]
    return all(all(moment.values()) for moment in places) and all(
        before[item] & after[item]
        for before, after in pairwise(places)
        for item in before.keys() & after
    )
