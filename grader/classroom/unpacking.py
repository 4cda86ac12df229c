"""From all that a student handed in to the one submission that counts, or the reason for none."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from grader.classroom.archives import ARCHIVE, Entry, UnreadableError, legible
from grader.classroom.downloads import MAX_UNPACKED, MAX_ZIP_ENTRIES, Delivery, Upload, open_zip
from grader.classroom.layouts import COURSE_FILES, Label
from grader.course import EXERCISES
from grader.files import SKELETONS
from grader.results import Text
from grader.submission import MAX_BYTES, MAX_FILES, is_clutter, is_source

MAX_DEPTH = 5  # of zips within zips
UNOPENED = "not opened"

_RESUBMITTED = re.compile(r"(-\d{1,3}|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})+(?=\.\w+$)")
_NON_ASCII_MODULE = re.compile(rb"(?m)^[ \t]*(?:from|import) +[\w.]*?(\w*[\x80-\xff][^\s.,]*)")


class Work(NamedTuple):
    files: dict[str, bytes]  # empty if there is nothing to grade
    problem: Text | None  # why a person must look
    labels: list[Label]  # of the uploads that count
    uses: dict[str, str]  # what became of each file of the download


class _UnsettledError(Exception):
    def __init__(self, key: str, **values: str | int) -> None:
        safe = {name: legible(str(value))[:200] for name, value in values.items()}
        self.reason = Text(f"classroom.{key}", {**safe})


class _Source(NamedTuple):
    bundle: str  # the archive or upload that it came in
    path: str
    code: bytes


class _Reader:
    """Collects one student's files, within limits that hold for all of them together."""

    def __init__(self, encoding: str) -> None:
        self.encoding = encoding
        self.uses: dict[str, str] = {}
        self.passed_over: list[tuple[str, Entry]] = []
        self.unopened: dict[str, _UnsettledError] = {}  # archives, by their place in the download
        self.files = self.code_bytes = self.zip_bytes = self.zip_entries = 0

    def upload(self, upload: Upload, name: str) -> list[_Source]:
        bundle = "" if name else upload.path.rpartition("/")[2]
        return self._read(upload.entries, upload.path, name, bundle, 0)

    def _read(
        self, entries: list[Entry], root: str, name: str, bundle: str, depth: int
    ) -> list[_Source]:
        sources = []
        for entry in entries:
            path = (name + entry.path[len(root) :]).lstrip("/") or entry.path.rpartition("/")[2]
            try:
                sources += self._entry(entry, path, bundle, depth)
            except UnreadableError:
                if ARCHIVE.search(path):
                    self._leave(entry, _UnsettledError("unreadable", file=path))
                elif depth:
                    raise  # none of a damaged zip counts
                else:
                    raise _UnsettledError("unreadable", file=path) from None
        return sources

    def _leave(self, archive: Entry, reason: _UnsettledError) -> None:
        while self.uses and next(reversed(self.uses)).startswith(f"{archive.path}/"):
            self.uses.popitem()
        self.uses[archive.path] = UNOPENED
        self.unopened[archive.path] = reason

    def _entry(self, entry: Entry, path: str, bundle: str, depth: int) -> list[_Source]:
        name = path.rpartition("/")[2]
        if entry.kind == "escapes":
            raise _UnsettledError("escapes", file=path)
        if entry.kind == "folder":
            return []
        if entry.kind == "clutter" or is_clutter(name):
            self.uses[entry.path] = "clutter"
        elif entry.kind == "file" and ARCHIVE.search(name):
            return self._archive(entry, path, depth)
        elif entry.kind == "file" and is_source(name):
            self.files += 1
            self.code_bytes += entry.size
            if self.files > MAX_FILES or self.code_bytes > MAX_BYTES:
                raise _UnsettledError("too-much-code", files=MAX_FILES, megabytes=MAX_BYTES >> 20)
            code = entry.read()
            self.uses[entry.path] = "source"
            return [_Source(bundle, path, code)]
        else:
            self.uses[entry.path] = "not Python" if entry.kind == "file" else "link, not followed"
            self.passed_over.append((path, entry))
        return []

    def _archive(self, entry: Entry, path: str, depth: int) -> list[_Source]:
        if not path.lower().endswith(".zip"):
            self._leave(entry, _UnsettledError("other-archive", file=path))
            return []
        self.zip_bytes += entry.size
        within = depth < MAX_DEPTH and self.zip_bytes <= MAX_UNPACKED
        entries = open_zip(entry, self.encoding) if within else None
        self.zip_entries += len(entries or ())
        if entries is None or self.zip_entries > MAX_ZIP_ENTRIES:
            limits = {"megabytes": MAX_UNPACKED >> 20, "files": MAX_ZIP_ENTRIES, "depth": MAX_DEPTH}
            raise _UnsettledError("archive-too-big", file=path, **limits)
        self.uses[entry.path] = "unpacked"
        self.passed_over.append((path, entry))
        return self._read(entries, entry.path, path, path, depth + 1)


