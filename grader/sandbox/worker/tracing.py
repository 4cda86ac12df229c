"""Watch how a solver uses its containers, without changing what they do."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from .values import ADDS, TAKES, Frame, call_stack

MAX_EVENTS = 4000

Cell = tuple[int, int]


class Tracer:
    def __init__(self) -> None:
        self.inside = False  # one method may call another; only the outer call is the solver's
        self.classes: dict[str, Any] = {}
        self.reset()

    def reset(self) -> None:
        self.counts: Counter[str] = Counter()
        self.sites: dict[str, list[Frame]] = {}
        self.logs: dict[tuple[str, int], list[tuple[str, Any]]] = {}
        self.added: Counter[tuple[str, int]] = Counter()
        self.alive: list[Any] = []  # so that no two containers have one id
        self.filled = False

    def watch(self, container: str, cls: type) -> None:
        if cls.__module__.partition(".")[0] in sys.stdlib_module_names:
            return  # `from collections import deque as MyQueue`
        self.classes[container] = cls
        for method in (*ADDS, *TAKES, "is_filled"):
            original = getattr(cls, method, None)
            if callable(original):
                wrapper = self._wrap(container, method, original)
                for name in {method, *(k for k, v in vars(cls).items() if v is original)}:
                    setattr(cls, name, wrapper)

    def _wrap(self, container: str, method: str, original: Any) -> Callable[..., Any]:
        key = f"{container}.{method}"

        def wrapper(instance: Any, /, *args: Any, **keywords: Any) -> Any:
            if self.inside:
                return original(instance, *args, **keywords)
            self.inside = True
            try:
                value = original(instance, *args, **keywords)
            except IndexError:
                self.filled |= method in ADDS
                raise
            finally:
                self.inside = False
            self.counts[key] += 1
            if self.counts[key] <= 2:  # the second call is in the loop; the first may be before it
                self.sites[key] = call_stack(sys._getframe(1))[-1:]
            if method == "is_filled":
                self.filled |= value is True
            elif method != "get_pop":
                which = container, id(instance)
                self.added[which] += method in ADDS
                log = self.logs.setdefault(which, [])
                if not log:
                    self.alive.append(instance)
                if len(log) < MAX_EVENTS:
                    given = (*args, *keywords.values(), None)[0]
                    log.append((method, given if method in ADDS else value))
            return value

        return wrapper

    def report(self, container: str, maze: tuple[list[str], Cell, Cell] | None) -> dict[str, Any]:
        """Counts of calls and, given the maze, the cells that the busiest `container` saw."""
        added = Counter({which: n for which, n in self.added.items() if which[0] == container})
        which, most = added.most_common(1)[0] if added else (("", 0), 0)
        log = self.logs.get(which)
        main = 5 * most >= 2 * added.total()  # a new queue for each level makes no replay
        return {
            "counts": self.counts,
            "sites": {key: frames[0] for key, frames in self.sites.items() if frames},
            "busiest": most,
            "opaque": container in self.classes and _is_opaque(self.classes[container]),
            "filled": self.filled,
            "events": _recognise(log, *maze) if maze and log and main else [],
        }


def _is_opaque(cls: Any) -> bool:
    """Whether calls can get round the class, as with `self.push = self.items.append`."""
    with suppress(Exception):
        return hasattr(cls, "__getattr__") or not {*ADDS, *TAKES}.isdisjoint(vars(cls()))
    return False


def _recognise(log: list[tuple[str, Any]], rows: list[str], start: Cell, end: Cell) -> list[Any]:
    """Find the one way of reading a cell from every item that looks like a search of the maze."""
    height, width = len(rows), len(rows[0])
    items = {id(item): item for _, item in log}  # most are there twice, going in and coming out
    read = {key: dict(_readings(item, width, ())) for key, item in items.items()}
    readings = [read[id(item)] for _, item in log]
    best: list[Any] = []
    most = 0
    for route in readings[0]:
        if not all(route in reading for reading in readings):
            continue
        cells = [reading[route] for reading in readings]
        seen = {tuple(start), tuple(end)}
        for row, col in cells:
            near = (row, col), (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
            if seen.isdisjoint(near):
                break
            seen.add((row, col))
        else:
            score = sum(
                0 <= r < height and 0 <= c < width and rows[r][c] == "0" for r, c in {*cells}
            )
            if score > most:
                most, best = score, [(log[i][0], *cell) for i, cell in enumerate(cells)]
    return best


def _readings(item: Any, width: int, route: tuple[Any, ...]) -> Iterator[tuple[Any, Cell]]:
    if type(item) is int:
        yield route, divmod(item, width)
        return
    parts: list[Any]
    if isinstance(item, tuple | list):
        parts = list(item[:4])
        if item and len(route) < 2:
            yield from _readings(item[-1], width, (*route, "last"))  # the tip of a whole path
    elif isinstance(item, dict):
        parts = list(item.values())[:4]
    elif hasattr(type(item), "__slots__") and not hasattr(item, "__dict__"):
        parts = [getattr(item, name, None) for name in type(item).__slots__][:4]
    else:
        parts = list(getattr(item, "__dict__", {}).values())[:4]
    for i, part in enumerate(parts):
        if type(part) is int and i + 1 < len(parts) and type(parts[i + 1]) is int:
            yield (*route, i, "pair"), (part, parts[i + 1])
        if len(route) < 2:
            yield from _readings(part, width, (*route, i))
