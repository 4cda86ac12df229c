"""A folder or a zip as one flat list of entries. Nothing is extracted and no link is followed."""

import os
import re
import stat
from collections.abc import Callable, Container, Iterator
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Literal, NamedTuple

from grader.report.plain import printable
from grader.submission import is_clutter

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

ARCHIVE = re.compile(r"(?i)\.(zip|zipx|rar|7z|tgz|tar|(tar\.)?(gz|bz2|xz|zst))$")
UNDECODED = re.compile("[\udc80-\udcff]")  # bytes of a name that its encoding does not explain
STATE = ".mazegrade"  # marks a folder of results

Kind = Literal["file", "folder", "link", "clutter", "escapes"]


class UnreadableError(Exception):
    """A file or archive is damaged, locked or packed in a way that we do not read."""


class Entry(NamedTuple):
    path: str  # from the top of the download, with forward slashes
    kind: Kind
    size: int = 0
    read: Callable[[], bytes] = bytes


def legible(text: str) -> str:
    """Names as they are shown everywhere: an undecoded byte is `%B3`."""
    return printable(UNDECODED.sub(lambda byte: f"%{ord(byte[0]) & 0xFF:02X}", text))


def list_folder(folder: Path, skip: Container[str]) -> Iterator[Entry]:
    """All below `folder`, but for the absolute paths in `skip` and any folder of results."""
    pending = [(str(folder.resolve()), "")]
    while pending:
        place, prefix = pending.pop()
        try:
            items = {item.name: item for item in os.scandir(place)}
        except OSError:
            if not prefix:
                raise
            yield Entry(prefix[:-1], "file", 0, partial(_read_file, place))
            continue
        if prefix and ("pyvenv.cfg" in items or STATE in items):
            if STATE not in items:
                yield Entry(prefix[:-1], "clutter")
            continue
        if prefix:
            yield Entry(prefix[:-1], "folder")
        for name, item in items.items():
            if item.path in skip:
                continue
            if is_clutter(name):
                yield Entry(prefix + name, "clutter")
            elif item.is_dir(follow_symlinks=False):
                pending.append((item.path, f"{prefix}{name}/"))
            elif item.is_file(follow_symlinks=False):
                size = item.stat().st_size
                yield Entry(prefix + name, "file", size, partial(_read_file, item.path))
            else:
                yield Entry(prefix + name, "link")


def list_zip(file: Path | IO[bytes], encoding: str, prefix: str = "") -> list[Entry]:
    import zipfile

    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, ValueError, NotImplementedError, EOFError, OverflowError) as error:
        raise UnreadableError from error
    names = [(_name(member, encoding), member) for member in archive.infolist()]
    members = [
        (tuple(part for part in name.split("/") if part not in ("", ".")), name, member)
        for name, member in names
    ]
    environments = {parts[:-1] for parts, name, _ in members if name.endswith("/pyvenv.cfg")}
    entries, clutter = [], set()
    for parts, name, member in members:
        path = prefix + "/".join(parts)
        if ".." in parts:
            entries.append(Entry(path, "escapes"))
        elif depth := _clutter_depth(parts, environments):
            clutter.add(prefix + "/".join(parts[:depth]))
        elif stat.S_ISLNK(member.external_attr >> 16):
            entries.append(Entry(path, "link"))
        elif name.endswith("/"):
            entries += [Entry(path, "folder")] if parts else []
        elif parts:
            entries.append(Entry(path, "file", member.file_size, partial(_unzip, archive, member)))
    return entries + [Entry(path, "clutter") for path in sorted(clutter)]


def _name(member: "ZipInfo", encoding: str) -> str:
    name = member.orig_filename
    if not (member.flag_bits & 0x800 or name.isascii()):
        raw = name.encode("cp437")
        name = raw.decode(encoding, "surrogateescape")
        if UNDECODED.search(name):
            # In Big5, GBK and Shift JIS a character's second byte may be that of a backslash.
            raw = re.sub(rb"[\x81-\xfe].", lambda pair: pair[0].replace(b"\\", b"%5C"), raw)
            name = raw.decode(encoding, "surrogateescape")
    return name.replace("\\", "/")


def _clutter_depth(parts: tuple[str, ...], environments: set[tuple[str, ...]]) -> int:
    for depth, part in enumerate(parts[:32], 1):
        if is_clutter(part) or (environments and parts[:depth] in environments):
            return depth
    return 0


def _unzip(archive: "ZipFile", member: "ZipInfo") -> bytes:
    import zipfile

    # Only these two methods let `read` bound the memory, whatever size the archive claims.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableError
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except MemoryError:
        raise
    except Exception as error:  # damage shows as any of half a dozen types
        raise UnreadableError from error


def _read_file(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (a Path a file doubles the time)
            return file.read()
    except OSError as error:
        raise UnreadableError from error