def unpack(delivery: Delivery, encoding: str) -> Work:
    latest = max(upload.label.when for upload in delivery.uploads)
    current = [upload for upload in delivery.uploads if upload.label.when in ("", latest)]
    reader = _Reader(encoding)
    for upload in delivery.uploads:
        use = "receipt" if upload.label.receipt else "unread" if upload in current else "superseded"
        reader.uses |= {entry.path: use for entry in upload.entries if entry.kind != "folder"}
    labels = [upload.label for upload in current]
    try:
        if len({upload.label.name for upload in delivery.uploads} - {""}) > 1:
            raise _UnsettledError("shared-id")
        sources = _read_attempt(current, reader)
        _refuse_unopened(sources, reader, current)
        lost = delivery.name and any(up.label.file or not up.entries for up in current)
        if not (sources or reader.passed_over or latest or lost):
            return Work({}, None, labels, reader.uses)
        _refuse_rivals(sources)
        _refuse_gaps(sources, reader, [up for up in delivery.uploads if up not in current])
    except _UnsettledError as error:
        return Work({}, error.reason, labels, reader.uses)
    # The name of a zip that holds everything says nothing, so it is left out.
    bundle = f"{sources[0].bundle}/"
    cut = (
        len(bundle) if all(s.path.startswith(bundle) for s in sources) and ".zip/" in bundle else 0
    )
    files = {legible(source.path[cut:]): source.code for source in sources}
    return Work(files, None, labels, reader.uses)


def _read_attempt(uploads: list[Upload], reader: _Reader) -> list[_Source]:
    """Canvas numbers a name that it has seen before, and the newest upload takes the name back."""
    sources: list[_Source] = []
    newest: dict[str, list[_Source]] = {}
    shut = set()  # an older upload never stands in for one that could not be opened
    for upload in sorted(uploads, key=_age, reverse=True):
        label = upload.label
        name = _RESUBMITTED.sub("", label.file) if label.serial else label.file
        if label.receipt:
            continue
        if not label.serial or name.lower() not in newest:
            newest[name.lower()] = reader.upload(upload, name)
            sources += newest[name.lower()]
            if reader.unopened and any(upload.holds(path) for path in reader.unopened):
                shut.add(name.lower())
        elif name.lower() in shut or (
            _peek(upload, name, reader.encoding) <= _answered(newest[name.lower()])
        ):
            reader.uses |= {entry.path: "superseded" for entry in upload.entries}
        else:  # `part-1.py` and `part-2.py` are not two attempts
            sources += reader.upload(upload, label.file)
    return sources


def _age(upload: Upload) -> tuple[int, int, str]:
    return upload.label.serial, len(upload.label.file), upload.label.file


