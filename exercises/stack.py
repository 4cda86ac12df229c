"""Exercise 1: a stack. Last in, first out.

Replace each `raise NotImplementedError` with your code, and keep the names as they are. Run this
file to try it out.

Any value can be stored: None, 0 and repeats too. A stack has no limit on its size, and each one
has items of its own. How you store them is your choice.

Graded code may import only the standard library. It has no keyboard, files, network or threads.
"""

from typing import Any


class MyStack:
    def __init__(self) -> None:
        """Make an empty stack."""
        raise NotImplementedError("TODO: MyStack.__init__")

    def push(self, data: Any) -> None:
        """Put `data` on top."""
        raise NotImplementedError("TODO: MyStack.push")

    def pop(self) -> Any:
        """Remove the top item and return it. If empty, raise IndexError and change nothing."""
        raise NotImplementedError("TODO: MyStack.pop")

    def get_pop(self) -> Any:
        """Return the top item and leave it there. If empty, raise IndexError."""
        raise NotImplementedError("TODO: MyStack.get_pop")

    def is_empty(self) -> bool:
        """Return True if there are no items, else False."""
        raise NotImplementedError("TODO: MyStack.is_empty")

    def __str__(self) -> str:
        """Return str() of each item, bottom to top, as in "1 -> 2 -> 3". If empty, return ""."""
        raise NotImplementedError("TODO: MyStack.__str__")


if __name__ == "__main__":
    try:
        stack = MyStack()
        for number in (1, 2, 3):
            stack.push(number)
        print(stack, "(expected: 1 -> 2 -> 3)")
        print(stack.pop(), "(expected: 3)")
    except NotImplementedError as unfinished:
        print(unfinished)
