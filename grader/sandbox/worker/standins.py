"""Working containers, so that a solver is not charged for a broken one."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from types import FunctionType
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
        yield from self._held

    def __str__(self) -> str:
        return " -> ".join(map(str, self._held))


class StandInStack(_StandIn):
    _aliases: Sequence[str] = ("items", "stack", "data", "_items", "_stack", "_data")  # a guess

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
        self._room = size - 1
        vars(self)["size"] = size

    def is_filled(self) -> bool:
        return len(self._held) >= self._room

    def _with_room(self) -> Any:
        if len(self._held) >= self._room:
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
    members: dict[str, Any] = {"__init__": base.__init__}  # or `@dataclass` would write its own
    if broken is not None:
        for key, member in vars(broken).items():
            extra = not key.startswith("__") and not hasattr(base, key)
            if extra and isinstance(member, FunctionType | property):
                members[key] = member
        # Solvers often read the stack's own list, so offer ours under the same name.
        with suppress(Exception):
            fresh = broken()
            members["_aliases"] = [key for key in dir(fresh) if getattr(fresh, key, None) == []]
    return type(name, (base,), members)
