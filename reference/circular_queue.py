"""A double-ended queue on a ring of fixed size."""

from typing import Any


class MyQueue:
    def __init__(self, size: int = 100) -> None:
        self.slots: list[Any] = [None] * size
        self.size = size
        self.front = 0  # the first item
        self.rear = 0  # the free slot after the last item

    def append(self, data: Any) -> None:
        if self.is_filled():
            raise IndexError("append to a full queue")
        self.slots[self.rear] = data
        self.rear = (self.rear + 1) % self.size

    def pop(self) -> Any:
        if self.is_empty():
            raise IndexError("pop from an empty queue")
        self.rear = (self.rear - 1) % self.size
        return self.slots[self.rear]

    def appendleft(self, data: Any) -> None:
        if self.is_filled():
            raise IndexError("appendleft to a full queue")
        self.front = (self.front - 1) % self.size
        self.slots[self.front] = data

    def popleft(self) -> Any:
        if self.is_empty():
            raise IndexError("popleft from an empty queue")
        data = self.slots[self.front]
        self.front = (self.front + 1) % self.size
        return data

    def is_empty(self) -> bool:
        return self.front == self.rear

    def is_filled(self) -> bool:
        # One slot stays spare, or a full ring would look like an empty one.
        return (self.rear + 1) % self.size == self.front

    def __str__(self) -> str:
        if self.is_empty():
            return "NULL"
        count = (self.rear - self.front) % self.size
        return " -> ".join(str(self.slots[(self.front + i) % self.size]) for i in range(count))
