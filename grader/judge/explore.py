"""Hunt for a fresh, small case that fails. Hypothesis explains; it never scores."""

from collections.abc import Callable
from contextlib import suppress
from itertools import product
from math import prod
from typing import Any

from hypothesis import HealthCheck, Phase, Verbosity, find, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import HypothesisException

from grader.files import cache_folder
from grader.judge.attempts import Candidate
from grader.judge.verdict import Attempt, Miss
from grader.sandbox.worker.values import ADDS
from grader.suite.containers import ODD
from grader.suite.mazes import draw, maze_case
from grader.suite.model import CallCase, Case, MazeCase
from grader.suite.oracle import call_case

SHAPES = sorted(product(range(1, 11), repeat=2), key=prod)[1:]  # smallest first, for shrinking
SLOW = 0.02  # seconds that count as one more try
FATAL_COST = 25  # tries, for one that runs out of time

set_hypothesis_home_dir(cache_folder() / "hypothesis")


class _Spent(BaseException):
    """Hypothesis has no budget for shrinking, so this leaves it."""


def fresh_miss(
    candidate: Candidate, attempt: Attempt[Any], check: str | None, budget: int
) -> Miss[Any] | None:
    """The smallest miss found that `check`, or any check if None, would be charged for.

    `budget` is a count of tries, so that a busy machine finds the same.
    """
    found: list[Miss[Any]] = []
    answers: dict[str, bool] = {}

    def fails(case: Case) -> bool:
        nonlocal budget
        if (key := repr(case.payload())) not in answers:
            if budget <= 0:
                raise _Spent
            trials = candidate.trials(attempt.job, [case])
            seen = trials[0].seen if trials else None
            budget -= 1 + int(seen.seconds / SLOW) if seen and not seen.fatal else FATAL_COST
            misses = _charged(candidate, attempt, check, trials)
            found.extend(misses[:1])
            answers[key] = bool(misses)
        return answers[key]

    if candidate.exercise.container:
        cases: st.SearchStrategy[Any] = _mazes(check)
    else:
        cases = _sequences(candidate.exercise.id == "queue")
    _search(cases, fails, budget * 3 // 5)
    return min(found, key=lambda miss: miss.case.size, default=None)


def _charged(
    candidate: Candidate, attempt: Attempt[Any], check: str | None, trials: list[Any]
) -> list[Miss[Any]]:
    if not trials or not trials[0].misses or check is None:
        return trials[0].misses if trials else []
    verdict = candidate.rules.assess(candidate.exercise, attempt.trials + trials)
    return [miss for miss in verdict.failed.get(check, ()) if miss.case is trials[0].case]


def _search(cases: st.SearchStrategy[Any], fails: Callable[[Any], bool], examples: int) -> None:
    options = settings(
        max_examples=examples, derandomize=True, database=None, deadline=None,
        phases=[Phase.generate, Phase.shrink], suppress_health_check=[*HealthCheck],
        verbosity=Verbosity.quiet,
    )  # fmt: skip
    with suppress(HypothesisException, _Spent, ExceptionGroup):
        find(cases, fails, settings=options)


@st.composite
def _mazes(pick: st.DrawFn, check: str | None) -> MazeCase:
    # Hypothesis likes to repeat a draw, so the shape and the ends are not drawn as pairs.
    height, width = pick(st.sampled_from(SHAPES))
    noise = pick(st.binary(min_size=height * width, max_size=height * width))
    cells = ["#" if byte >= 192 else "." for byte in noise]
    start = pick(st.sampled_from(range(len(cells))))
    gaps = [0] if check == "start-is-end" else [*range(1, len(cells)), *([] if check else [0])]
    end = (start + pick(st.sampled_from(gaps))) % len(cells)
    cells[start], cells[end] = "S", "*" if start == end else "E"
    art = ["".join(cells[at : at + width]) for at in range(0, len(cells), width)]
    border = check != "edges" if check else pick(st.booleans())
    return maze_case(draw(art, border))


@st.composite
def _sequences(pick: st.DrawFn, queue: bool) -> CallCase:
    methods = "append appendleft pop popleft is_filled" if queue else "push push pop get_pop"
    size = pick(st.sampled_from(range(2, 13))) if queue else None
    # Runs of one method reach full and empty far sooner than single calls do.
    run = st.tuples(
        st.sampled_from(f"{methods} is_empty __str__".split()), st.sampled_from([1, 1, 2, 3, 7])
    )
    names = [
        name for name, times in pick(st.lists(run, min_size=1, max_size=20)) for _ in range(times)
    ]
    items = st.sampled_from([*range(1, 10), *ODD])
    return call_case("explore", [[n, pick(items)] if n in ADDS else [n] for n in names], size)
