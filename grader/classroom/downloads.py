"""Whose files are whose: a download as one delivery per student."""

import io
from collections import defaultdict
from collections.abc import Container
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
from grader.classroom.layouts import Label
from grader.course import EXERCISES
from grader.errors import InputError, Problem
from grader.report.plain import printable

PLAIN = "plain"
MAX_ENTRIES = 1_000_000  # in the download itself
MAX_ENCLOSING = 8  # folders and zips around the class
MAX_UNPACKED = 128 << 20  # of archives held in memory for one student
MAX_ZIP_ENTRIES = 50_000  # in one student's archives; a virtual environment has thousands

# Folders of these names are parts of one student's work, and not students.
_PARTS = {"exercises", "src", "test", "tests", "circular_queue", *EXERCISES}


class Upload(NamedTuple):
    """A top-level file or folder."""

    label: Label
    path: str
    entries: list[Entry]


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
    if not download.deliveries:
        cause = (
            "holds no submissions: expected a platform's download, or one folder or zip per "
            "student (for a single submission, use `mazegrade check`)"
        )
        raise InputError(Problem(cause, str(source)))
    if any(UNDECODED.search(delivery.id) for delivery in download.deliveries):
        cause = f"its file names are not {encoding}; name their encoding, as in --encoding gbk"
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
    uploads = [
        upload
        for delivery in download.deliveries
        for upload in delivery.uploads
        if any(entry.kind == "file" for entry in upload.entries)
    ]
    if download.layout != PLAIN or len(uploads) != 1 or not depth:
        return download
    # A lone folder or zip is either the only student or a wrapper around the class.
    only = uploads[0]
    inside = [entry for entry in only.entries if entry.path != only.path]
    if only.label.file.lower().endswith(".zip"):
        try:
            inside = open_zip(only.entries[0], encoding) or []
        except UnreadableError:
            return download
    inner = _sort_out(inside, f"{only.path}/", encoding, wrappers, depth - 1)
    if inner.layout == PLAIN and not _is_class(inner, 1 if only.label.id in wrappers else 2):
        return download
    return inner._replace(others=inner.others + download.others)


def _is_class(download: Download, at_least: int) -> bool:
    bundles = [
        delivery.id.lower()
        for delivery in download.deliveries
        if any(not up.label.file or ARCHIVE.search(up.label.file) for up in delivery.uploads)
    ]
    loose = {entry.path.rpartition("/")[2].lower() for entry in download.others}
    many = len(bundles) >= at_least or len(download.deliveries) > 2 * len(EXERCISES)
    return many and not _PARTS.intersection(bundles) and not loose & layouts.COURSE_FILES


def _label(entries: list[Entry], prefix: str) -> Download:
    groups: dict[str, list[Entry]] = defaultdict(list)
    tops: layouts.Tops = {}
    for entry in entries:
        top, below, _ = entry.path[len(prefix) :].partition("/")
        groups[top].append(entry)
        if top != ".." and (below or entry.kind != "clutter"):
            is_file = entry.kind == "file" or (entry.kind == "link" and ARCHIVE.search(top))
            tops[top] = entry if is_file and not below else None

    found = [(name, read(tops)) for name, read in layouts.PLATFORMS.items()]
    layout, labels = max([(PLAIN, []), *found], key=lambda each: len(each[1]))
    # Work that came by e-mail can be added to any download as a folder or zip of its own.
    claimed = {top for top, _ in labels}
    labels += layouts.plain(
        {
            top: entry
            for top, entry in tops.items()
            if top not in claimed and (layout == PLAIN or not entry or ARCHIVE.search(top))
        }
    )

    uploads: dict[str, list[Upload]] = defaultdict(list)
    for top, label in labels:
        uploads[label.id].append(Upload(label, prefix + top, groups.get(top, [])))
        claimed.add(top)
    deliveries = [Delivery(id_, _name(uploads[id_]), uploads[id_]) for id_ in sorted(uploads)]
    others = [entry for top, group in groups.items() if top not in claimed for entry in group]
    return Download(layout, deliveries, [entry for entry in others if entry.kind != "folder"])


def _name(uploads: list[Upload]) -> str:
    names = {upload.label.name for upload in uploads} - {""}
    if len(names) != 1 or UNDECODED.search(name := names.pop()):
        return ""
    return printable(name)
