"""Answer the grader's requests. Both ways, a message is one line of JSON.

1. The grader names the library modules to import. The worker imports them, seals itself in and
   replies. Only then does it get any of the submission.
2. The grader sends a job and its cases. The worker imports the submission afresh and replies,
   then replies once for each case. This repeats until the grader ends the process.
"""

import builtins
import gc
import io
import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from types import FrameType
from typing import Any, NoReturn

from .calls import make_calls
from .loader import BREAKPOINT, Program
from .output import KEPT, Output
from .stepping import Stepper
from .tracing import Tracer
from .values import ROOT, Frame, answer, call_stack, raised

MAX_SLEEP = 60  # seconds that one case may ask to sleep; nobody waits for them

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_decode, _clock, _wait = json.JSONDecoder().decode, time.perf_counter, time.sleep
_ACTIVE = {"__main__", "antigravity", "idlelib", "readline", "test", "tests", "this", "turtledemo"}
_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Worker:
    def __init__(self, send: Callable[[str], object], seal: Callable[[int], None]) -> None:
        self.send, self.seal = send, seal
        self.preloaded: list[str] | None = None
        self.files: dict[str, bytes] = {}
        self.program: Program | None = None
        self.output, self.tracer = Output(), Tracer()
        self.reply: dict[str, Any] = {}
        self.slept = 0.0
        self.held: dict[int, Any] = {}
        self.wary = False  # an earlier worker died without a word

    def handle(self, line: str) -> Iterator[str]:
        """The replies to one request. Only one that ends the worker goes through `send`."""
        request = _decode(line)
        if self.preloaded is None:
            self._start(request["preload"], request["memory"])
            yield "{}\n"
            return
        self.files.update((k, v.encode("latin-1")) for k, v in request["files"].items())
        self.random = any(b"random" in source for source in self.files.values())
        self.job, self.wary, hold = request["job"], request["wary"], request["hold"]
        yield self._observe(self._load, None, hold)
        if "fault" in self.reply:
            return
        action = self._solve if self.job["container"] else self._call
        replies = (self._observe(action, c, hold and not i) for i, c in enumerate(request["cases"]))
        if batch := "".join(islice(replies, self.job["batch"])):
            yield batch
        yield from replies

    def _start(self, preload: list[str], memory: int) -> None:
        self.preloaded = preload
        for name in filter(_is_harmless, preload):
            with suppress(Exception):
                __import__(name)
        gc.set_threshold(20_000)  # a search makes many small objects and little garbage
        os.environ.clear()
        sys.argv[:] = [""]
        sys.stdin = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
        sys.breakpointhook = _refuse_breakpoint
        time.sleep = self._sleep  # type: ignore[assignment]
        os.system = lambda command: -1  # clearing the screen does no harm, so it costs nothing
        os.chdir = lambda path: None  # as is moving to the file's own folder
        vars(os).update(dict.fromkeys(("_exit", "abort"), lambda *_: self.stop("died")))
        vars(builtins).update(exit=sys.exit, quit=sys.exit)
        self.output.take_descriptors()
        self.builtins = dict(vars(builtins))
        self.ballast = bytes(1 << 20)  # room to report that memory ran out
        self.seal(memory)

    def may_preload(self, name: str) -> bool:
        return _is_harmless(name) and name not in (self.preloaded or ())

    def _observe(self, action: Callable[[Any], None], case: Any, hold: bool) -> str:
        """Run `action` and say what happened."""
        reply = self.reply = {}
        self.case, self.slept = case, 0
        if self.job["trace"]:
            self.tracer.reset()
        began = _clock()
        try:
            if self.job["watch"]:
                sys.settrace(Stepper(reply, self.stop).enter)
            elif hold:
                sys.settrace(self._hold)
            try:
                action(case)
            finally:
                sys.settrace(None)
        except BaseException as error:
            self.ballast = b""
            vars(builtins).update({k: v for k, v in self.builtins.items() if k[0] != "_"})
            reply["fault"] = raised(error)
        reply["seconds"] = round(_clock() - began, 4)
        return self._report()

    def _report(self) -> str:
        reply, job, case = self.reply, self.job, self.case
        printed = self.output.take(KEPT if "path" in reply else self.output.room)
        if printed:
            reply["printed"] = printed
        if job["trace"] and case:
            with suppress(Exception):
                reply["trace"] = self.tracer.report(
                    job["container"], case if job["cells"] else None
                )
        return _encode(reply) + "\n"

    def stop(self, kind: str, text: str = "", frames: list[Frame] | None = None) -> NoReturn:
        """Report, and wait to be ended: an exception could be caught by the submission."""
        sys.settrace(None)
        frames = frames or call_stack(sys._getframe())
        self.reply["fault"] = {"kind": kind, "text": text, "frames": frames}
        self.output.room = KEPT
        self.send(self._report())
        while True:
            _wait(60)

    def _load(self, _: None) -> None:
        job = self.job
        if self.program:
            self.program.forget()
        vars(builtins).update(self.builtins)
        sys.setrecursionlimit(1000)
        self.output.install()
        self.tracer.classes.clear()
        watch = self.tracer.watch if job["trace"] else None
        self.program = Program(self.files, job["homes"], job["stand_ins"], watch)
        self._seed()
        module = self.program.load(job["file"])
        self.target: Any = getattr(module, job["name"], None)
        if self.target is None:
            self.reply["fault"] = {"kind": "undefined"}
        elif job["file"] in self.program.demo_faults:
            self.reply["demo_fault"] = self.program.demo_faults[job["file"]]

    def _prepare(self) -> None:
        if self.job["fresh"]:
            self._load(None)
            self.output.take()
            self.tracer.reset()
        self._seed()

    def _seed(self) -> None:
        if self.random and (random := sys.modules.get("random")):
            random.seed(0)

    def _call(self, case: Any) -> None:
        self._prepare()
        make_calls(self.target, case, self.job["assist"], self.reply)

    def _solve(self, case: Any) -> None:
        self._prepare()
        rows, start, end = case
        longest = 4 * len(rows) * len(rows[0]) + 100  # more than any walk with its backtracking
        self.output.room = KEPT + 4 * longest
        maze = [[*row.encode().translate(_DIGITS)] for row in rows]
        if self.job["mark_start"] and start != end:
            maze[start[0]][start[1]] = 1
        self.reply.update(answer(self.target(maze, (*start,), (*end,)), longest))

    def _hold(self, frame: FrameType, *_: Any) -> Any:
        """Free nothing. Freeing a long chain of nodes overflows the WebAssembly engine's stack."""
        if not frame.f_code.co_filename.startswith(ROOT):
            return None
        values = frame.f_locals.values()
        self.held.update(zip(map(id, values), values, strict=True))
        return self._hold

    def _sleep(self, seconds: float) -> None:
        self.slept += seconds
        if self.slept >= MAX_SLEEP:
            self.stop("asleep")


def _is_harmless(module: str) -> bool:
    """Whether importing it, while not yet sealed in, does no more than define things."""
    parts = module.split(".")
    return parts[0] in sys.stdlib_module_names and _ACTIVE.isdisjoint(parts)


def _refuse_breakpoint(*_: Any, **__: Any) -> NoReturn:
    raise PermissionError(BREAKPOINT)
