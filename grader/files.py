"""Where the bundled files are, and how ours are written."""

import os
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries the course material inside the package; a checkout keeps it at the top.
DATA = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent
SKELETONS = DATA / "exercises"
REFERENCE = DATA / "reference"
BUILT_IN_ASSIGNMENT = DATA / "mazes.yaml"


def cache_folder() -> Path:
    """The user's own folder for what can be made again. It may not exist or be writable."""
    import platformdirs

    return platformdirs.user_cache_path("mazegrade", appauthor=False)


def files_below(root: Path, without: str) -> Iterator[Path]:
    """In the same order everywhere, leaving out bytecode and folders named `without`."""
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(set(folders) - {"__pycache__", without})
        yield from (Path(folder, name) for name in sorted(names))


def write(path: Path, content: str | bytes) -> None:
    """Replace `path` whole or not at all, so that a kill or a full disk damages nothing."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}.part")
    try:
        draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from None