def _peek(upload: Upload, name: str, encoding: str) -> set[str]:
    """The exercises that an older upload answers."""
    with suppress(_UnsettledError):
        return _answered(_Reader(encoding).upload(upload, name))
    return set()


def _answered(sources: list[_Source]) -> set[str]:
    written = [source for source in sources if not _is_skeleton(source)]
    names = {_file_name(source.path) for source in written}
    return {
        exercise.file
        for exercise in EXERCISES.values()
        if exercise.file in names
        or any(re.search(rf"(class|def) +{exercise.defines}\b".encode(), s.code) for s in written)
    }


def _refuse_unopened(sources: list[_Source], reader: _Reader, uploads: list[Upload]) -> None:
    """A closed archive could hold what is missing, unless staff put a folder beside it."""
    if not reader.unopened or _answered(sources) == COURSE_FILES:
        return
    read = [up for up in uploads if any(reader.uses.get(it.path) == "source" for it in up.entries)]
    for path, reason in reader.unopened.items():
        added = (up.label.by_hand and not up.label.file and not up.holds(path) for up in read)
        if not any(added) and ARCHIVE.sub("", path) not in {up.path for up in read}:
            raise reason


def _refuse_rivals(sources: list[_Source]) -> None:
    """Depth ranks the copies within one folder or archive. Nothing ranks those of two."""
    if len({_file_name(source.path) for source in sources}) == len(sources):
        return
    by_path: dict[str, _Source] = {}
    copies: dict[str, dict[str, _Source]] = defaultdict(dict)
    for source in sorted(sources, key=lambda source: source.path.count("/")):
        if _text(by_path.setdefault(source.path, source)) != _text(source):
            raise _UnsettledError("two-copies", file=source.path)
        if (name := _file_name(source.path)) in COURSE_FILES and not _is_skeleton(source):
            copies[name].setdefault(source.bundle, source)
    for name, rivals in copies.items():
        if len({_text(source) for source in rivals.values()}) > 1:
            raise _UnsettledError("two-copies", file=name)


def _refuse_gaps(sources: list[_Source], reader: _Reader, earlier: list[Upload]) -> None:
    """An exercise scores zero as missing only if nothing else could be the student's answer."""
    if not sources:
        names = ", ".join(path for path, _ in reader.passed_over[-5:])
        raise _UnsettledError("no-python", files=names) if names else _UnsettledError("no-files")
    # A name in the wrong encoding matters only to an import, and may decode without an error.
    paths = "/".join(source.path for source in sources).encode(errors="surrogatepass")
    if not paths.isascii():
        modules = (name for source in sources for name in _NON_ASCII_MODULE.findall(source.code))
        if any(name not in paths for name in modules):
            raise _UnsettledError("garbled-module")
    missing = COURSE_FILES - _answered(sources)
    if not missing:
        return
    for path, entry in reader.passed_over:
        stem = path.rpartition("/")[2].lower().partition(".")[0]
        named = f"{stem}.py" in missing and not ARCHIVE.search(path)
        if named or entry.kind == "link" or path.lower().endswith(".ipynb"):
            raise _UnsettledError("work-elsewhere", missing=min(missing), file=path)
    for upload in earlier:
        if lost := missing & _peek(upload, upload.label.file, reader.encoding):
            raise _UnsettledError("partial-attempt", missing=", ".join(sorted(lost)))


def _file_name(path: str) -> str:
    return path.rpartition("/")[2].lower().removesuffix(".txt")


def _text(source: _Source) -> bytes:
    return source.code.replace(b"\r\n", b"\n")


def _is_skeleton(source: _Source) -> bool:
    name = _file_name(source.path)
    return name in COURSE_FILES and source.code in _skeletons(name)


@cache
def _skeletons(name: str) -> tuple[bytes, bytes]:
    code = (SKELETONS / name).read_bytes().replace(b"\r\n", b"\n")
    return code, code.replace(b"\n", b"\r\n")
