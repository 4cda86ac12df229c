"""The `grade` command."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from grader.classroom import listing
from grader.classroom.adjustments import adjustments_file, read_adjustments, remember_adjustments
from grader.classroom.archives import STATE
from grader.classroom.downloads import Download, read_download
from grader.classroom.folder import CLASS, Folder
from grader.classroom.gradebook import Column, fill, is_excused, score_column
from grader.classroom.listing import notice, tell
from grader.classroom.outputs import FEEDBACK, GRADEBOOK, OUTPUTS, find_changes, write_outputs
from grader.classroom.regrade import Regrade, Settings, Student
from grader.classroom.roster import Roster, read_roster
from grader.classroom.store import Store, open_store
from grader.classroom.unpacking import UNOPENED
from grader.course import Points
from grader.errors import InputError, Problem
from grader.results import Adjustment, Text
from grader.sandbox.backends import open_sandbox
from grader.suite.store import assignment_file, load_suite


def grade_class(
    *,
    source: Path,
    out: Path,
    mazes: Path | None = None,
    jobs: int | None = None,
    roster: Path | None = None,
    column: str | None = None,
    adjustments: Path | None = None,
    encoding: str = "utf-8",
    roster_encoding: str = "utf-8",
    dry_run: bool = False,
    lang: str | None = None,
    backend: str = "auto",
) -> bool:
    """Grade the class in `source` into `out`. False if the grader failed on anyone."""
    _check_encodings(encoding, roster_encoding)
    _check_options(source, out, roster, column)
    inputs = [path for path in (source, roster, adjustments, mazes) if path]
    download = read_download(source, encoding, {str(path.resolve()) for path in (out, *inputs)})
    listed = read_roster(roster, roster_encoding, download) if roster else None
    listing.show_source(source, download)
    if dry_run:
        listing.show_matching(download, listed, encoding)
        with open_store(out, create=False) as store:
            if listed:
                from grader.assignment.load import load_assignment

                title = load_assignment(assignment_file(mazes)).title
                listing.show_column(_column(listed, column, title, store))
            if adjustments := adjustments_file(adjustments, out, store):
                adjusted = read_adjustments(adjustments, _ids(download, listed, store))
                tell(f"Adjustments: {sum(map(len, adjusted.values()))} in {adjustments}")
        return True

    with open_sandbox(backend, probe=False) as sandbox:
        suite = load_suite(mazes, sandbox)
    tell(f"Assignment: {suite.file or 'the built-in one, which is public'}")
    gradebook = f"{GRADEBOOK}{roster.suffix}" if roster else None

    with open_store(out) as store:
        folder = Folder(out, store)
        folder.refuse_to_touch(inputs)
        folder.refuse_foreign(CLASS, filter(None, [*OUTPUTS, gradebook]))
        folder.refuse_foreign(CLASS, [FEEDBACK] * (download.layout in ("Canvas", "Moodle")))
        target = _column(listed, column, suite.title, store) if listed else None
        adjusted = {}
        if adjustments := adjustments_file(adjustments, out, store):
            adjusted = read_adjustments(adjustments, _ids(download, listed, store))
            remember_adjustments(adjustments, out, store)
        if target:
            store.remember(f"column of {suite.title}", target.title.encode())
        students = _students(download, listed, adjusted)
        settings = Settings(suite, sandbox.name, lang or suite.language, encoding)
        regrade = Regrade(students, settings, store, folder)
        hidden = not sys.stderr.isatty()
        with click.progressbar(length=len(students), file=sys.stderr, hidden=hidden) as bar:
            regrade.run(jobs or _cores(), bar.update)
        regrade.uses += listing.others(download)

        notices = [*listing.matching_notices(download, listed), *_notices(regrade, download)]
        extra = {}
        if listed and target and gradebook:
            scores = {s: it.score for s, it in regrade.summaries.items() if it.score is not None}
            filled = fill(listed, target, scores, suite.max_score)
            extra[gradebook] = filled.encode(roster_encoding, "replace")
            notices += _gradebook_notices(listed, target, scores, suite.max_score)
        stale = [name for name in folder.names(CLASS) if name.startswith(GRADEBOOK) and not roster]
        changes = find_changes(regrade)
        names = write_outputs(regrade, notices, changes, extra)
        listing.show_outcome(regrade, notices, changes)
    if target:
        listing.show_column(target)
    for name in stale:
        tell(f"Note: {name} was removed, as no --roster was given; give it to fill one in again")
    tell(f"Results: {out / names[0]}, with {', '.join(names[1:])}, students/ and sources/")
    return all(summary.status != "grader-error" for summary in regrade.summaries.values())


def _check_encodings(names: str, roster: str) -> None:
    for option, encoding in (("--encoding", names), ("--roster-encoding", roster)):
        try:
            "".encode(encoding)
        except LookupError:
            raise InputError(Problem(f"{option} {encoding} is unknown; try gbk or big5")) from None
    if "/".encode(names) != b"/":
        cause = f"names in archives are never {names}; for the roster, use --roster-encoding"
        raise InputError(Problem(cause))


def _check_options(source: Path, out: Path, roster: Path | None, column: str | None) -> None:
    if column and not roster:
        raise InputError(Problem("--column names a column of the roster; give --roster too"))
    if out.exists() and not out.is_dir():
        raise InputError(Problem("is a file; --out takes a folder", str(out)))
    here, there = source.resolve(), out.resolve()
    written = (there / name for name in ("students", "sources", STATE))
    if here == there or any(map(here.is_relative_to, written)):
        cause = "the results would be written among the submissions; choose another --out"
        raise InputError(Problem(cause, str(source)))


def _column(roster: Roster, wanted: str | None, title: str, store: Store) -> Column:
    return score_column(roster, wanted, title, store.setting(f"column of {title}").decode())


def _ids(download: Download, roster: Roster | None, store: Store) -> dict[str, set[str]]:
    """Everyone who can be adjusted, and their other ids."""
    # A partial download does not make the other students' adjustments wrong.
    ids: dict[str, set[str]] = {student: set() for student in store.ever_graded()}
    ids |= {delivery.id: delivery.aliases for delivery in download.deliveries}
    for student, aliases in roster.aliases.items() if roster else ():
        ids.setdefault(student, set()).update(aliases)
    return ids


def _students(
    download: Download, roster: Roster | None, adjusted: dict[str, list[Adjustment]]
) -> list[Student]:
    deliveries = {delivery.id: delivery for delivery in download.deliveries}
    names = {delivery.id: delivery.name for delivery in download.deliveries}
    for student, name in roster.names.items() if roster else ():
        names[student] = name or names.get(student, "")
    return [
        Student(student, names[student], deliveries.get(student), adjusted.get(student, []))
        for student in sorted(names)
    ]


def _notices(regrade: Regrade, download: Download) -> Iterator[Text]:
    suite = regrade.settings.suite
    if not suite.file:
        yield Text("classroom.built-in")
    elif suite.public_seed:
        yield Text("classroom.public-seed")
    if regrade.settings.backend == "none":
        yield Text("classroom.unconfined")
    present = {delivery.id for delivery in download.deliveries}
    yield from notice("departed", regrade.store.ever_graded() - present)
    idle = [
        s.id for s in regrade.students if s.adjustments and regrade.summaries[s.id].score is None
    ]
    yield from notice("not-adjusted", idle)
    shut = {student for student, _, use in regrade.uses if use == UNOPENED}
    yield from notice("unopened", [s for s in shut if regrade.summaries[s].score is not None])


def _gradebook_notices(
    roster: Roster, column: Column, scores: dict[str, Points], max_score: float
) -> Iterator[Text]:
    if roster.is_worksheet:
        yield from notice("above-maximum", [s for s in roster.rows if scores.get(s, 0) > max_score])
    if column.maximum and column.maximum != max_score:
        yield Text("classroom.scaled", {"ours": f"{max_score:g}", "theirs": f"{column.maximum:g}"})
    yield from notice("excused", [s for s, row in roster.rows.items() if is_excused(row, column)])


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 60)  # Windows can wait on no more
