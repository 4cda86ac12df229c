"""One student's Python files, held in memory."""

import hashlib
import os
from pathlib import Path

from msgspec import Struct

from grader.errors import InputError, Problem

MAX_FILES = 500
MAX_BYTES = 8 << 20  # of Python source in all

_CLUTTER = {"__macosx", "__pycache__", "site-packages", "node_modules", "venv"}


class Submission(Struct, frozen=True):
    id: str
    files: dict[str, bytes]  # by relative path, with forward slashes

    def digest(self) -> str:
        sha = hashlib.sha256()
        for name, source in sorted(self.files.items()):
            sha.update(b"%a %d %b" % (name, len(source), source))
        return sha.hexdigest()


def is_clutter(name: str) -> bool:
    """Whether a file or folder of this name was made by a tool and not by the student."""
    return name.startswith(".") or name.lower() in _CLUTTER


def is_source(name: str) -> bool:
    # Windows hides extensions, so Notepad users save `stack.py.txt` without knowing.
    return name.lower().endswith((".py", ".py.txt")) and not is_clutter(name)


def read_folder(folder: Path) -> Submission:
    """Read the source below `folder`. Links are not followed: they could lead to the answers."""
    if not folder.is_dir():
        cause = "is a file; give the folder that holds it" if folder.exists() else "no such folder"
        raise InputError(Problem(cause, str(folder)))
    files: dict[str, bytes] = {}
    size = 0
    for parent, folders, names in os.walk(folder, onerror=_refuse):
        folders[:] = sorted(name for name in folders if not _is_foreign(Path(parent, name)))
        for path in (Path(parent, name) for name in sorted(names) if is_source(name)):
            if path.is_symlink() or not path.is_file():
                continue
            size += path.stat().st_size
            if size > MAX_BYTES or len(files) == MAX_FILES:
                cause = f"holds more than {MAX_FILES} Python files or {MAX_BYTES >> 20} MB of them"
                raise InputError(Problem(cause, str(folder)))
            files[_encodable(path.relative_to(folder).as_posix())] = path.read_bytes()
    return Submission(_encodable(folder.resolve().name), files)


def _encodable(name: str) -> str:
    return name.encode(errors="backslashreplace").decode()


def _is_foreign(folder: Path) -> bool:
    return is_clutter(folder.name) or (folder / "pyvenv.cfg").exists()


def _refuse(error: OSError) -> None:
    raise InputError(Problem(str(error.strerror), error.filename))
