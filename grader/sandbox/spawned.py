"""The portable back ends: a new process for each worker, plain or holding WebAssembly."""

import queue
import subprocess
import sys
import threading
from contextlib import suppress

import psutil

from grader.errors import GraderError
from grader.sandbox.process import command, environment

ENGINE_MEMORY = 64 << 20  # what Python itself takes inside WebAssembly


class SpawningSandbox:
    def __init__(self, eryx_folder: str | None) -> None:
        self._eryx_folder = eryx_folder
        self.name = "wasm" if eryx_folder else "none"
        self.slowdown = 2.5 if eryx_folder else 1.0
        self._spare: _Spawned | None = None

    def start(self, memory: int) -> "_Spawned":
        if self._spare and self._spare.memory != memory:
            self.close()
        # Starting takes longer than most work, so the next worker starts while this one runs.
        process, self._spare = self._spare or self._spawn(memory), None
        self._spare = self._spawn(memory)
        return process

    def _spawn(self, memory: int) -> "_Spawned":
        if self._eryx_folder:
            total = str(min(memory + ENGINE_MEMORY, (1 << 32) - 1))
            return _Spawned(command("child", "wasm", self._eryx_folder, total), memory, 1 << 30)
        return _Spawned(command("child", "plain"), memory, 32 << 20)

    def close(self) -> None:
        if self._spare:
            self._spare.kill()
        self._spare = None


class _Spawned:
    def __init__(self, arguments: list[str], memory: int, overhead: int) -> None:
        self.memory, self._ceiling = memory, memory + overhead
        # Ctrl-C is for the grader, which then ends its workers; it must not look like a crash.
        apart = subprocess.CREATE_NEW_PROCESS_GROUP if sys.platform == "win32" else 0
        try:
            self._child = subprocess.Popen(
                arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                env=environment("PATH", "TEMP", "TMPDIR"), bufsize=0,
                start_new_session=True, creationflags=apart,
            )  # fmt: skip
            self._usage = psutil.Process(self._child.pid)
        except (OSError, psutil.Error) as error:
            raise GraderError(f"cannot start a worker: {error}") from error
        # Pipes cannot be polled on Windows, so threads do the waiting.
        self._chunks: queue.Queue[bytes] = queue.Queue(64)
        self._threads = [threading.Thread(target=self._read, daemon=True)]
        self._threads[0].start()

    def _read(self) -> None:
        assert self._child.stdout
        with suppress(OSError), self._child.stdout as replies:
            while chunk := replies.read(1 << 16):
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def _write(self, data: bytes) -> None:
        assert self._child.stdin
        with suppress(OSError, ValueError):
            while data:
                data = data[self._child.stdin.write(data) :]

    def send(self, data: bytes) -> None:
        self._threads.append(threading.Thread(target=self._write, args=(data,), daemon=True))
        self._threads[-1].start()

    def receive(self, timeout: float) -> bytes | None:
        try:
            return self._chunks.get(timeout=timeout)
        except queue.Empty:
            return None

    def cpu_seconds(self) -> float:
        with suppress(psutil.Error):
            return float(sum(self._usage.cpu_times()[:2]))
        return 0

    def over_memory(self) -> bool:
        with suppress(psutil.Error):
            usage = self._usage.memory_info()
            return bool(max(usage.rss, getattr(usage, "private", 0)) > self._ceiling)
        return False

    def kill(self) -> None:
        assert self._child.stdin
        self._child.kill()
        self._child.wait()
        for thread in self._threads:
            for _ in range(200):  # the reader may be waiting for room in the queue
                self.receive(0)
                thread.join(0.01)
                if not thread.is_alive():
                    break
        self._child.stdin.close()
