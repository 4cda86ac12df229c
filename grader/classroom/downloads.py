"""Whose files are whose: a download as one delivery per student."""

import io
from collections import defaultdict
from collections.abc import Container
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.classroom import layouts
from grader.classroom.archives import (
    ARCHIVE,
    UNDECODED,
    Entry,
    UnreadableError,
    list_folder,
    list_zip,
)
from grader.classroom.layouts import PLAIN, Label
from grader.course import EXERCISES
from grader.errors import InputError, Problem
from grader.report.plain import printable

MAX_ENTRIES = 1_000_000  # in the download itself
MAX_ENCLOSING = 8  # folders and zips around the class
MAX_SECTIONS = 50  # classes' downloads side by side
MAX_UNPACKED = 128 << 20  # of archives held in memory for one student
MAX_ZIP_ENTRIES = 50_000  # in one student's archives; a virtual environment has thousands

# Folders of these names are parts of one student's work, and not students.
_PARTS = {"exercises", "src", "test", "tests", "circular_queue", *EXERCISES}


class Upload(NamedTuple):
    """A top-level file or folder."""

    label: Label
    path: str
    entries: list[Entry]

    def holds(self, path: str) -> bool:
        return f"{path}/".startswith(f"{self.path}/")


class Delivery(NamedTuple):
    """All that one student handed in, every attempt included."""

    id: str
    name: str
    uploads: list[Upload]

    @property
    def aliases(self) -> set[str]:
        return {alias for upload in self.uploads for alias in upload.label.aliases}


class Download(NamedTuple):
    layout: str
    deliveries: list[Delivery]  # by id
    others: list[Entry]  # nobody's

    @property
    def uploads(self) -> list[Upload]:
        return [upload for delivery in self.deliveries for upload in delivery.uploads]


def read_download(source: Path, encoding: str, skip: Container[str] = ()) -> Download:
    try:
        entries = [*list_folder(source, skip)] if source.is_dir() else list_zip(source, encoding)
    except UnreadableError:
        cause = "is not a folder or a complete zip; download it again, or unpack it first"
        raise InputError(Problem(cause, str(source))) from None
    if len(entries) > MAX_ENTRIES:
        raise InputError(Problem(f"holds more than {MAX_ENTRIES:,} files", str(source)))
    entries.sort(key=lambda entry: entry.path)
    download = _sort_out(entries, "", encoding, {source.stem, "submissions"}, MAX_ENCLOSING)
    download = _open_sections(download, encoding)
    if not download.deliveries:
        cause = (
            "holds no submissions: expected a platform's download, or one folder or zip per "
            "student (for a single submission, use `mazegrade check`)"
        )
        raise InputError(Problem(cause, str(source)))
    if any(UNDECODED.search(delivery.id) for delivery in download.deliveries):
        cause = (
            f"its file names are not {encoding}; give the zip as it was downloaded, and name "
            "their encoding, as in --encoding gbk or big5"
        )
        raise InputError(Problem(cause, str(source)))
    return download


def open_zip(entry: Entry, encoding: str) -> list[Entry] | None:
    """The entries of a zip within the download, or None if it is past the limits."""
    if entry.size > MAX_UNPACKED:
        return None
    data = entry.read()
    # Count the directory's records first: listing millions would take gigabytes.
    if data.count(b"PK\1\2") > MAX_ZIP_ENTRIES:
        return None
    return list_zip(io.BytesIO(data), encoding, f"{entry.path}/")


def _sort_out(
    entries: list[Entry], prefix: str, encoding: str, wrappers: set[str], depth: int
) -> Download:
    download = _label(entries, prefix)
    uploads = [up for up in download.uploads if any(it.kind == "file" for it in up.entries)]
    if download.layout != PLAIN or len(uploads) != 1 or not depth:
        return download
    # A lone folder or zip is either the only student or a wrapper around the class.
    only = uploads[0]
    inner = _sort_out(_inside(only, encoding), f"{only.path}/", encoding, wrappers, depth - 1)
    if inner.layout == PLAIN and not _is_class(inner, 1 if only.label.id in wrappers else 2):
        return download
    return inner._replace(others=inner.others + download.others)


def _inside(upload: Upload, encoding: str) -> list[Entry]:
    if upload.label.file.lower().endswith(".zip"):
        with suppress(UnreadableError):
            return open_zip(upload.entries[0], encoding) or []
    return [entry for entry in upload.entries if entry.path != upload.path]


def _open_sections(download: Download, encoding: str) -> Download:
    """A folder or zip that is itself a platform's download holds students, and is not one."""
    layout, _, others = download
    uploads = [upload for upload in download.uploads if not upload.label.by_hand]
    added = [upload for upload in download.uploads if upload.label.by_hand]
    if not 0 < len(added) <= MAX_SECTIONS:
        return download
    for upload in added:
        inner = Download(PLAIN, [], [])
        with suppress(InputError):  # a student's own file must not stop the class
            inner = _sort_out(_inside(upload, encoding), f"{upload.path}/", encoding, set(), 2)
        students = {it.label.id for it in inner.uploads if not it.label.by_hand}
        at_least = 1 if layouts.CHAOXING_EXPORT.search(upload.label.id) else 2
        if len(students) >= at_least and not _has_own_work(inner):
            layout = inner.layout if layout == PLAIN else layout
            uploads += inner.uploads
            others = others + inner.others
        else:
            uploads.append(upload)
    return Download(layout, _deliveries(uploads), others)


def _is_class(download: Download, at_least: int) -> bool:
    many = len(_bundles(download)) >= at_least or len(download.deliveries) > 2 * len(EXERCISES)
    return many and not _has_own_work(download)


def _bundles(download: Download) -> set[str]:
    labels = (upload.label for upload in download.uploads)
    return {label.id for label in labels if not label.file or ARCHIVE.search(label.file)}


def _has_own_work(download: Download) -> bool:
    loose = {entry.path.rpartition("/")[2].lower() for entry in download.others}
    return bool(loose & layouts.COURSE_FILES or _PARTS & {it.lower() for it in _bundles(download)})


def _label(entries: list[Entry], prefix: str) -> Download:
    groups: dict[str, list[Entry]] = defaultdict(list)
    tops: layouts.Tops = {}
    for entry in entries:
        top, below, _ = entry.path[len(prefix) :].partition("/")
        groups[top].append(entry)
        if top != ".." and (below or entry.kind != "clutter"):
            is_file = entry.kind == "file" or (entry.kind == "link" and ARCHIVE.search(top))
            tops[top] = entry if is_file and not below else None

    layout, labels = layouts.detect(tops)
    # Work that came by e-mail can be added to any download.
    claimed = dict(labels)
    labels += layouts.plain({top: entry for top, entry in tops.items() if top not in claimed})
    claimed = dict(labels)
    uploads = [Upload(label, prefix + top, groups.get(top, [])) for top, label in labels]
    others = [entry for top, group in groups.items() if top not in claimed for entry in group]
    return Download(layout, _deliveries(uploads), [it for it in others if it.kind != "folder"])


def _deliveries(uploads: list[Upload]) -> list[Delivery]:
    by_id: dict[str, list[Upload]] = defaultdict(list)
    for upload in uploads:
        by_id[upload.label.id].append(upload)
    return [Delivery(id_, _name(by_id[id_]), by_id[id_]) for id_ in sorted(by_id)]


def _name(uploads: list[Upload]) -> str:
    names = {upload.label.name for upload in uploads} - {""}
    if len(names) != 1 or UNDECODED.search(name := names.pop()):
        return ""
    return printable(name)
