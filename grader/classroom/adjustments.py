"""Points that the teacher gives or takes by hand: a CSV of student, points and reason."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from grader.classroom.roster import ID_HEADINGS, STUDENT_HEADINGS, id_key
from grader.classroom.store import Store
from grader.classroom.tables import SAVE_AS, heading, number_in, read_table
from grader.errors import InputError, Problem
from grader.results import Adjustment, total

_COLUMNS = (
    (*STUDENT_HEADINGS, *ID_HEADINGS),
    ("points", "adjustment", "分数", "分數", "调整", "調整"),
    ("reason", "原因", "理由"),
)


def adjustments_file(path: Path | None, out: Path, store: Store) -> Path | None:
    """A file that was named once is remembered, so that a regrade cannot drop it by accident."""
    usual = out / "adjustments.csv"
    if not path and (remembered := store.setting("adjustments")):
        path = Path(os.fsdecode(remembered))
        if usual.exists() or not path.exists():
            cause = "held the last run's adjustments; name the file to use now with --adjustments"
            raise InputError(Problem(cause, str(path)))
    return path or (usual if usual.exists() else None)


def remember_adjustments(path: Path, out: Path, store: Store) -> None:
    is_usual = path.resolve() == (out / "adjustments.csv").resolve()
    store.remember("adjustments", b"" if is_usual else os.fsencode(path.resolve()))


def read_adjustments(
    path: Path, students: Mapping[str, Iterable[str]]
) -> dict[str, list[Adjustment]]:
    """`students` has each student's id in the results, and any other ids of theirs."""
    table = read_table(
        path,
        "utf-8",
        lambda titles: all(titles.intersection(names) for names in _COLUMNS),
        "the columns student, points and reason",
        SAVE_AS,
    )
    titles = [heading(cell) for cell in table.header.cells]
    columns = [next(titles.index(it) for it in names if it in titles) for names in _COLUMNS]
    spelled: dict[str, set[str]] = defaultdict(set)
    also: dict[str, set[str]] = defaultdict(set)
    for student, aliases in students.items():
        spelled[id_key(student)].add(student)
        for alias in aliases:
            also[id_key(alias)].add(student)

    adjustments: dict[str, list[Adjustment]] = defaultdict(list)
    problems = []
    for row in table.rows:
        if not "".join(row.cells).strip():
            continue
        student, points, reason = map(row.cell, columns)
        if columns[2] == len(titles) - 1:  # typed by hand, a reason has commas and no quotes
            rest = [cell.strip() for cell in row.cells[len(titles) :] if cell.strip()]
            reason = f"{table.delimiter} ".join([reason, *rest])
        number = number_in(points)
        key = id_key(student)
        matches = [student] if student in students else [*(spelled[key] or also[key])]
        if not matches:
            cause = f"no student has the id {student!r} in the download or the --roster"
        elif len(matches) > 1:
            cause = f"several students have the id {student!r}"
        elif number is None:
            cause = f"{points!r} is not a number of points, such as 5 or -2.25"
        elif not reason:
            cause = "give a reason; the student will read it"
        elif re.match(r"\d+, ", reason) and len(row.cells) > len(titles):
            cause = "write the points with a decimal point, as in 2.5"
        else:
            adjustments[matches[0]].append(Adjustment(total([number]), reason))
            continue
        problems.append(Problem(cause, table.file, row.line))
    if problems:
        raise InputError(*problems)
    return dict(adjustments)
