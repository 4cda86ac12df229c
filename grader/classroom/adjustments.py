"""Points that the teacher gives or takes by hand: a CSV of student, points and reason."""

import os
import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from grader.classroom.roster import ID_HEADINGS, STUDENT_HEADINGS, id_key
from grader.classroom.store import Store
from grader.classroom.tables import heading, number_in, read_table
from grader.errors import InputError, Problem
from grader.results import Adjustment, total

_COLUMNS = (
    (*STUDENT_HEADINGS, *ID_HEADINGS),
    ("points", "adjustment", "分数", "分數", "调整", "調整"),
    ("reason", "原因", "理由"),
)


def current_adjustments(
    path: Path | None, out: Path, store: Store, encoding: str, students: Collection[str]
) -> dict[str, list[Adjustment]]:
    """A file that was named once is remembered, so that a regrade cannot drop it by accident."""
    usual = out.resolve() / "adjustments.csv"
    if not path and (remembered := store.setting("adjustments")):
        path = Path(os.fsdecode(remembered))
        if usual.exists() or not path.exists():
            cause = "held the last run's adjustments; name the file to use now with --adjustments"
            raise InputError(Problem(cause, str(path)))
    if not path and not usual.exists():
        return {}
    path = path or usual
    # A partial download does not make the other students' adjustments wrong.
    adjustments = read_adjustments(path, encoding, store.ever_graded().union(students))
    store.remember("adjustments", b"" if path.resolve() == usual else os.fsencode(path.resolve()))
    return adjustments


def read_adjustments(
    path: Path, encoding: str, students: Collection[str]
) -> dict[str, list[Adjustment]]:
    table = read_table(
        path,
        encoding,
        lambda titles: all(titles.intersection(names) for names in _COLUMNS),
        "the columns student, points and reason",
    )
    titles = [heading(cell) for cell in table.header.cells]
    columns = [next(titles.index(it) for it in names if it in titles) for names in _COLUMNS]
    spelled: dict[str, list[str]] = defaultdict(list)
    for student in students:
        spelled[id_key(student)].append(student)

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
        matches = [student] if student in students else spelled[id_key(student)]
        if len(matches) != 1:
            cause = f"{'several students have' if matches else 'no student has'} the id {student!r}"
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
