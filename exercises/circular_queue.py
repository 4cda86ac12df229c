"""Exercise 2: a double-ended queue on a ring.

Replace each `raise NotImplementedError` with your code, and keep the names as they are. Run this
file to try it out.

The ring is one list of `size` slots, made once. Items stay in their slots; only your indices move,
wrapping round at both ends of the list, so every method but `__str__` is O(1). One slot always
stays spare, so the queue holds `size - 1` items. Attribute names, and where your indices point,
are your choice.

Any value can be stored: None, 0 and repeats too. Each queue has items of its own. A call that
raises IndexError changes nothing.

Graded code may import only the standard library. It has no keyboard, files, network or threads.
"""

from typing import Any


class MyQueue:
    def __init__(self, size: int = 100) -> None:
        """Make an empty queue with `size` slots."""
        raise NotImplementedError("TODO: MyQueue.__init__")

    def append(self, data: Any) -> None:
        """Add `data` at the rear. If full, raise IndexError."""
        raise NotImplementedError("TODO: MyQueue.append")

    def pop(self) -> Any:
        """Remove the rear item and return it. If empty, raise IndexError."""
        raise NotImplementedError("TODO: MyQueue.pop")

    def appendleft(self, data: Any) -> None:
        """Add `data` at the front. If full, raise IndexError."""
        raise NotImplementedError("TODO: MyQueue.appendleft")

    def popleft(self) -> Any:
        """Remove the front item and return it. If empty, raise IndexError."""
        raise NotImplementedError("TODO: MyQueue.popleft")

    def is_empty(self) -> bool:
        """Return True if there are no items, else False."""
        raise NotImplementedError("TODO: MyQueue.is_empty")

    def is_filled(self) -> bool:
        """Return True if there are `size - 1` items, else False."""
        raise NotImplementedError("TODO: MyQueue.is_filled")

    def __str__(self) -> str:
        """Return str() of each item, front to rear, as in "1 -> 2 -> 3". If empty, "NULL"."""
        raise NotImplementedError("TODO: MyQueue.__str__")


if __name__ == "__main__":
    try:
        queue = MyQueue(4)
        queue.append(2)
        queue.append(3)
        queue.appendleft(1)
        print(queue, "(expected: 1 -> 2 -> 3)")
        print(queue.is_filled(), "(expected: True)")
        print(queue.popleft(), "(expected: 1)")
    except NotImplementedError as unfinished:
        print(unfinished)
