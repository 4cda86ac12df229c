"""A stack: last in, first out."""

from typing import Any


class MyStack:
    def __init__(self) -> None:
        self.items: list[Any] = []  # the top is the end of the list

    def push(self, data: Any) -> None:
        self.items.append(data)

    def pop(self) -> Any:
        if self.is_empty():
            raise IndexError("pop from an empty stack")
        return self.items.pop()

    def get_pop(self) -> Any:
        if self.is_empty():
            raise IndexError("peek at an empty stack")
        return self.items[-1]

    def is_empty(self) -> bool:
        return not self.items

    def __str__(self) -> str:
        return " -> ".join(str(item) for item in self.items)
