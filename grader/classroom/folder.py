"""The folder of results: writes each file whole, only when stale, and only over our own."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO

from grader.classroom.archives import STATE
from grader.classroom.store import Store
from grader.errors import InputError, Problem

CLASS = ""  # the owner of the files that are about everyone

Content = bytes | Callable[[IO[bytes]], object]


class Folder:
    def __init__(self, root: Path, store: Store) -> None:
        self.root, self._db = root, store.db
        self._known: dict[str, dict[str, tuple[str, int, int]]] = defaultdict(dict)
        for path, owner, *state in self._db.execute("SELECT * FROM files"):
            self._known[owner][path] = tuple(state)

    def owners(self) -> list[str]:
        return [owner for owner in self._known if owner != CLASS]

    def names(self, owner: str) -> list[str]:
        return [*self._known[owner]]

    def refuse_to_touch(self, paths: Iterable[Path]) -> None:
        """Stop if one of the user's inputs is a file that a run would replace."""
        ours = {name for files in self._known.values() for name in files}
        for path in paths:
            with suppress(ValueError):
                if path.resolve().relative_to(self.root.resolve()).as_posix() in ours:
                    cause = "is written by each run; move it out of the results folder first"
                    raise InputError(Problem(cause, str(path)))

    def refuse_foreign(self, owner: str, names: Iterable[str]) -> None:
        for name in names:
            if name not in self._known[owner] and os.path.lexists(path := f"{self.root}/{name}"):
                cause = "is in the way and is not mazegrade's; move it, or choose another --out"
                raise InputError(Problem(cause, path))

    def is_fresh(self, owner: str, name: str, stamp: str) -> bool:
        try:
            return self._known[owner].get(name) == self._state(name, stamp)
        except OSError:
            return False

    def write(self, owner: str, stamp: str, files: Mapping[str, Content]) -> None:
        """Bring these files up to date. `stamp` stands for all that their content depends on."""
        stale = [name for name in files if not self.is_fresh(owner, name, stamp)]
        self.refuse_foreign(owner, stale)
        self._record(owner, dict.fromkeys(stale, ("", 0, 0)))
        for name in stale:
            self._replace(name, files[name])
        self._record(owner, {name: self._state(name, stamp) for name in stale})

    def keep_only(self, owner: str, names: Collection[str]) -> None:
        for name in [name for name in self._known[owner] if name not in names]:
            (self.root / name).unlink(missing_ok=True)
            with suppress(OSError):  # the first folder that is not empty ends this
                for parent in Path(name).parents[:-1]:
                    (self.root / parent).rmdir()
            del self._known[owner][name]
            with self._db:
                self._db.execute("DELETE FROM files WHERE path = ?", [name])

    def set_aside(self, owner: str, place: str, result: bytes) -> None:
        """Move a student's files to `place`, for good."""
        if (self.root / place / "result.json").exists():  # written last, so all is there
            return
        for name in self._known[owner]:
            inner = name.split("/", 2)[2] if name.count("/") > 1 else "report.html"
            target = self.root / place / inner
            if (self.root / name).exists() and not target.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                (self.root / name).rename(target)
        self._replace(f"{place}/result.json", result)

    def _state(self, name: str, stamp: str) -> tuple[str, int, int]:
        status = os.lstat(f"{self.root}/{name}")
        return stamp, status.st_size, status.st_mtime_ns

    def _record(self, owner: str, states: Mapping[str, tuple[str, int, int]]) -> None:
        self._known[owner] |= states
        rows = [(name, owner, *state) for name, state in states.items()]
        if rows:
            with self._db:
                self._db.executemany("REPLACE INTO files VALUES (?, ?, ?, ?, ?)", rows)

    def _replace(self, name: str, content: Content) -> None:
        # One draft, out of sight: a killed run leaves nothing half-written among the results.
        draft, path = self.root / STATE / "draft", self.root / name
        try:
            with draft.open("wb") as file:
                file.write(content) if isinstance(content, bytes) else content(file)
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.replace(path)
        except OSError as error:
            draft.unlink(missing_ok=True)
            raise OSError(error.errno, error.strerror, str(path)) from None
