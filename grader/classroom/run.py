"""The `grade` command."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from grader.classroom import listing
from grader.classroom.adjustments import current_adjustments
from grader.classroom.archives import STATE
from grader.classroom.downloads import Download, read_download
from grader.classroom.folder import CLASS, Folder
from grader.classroom.gradebook import Column, fill, is_excused, score_column
from grader.classroom.listing import notice, tell
from grader.classroom.outputs import FEEDBACK, GRADEBOOK, OUTPUTS, find_changes, write_outputs
from grader.classroom.regrade import Regrade, Settings, Student
from grader.classroom.roster import Roster, read_roster
from grader.classroom.store import open_store
from grader.errors import InputError, Problem
from grader.results import Adjustment, Text
from grader.sandbox.backends import open_sandbox
from grader.suite.store import load_suite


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
    dry_run: bool = False,
    lang: str | None = None,
    backend: str = "auto",
) -> bool:
    """Grade the class in `source` into `out`. False if the grader failed on anyone."""
    _check_options(source, out, roster, column, encoding)
    inputs = [path for path in (source, roster, adjustments, mazes) if path]
    download = read_download(source, encoding, {str(path.resolve()) for path in (out, *inputs)})
    listed = read_roster(roster, encoding, download) if roster else None
    listing.show_source(source, download)
    if dry_run:
        listing.show_matching(download, listed, encoding)
        return True

    with open_sandbox(backend, probe=False) as sandbox:
        suite = load_suite(mazes, sandbox)
    tell(f"Assignment: {suite.file or 'the built-in one, which is public'}")
    target = score_column(listed.table, column, suite.title) if listed else None
    gradebook = f"{GRADEBOOK}{roster.suffix}" if roster else None

    with open_store(out) as store:
        folder = Folder(out, store)
        folder.refuse_to_touch(inputs)
        folder.refuse_foreign(CLASS, filter(None, [*OUTPUTS, gradebook]))
        folder.refuse_foreign(CLASS, [FEEDBACK] * (download.layout in ("Canvas", "Moodle")))
        ids = [delivery.id for delivery in download.deliveries] + (listed.absent if listed else [])
        adjusted = current_adjustments(adjustments, out, store, encoding, ids)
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
            extra[gradebook] = fill(listed, target, scores, suite.max_score).encode(
                encoding, "replace"
            )
            notices += _gradebook_notices(listed, target, suite.max_score)
        changes = find_changes(regrade)
        names = write_outputs(regrade, notices, changes, extra)
        listing.show_outcome(regrade, notices, changes)
    if target:
        tell(f'Scores are in the column "{target.title}" of {gradebook}')
    tell(f"Results: {out / names[0]}, with {', '.join(names[1:])}, students/ and sources/")
    return all(summary.status != "grader-error" for summary in regrade.summaries.values())


def _check_options(
    source: Path, out: Path, roster: Path | None, column: str | None, encoding: str
) -> None:
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(Problem(f"--encoding {encoding} is unknown; try gbk or big5")) from None
    if column and not roster:
        raise InputError(Problem("--column names a column of the roster; give --roster too"))
    if out.exists() and not out.is_dir():
        raise InputError(Problem("is a file; --out takes a folder", str(out)))
    here, there = source.resolve(), out.resolve()
    written = (there / name for name in ("students", "sources", STATE))
    if here == there or any(map(here.is_relative_to, written)):
        cause = "the results would be written among the submissions; choose another --out"
        raise InputError(Problem(cause, str(source)))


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


def _gradebook_notices(roster: Roster, column: Column, max_score: float) -> Iterator[Text]:
    if column.maximum and column.maximum != max_score:
        yield Text("classroom.scaled", {"ours": f"{max_score:g}", "theirs": f"{column.maximum:g}"})
    yield from notice("excused", [s for s, row in roster.rows.items() if is_excused(row, column)])


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 60)  # Windows can wait on no more
