"""Follow a submission line by line, to tell which line to show. Scores never depend on it."""

import sys
from collections import Counter
from collections.abc import Callable
from types import FrameType
from typing import Any

from .values import ROOT, Frame, where

MAX_STEPS = 30_000
_SELF_JUMP = bytes([140, 1])  # JUMP_BACKWARD 1


class Stepper:
    def __init__(self, reply: dict[str, Any], stop: Callable[[str, str, list[Frame]], Any]) -> None:
        self.exits = reply["exits"] = list[tuple[Frame, int]]()
        self.stop = stop
        self.outermost: FrameType | None = None
        self.steps = self.steps_before = 0
        self.lines: dict[FrameType, Counter[int]] = {}

    def enter(self, frame: FrameType, *_: Any) -> Any:
        code = frame.f_code
        # A solver may fill a huge ring first, which takes many steps and is no endless loop.
        filling = code.co_name == "__init__" and self.outermost is not None
        if filling or code.co_name == "<listcomp>" or not code.co_filename.startswith(ROOT):
            return None
        if self.outermost is None:
            self.outermost, self.steps_before = frame, self.steps
        # Before 3.12, a loop that is one instruction, `while True: pass`, makes no line events.
        frame.f_trace_opcodes = sys.version_info < (3, 12) and _SELF_JUMP in code.co_code
        return self.step

    def step(self, frame: FrameType, event: str, _: Any) -> Any:
        if event == "return" and frame is self.outermost:
            self.outermost = None
            (place,) = where(frame, frame.f_lineno)
            self.exits[:] = [*self.exits[-19:], (place, self.steps - self.steps_before)]
        elif event in ("line", "opcode"):
            self.steps += 1
            if self.steps > MAX_STEPS // 2:
                self.lines.setdefault(frame, Counter())[frame.f_lineno or 0] += 1
            if self.steps > MAX_STEPS:
                # The stuck call is the one that ran most lines, and its loop starts at the first.
                stuck = max(self.lines, key=lambda each: self.lines[each].total())
                self.stop("spinning", "", where(stuck, min(self.lines[stuck])))
        return self.step
