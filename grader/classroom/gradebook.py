"""The teacher's gradebook with the scores filled in, and every other byte as it was."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from grader.classroom.roster import Roster
from grader.classroom.tables import (
    MAX_TITLE_ROWS,
    Row,
    Table,
    heading,
    inert,
    narrow,
    number_in,
    with_cell,
)
from grader.course import Points
from grader.errors import InputError, Problem
from grader.results import total

# What Canvas, Blackboard and Brightspace put after an assignment's name.
_ASSIGNMENT = re.compile(r"(.*?) *(?:\(\d+\)|(?:\[.*\] *)?\|\d+|Points Grade(?: *<.*>)?)")
_SCORE_HEADINGS = {"grade", "score", "mark", "points"}
_SCORE_HEADINGS |= {"成绩", "成績", "评分", "評分", "分数", "分數", "得分"}
_MAXIMUM_HEADINGS = {"pointspossible", "maximumgrade", "maxpoints"}
_MAXIMUM_HEADINGS |= {"最高成绩", "最高成績", "最高分", "满分", "滿分"}


class Column(NamedTuple):
    number: int
    title: str
    maximum: float | None  # as the gradebook has it
    is_new: bool = False
    similar: str = ""  # to a new one's title


def score_column(roster: Roster, wanted: str | None, title: str, earlier: str = "") -> Column:
    """The column named `wanted`, used `earlier` or like `title`; else an empty one or a new one."""
    table = roster.table
    titles = [narrow(cell) for cell in table.header.cells]
    names = {n: m[1] for n, cell in enumerate(titles) if (m := _ASSIGNMENT.fullmatch(cell))}
    exported = bool(names) or roster.is_worksheet or "End-of-Line Indicator" in titles
    names = names or {n: cell for n, cell in enumerate(titles) if heading(cell) in _SCORE_HEADINGS}

    def called(name: str) -> list[int]:
        short = (names.get(n, cell).casefold() for n, cell in enumerate(titles))
        exact = [n for n, cell in enumerate(titles) if name and cell == name]
        return exact or [n for n, cell in enumerate(short) if name and cell == name.casefold()]

    name = narrow(wanted or earlier or title)
    found = called(name) or ([] if wanted else called(narrow(title)))
    cause = "say which column takes the scores with --column TITLE"
    if not found and not wanted and len(names) == 1:
        (only,) = names
        if roster.is_worksheet or not any(row.cell(only).strip("-") for row in roster.people):
            found = [only]
        else:
            cause = f'"{titles[only]}" already holds grades, perhaps for other work; {cause}'
    if len(found) == 1:
        return Column(found[0], titles[found[0]], _maximum(table, found[0]))

    from difflib import get_close_matches

    close = get_close_matches(name, [*titles, *names.values()], n=1) if wanted else []
    # A platform would not import a column of our making as the assignment's.
    if found or exported or (names and not wanted):
        if wanted and not found:
            hint = f' (did you mean "{close[0]}"?)' if close else ""
            cause = f'has no column "{name}"{hint}; {cause}'
        shown = found or (names if roster.is_worksheet or len(names) > 1 else range(len(titles)))
        choices = ", ".join(f'"{titles[n]}"' for n in shown)
        raise InputError(Problem(f"{cause} (it has: {choices})", table.file, table.header.line))
    number = max(len(row.cells) for row in [table.header, *table.rows])
    return Column(number, name or "Score", None, True, "".join(close))


def _maximum(table: Table, column: int) -> float | None:
    """Platforms state it in the column's title, in a row above the students, or in a column."""
    title = narrow(table.header.cell(column))
    stated = re.findall(r"(?:Total Pts|MaxPoints|总分|總分):\D*([\d.,]+)", title)
    for row in table.rows[:MAX_TITLE_ROWS]:
        if _MAXIMUM_HEADINGS.intersection(map(heading, row.cells)):
            stated.append(row.cell(column))
    for number, cell in enumerate(table.header.cells):
        if heading(cell) in _MAXIMUM_HEADINGS:
            stated += [row.cell(number) for row in table.rows]
    return next(filter(None, map(number_in, stated)), None)


def is_excused(row: Row, column: Column) -> bool:
    return row.cell(column.number).casefold() in ("ex", "excused", "exempt")


def fill(roster: Roster, column: Column, scores: Mapping[str, Points], max_score: Points) -> str:
    """Rows without a score are left alone, whatever grade they hold."""
    table = roster.table
    scale = column.maximum / max_score if column.maximum and max_score else 1
    cells = (cell for row in table.rows for cell in row.cells)
    comma = table.delimiter != "," and any(re.fullmatch(r"\d+,\d\d?", cell) for cell in cells)
    values = {
        row.line: str(total([scores[student] * scale])).replace(".", "," if comma else ".")
        for student, row in roster.rows.items()
        if student in scores and not is_excused(row, column)
    }
    rows = [table.header, *table.rows]
    if column.is_new:
        values = {row.line: "" for row in rows if row.cells} | values
        values[table.header.line] = inert(column.title)
    return table.preamble + "".join(
        with_cell(row, column.number, values[row.line], table.delimiter)
        if row.line in values
        else row.raw
        for row in rows
    )
