"""Stand in for standard output, keeping the beginning and the end of what is printed."""

import io
import sys
from contextlib import suppress
from typing import Any

KEPT = 1000  # bytes at each end


class _Text(io.TextIOWrapper):
    def close(self) -> None:
        """Closing standard output is not a mistake in the exercise."""


class Output(io.BufferedIOBase):
    name = "<stdout>"

    def __init__(self) -> None:
        self._head = self._tail = b""
        self._size = 0
        self.room = KEPT  # of the tail; a solver that prints its path needs more

    def install(self) -> None:
        self._text = _Text(self, encoding="utf-8", errors="replace", newline="\n")  # type: ignore[type-var]
        for name in ("stdout", "stderr", "__stdout__", "__stderr__"):
            setattr(sys, name, self._text)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1  # the null device

    def close(self) -> None:
        """As for the text layer."""

    def write(self, data: Any) -> int:
        data = bytes(data)
        self._head += data[: KEPT - len(self._head)]
        self._tail = (self._tail + data[-self.room :])[-self.room :]
        self._size += len(data)
        return len(data)

    def take(self, room: int = KEPT) -> str:
        """What was printed since the last call."""
        for stream in (self._text, sys.stdout):
            with suppress(Exception):  # the submission may have replaced or detached it
                stream.flush()
        if not self._size:
            return ""
        rest = self._size - len(self._head)
        tail = self._tail[-min(rest, room) :] if rest else b""
        kept = self._head + b"\n...\n" * (rest > len(tail)) + tail
        self._head = self._tail = b""
        self._size = 0
        return kept.decode(errors="replace")
