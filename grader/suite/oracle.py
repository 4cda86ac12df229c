"""What a stack or a queue should answer, by running the calls on a `deque`."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from grader.sandbox.worker.values import PREDICATES, show
from grader.suite.model import Call, CallCase

REFUSED = "!IndexError"


def play(
    calls: Sequence[Call], size: int | None, swapped: Mapping[str, str] = {}
) -> Iterator[tuple[str, deque[Any]]]:
    """Each call's outcome, and the contents after it. `swapped` makes a model with a mistake."""
    items: deque[Any] = deque()
    for method, *given in calls:
        method = swapped.get(method, method)
        full = size is not None and len(items) == size - 1
        if method in PREDICATES:
            outcome = show(full if method == "is_filled" else not items)
        elif method == "__str__":
            outcome = show(" -> ".join(map(str, items)) if items or size is None else "NULL")
        elif full if given else not items:
            outcome = REFUSED
        elif given:
            (items.appendleft if method == "appendleft" else items.append)(*given)
            outcome = ""
        elif method.startswith("get_"):
            outcome = show(items[0 if method == "get_popleft" else -1])
        else:
            outcome = show(getattr(items, method)())
        yield outcome, items


def call_case(
    check: str, calls: list[Call], size: int | None, also: tuple[str, ...] = (), **flags: bool
) -> CallCase:
    return with_calls(CallCase(check, also, size, [], [], **flags), calls)


def with_calls(case: CallCase, calls: list[Call]) -> CallCase:
    expected = [outcome for outcome, _ in play(calls, case.capacity)]
    return replace(case, calls=calls, expected=expected)
