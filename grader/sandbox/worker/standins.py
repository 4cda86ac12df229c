"""Working containers, so that a solver is not charged for a broken one."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import Any


FULL = "the queue has no free slot"


class _StandIn:
    _held: Any

    def is_empty(self) -> bool:
        return not self._held

    def pop(self) -> Any:
        return self._held.pop()

    def __len__(self) -> int:
        return len(self._held)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._held)

    def __str__(self) -> str:
        return " -> ".join(map(str, self._held))


class StandInStack(_StandIn):
    _aliases: tuple[str, ...] = ()

    def __init__(self, *_: Any, **__: Any) -> None:
        self._held = []
        vars(self).update(dict.fromkeys(self._aliases, self._held))

    def push(self, data: Any = None) -> None:
        self._held.append(data)

    def get_pop(self) -> Any:
        return self._held[-1]


class StandInQueue(_StandIn):
    def __init__(self, size: int = 100) -> None:
        self._held = deque()
        self.size = size

    def is_filled(self) -> bool:
        return len(self._held) >= self.size - 1

    def _with_room(self) -> Any:
        if len(self._held) >= self.size - 1:
            raise IndexError(FULL)
        return self._held

    def append(self, data: Any = None) -> None:
        self._with_room().append(data)

    def appendleft(self, data: Any = None) -> None:
        self._with_room().appendleft(data)

    def popleft(self) -> Any:
        return self._held.popleft()


def stand_in(name: str, broken: type | None = None) -> type:
    """A fresh class to use in place of `broken`, with as much of its surface as can work."""
    base = StandInStack if name == "MyStack" else StandInQueue
    extras: dict[str, Any] = {}
    if broken is not None:
        extras = {k: v for k, v in vars(broken).items() if k[:2] != "__" and not hasattr(base, k)}
        for slot in getattr(broken, "__slots__", ()):
            extras.pop(slot, None)
        # Solvers often read the stack's own list, so offer ours under the same name.
        with suppress(Exception):
            fresh = broken()
            extras["_aliases"] = tuple(k for k in dir(fresh) if getattr(fresh, k, None) == [])
    return type(name, (base,), extras)
