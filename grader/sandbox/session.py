"""Run one submission's cases in workers, and hold them to their limits from outside."""

import re
import sys
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple, Self

import msgspec

from grader.errors import GraderError
from grader.maze import Limits
from grader.sandbox.pace import FASTEST, pace
from grader.sandbox.process import Process, Sandbox, unavailable
from grader.sandbox.protocol import Fault, Job, Observation

TICK = 0.01  # seconds between looks at a silent worker
IDLE_TICKS = 150  # without any use of the processor
MAX_MODULES = 100  # that one submission may ask for on demand
REPLY_BYTES, REPLY_BYTES_PER_CELL = 1 << 20, 200
MEMORY_PER_CELL = 1000  # bytes, beyond the assignment's limit

_IMPORT = re.compile(rb"^(?:from|import)[ \t]+([A-Za-z_][\w.]*)", re.MULTILINE)
_decode = msgspec.json.Decoder(Observation).decode


class Task(NamedTuple):
    """A case as the worker gets it: no name and no answer."""

    payload: object
    seconds: float
    hidden: bool = False


class Session:
    """A worker that has seen a hidden case is never asked about a public one."""

    def __init__(
        self, sandbox: Sandbox, files: dict[str, bytes], limits: Limits, cells: int = 0
    ) -> None:
        self._sandbox, self._files = sandbox, files
        self._factor = limits.time_factor * sandbox.slowdown
        self._memory = (limits.memory_mb << 20) + MEMORY_PER_CELL * cells
        self._max_reply = REPLY_BYTES + REPLY_BYTES_PER_CELL * cells
        named = {name.decode() for source in files.values() for name in _IMPORT.findall(source)}
        modules = sorted(n for n in named if n.partition(".")[0] in sys.stdlib_module_names)
        # What a worker asks for after a hidden case could tell of it, so the lists stay apart.
        self._modules = {False: modules, True: list(modules)}
        self._process: Process | None = None
        self._tainted = self._crashes = False
        self._asked = 0
        self.used = False  # whether the current worker has run any of the submission

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.reset()

    def reset(self) -> None:
        """End the current worker."""
        process, self._process = self._process, None
        self._tainted = self.used = False
        if process:
            process.kill()

    def run(
        self, job: Job, tasks: Sequence[Task], import_seconds: float
    ) -> tuple[Observation, list[Observation]]:
        """Observe the import and then each task, up to the first fatal observation."""
        hidden = any(task.hidden for task in tasks)
        seen: list[Observation] = []
        retried = -1
        while True:
            again = retried == len(seen)
            hold = again and self._sandbox.name == "wasm"
            loaded, more = self._request(job, tasks[len(seen) :], import_seconds, hidden, hold)
            fault = (more[-1] if more else loaded).fault
            if fault is None or not fault.fatal:
                return loaded, seen + more
            self.reset()
            if fault.kind == "needs" and self._asked < MAX_MODULES:
                self._asked += 1
                self._modules[hidden].append(fault.text)
            elif fault.kind == "died" and not self._crashes:
                # The machine may have killed it. Only a death that repeats is the submission's.
                self._crashes = again and len(more) <= 1
                if self._crashes:
                    return loaded, seen + more
                retried = len(seen) + len(more[:-1])
            elif fault.kind in ("needs", "unconfined"):
                garbled = Observation(Fault("garbled"))
                return (loaded, [*seen, *more[:-1], garbled]) if more else (garbled, seen)
            else:
                return loaded, seen + more
            seen += more[:-1]

    def _request(
        self, job: Job, tasks: Sequence[Task], import_seconds: float, hidden: bool, hold: bool
    ) -> tuple[Observation, list[Observation]]:
        if self._tainted and not hidden:
            self.reset()
        process = self._process or self.start(hidden)
        files = {} if self.used else {k: v.decode("latin-1") for k, v in self._files.items()}
        self.used, self._tainted = True, hidden
        request = {"job": job, "cases": [t.payload for t in tasks], "files": files, "hold": hold}
        process.send(msgspec.json.encode(request) + b"\n")
        slack = 10 if hold else 1
        loaded = self._next(process, import_seconds * slack)
        seen: list[Observation] = []
        for task in () if loaded.fault else tasks:
            seen.append(self._next(process, task.seconds * slack + job.fresh * loaded.seconds))
            slack = 1
            if seen[-1].fatal:
                break
        return loaded, seen

    def start(self, hidden: bool = False) -> Process:
        process = self._process = self._sandbox.start(self._memory)
        self._lines: deque[bytes] = deque()
        self._partial = bytearray()
        hello = {"preload": self._modules[hidden], "memory": self._memory}
        process.send(msgspec.json.encode(hello) + b"\n")
        # None of the submission has run yet, so any fault here is ours.
        fault = self._next(process, 30, patience=6000).fault
        if fault and fault.kind == "unconfined":
            raise unavailable(fault.text)
        if fault:
            raise GraderError(f"a {self._sandbox.name} worker did not start ({fault.kind})")
        return process

    def _next(self, process: Process, seconds: float, patience: int = IDLE_TICKS) -> Observation:
        """Wait for one reply. Ticks stand in for the wall clock: a suspended laptop makes none."""
        seconds *= self._factor
        first = last = None
        ticks = idle = 0
        while not self._lines:
            chunk = process.receive(TICK)
            if chunk == b"":
                return Observation(Fault("died"))
            if chunk:
                self._partial += chunk
                if b"\n" in chunk:
                    *lines, self._partial = self._partial.split(b"\n")
                    self._lines.extend(map(bytes, lines))
                    break
                if len(self._partial) > self._max_reply:
                    return Observation(Fault("garbled"))
            now = process.cpu_seconds()
            first = now if first is None else first
            idle = idle + 1 if now == last and not chunk else 0
            last, ticks = now, ticks + 1
            if process.over_memory():
                return Observation(Fault("memory"))
            if now - first > seconds * FASTEST and now - first > seconds * pace():
                return Observation(Fault("timeout"))
            if idle > patience or (ticks > 3 * patience and ticks * TICK > 20 * seconds * pace()):
                return Observation(Fault("asleep"))
        try:
            seen = _decode(self._lines.popleft())
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return Observation(Fault("garbled"))
        # The worker's own timing can only ever buy it the limit that it already had.
        return seen if 0 <= seen.seconds <= seconds else msgspec.structs.replace(seen, seconds=seconds)


def probe_sandbox(sandbox: Sandbox) -> None:
    """Refuse now if no worker can be confined."""
    with Session(sandbox, {}, Limits()) as session:
        session.start()
