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


def score_column(table: Table, wanted: str | None, title: str) -> Column:
    """The column named `wanted`, else the only possible one, else a new one."""
    titles = [narrow(cell) for cell in table.header.cells]
    names = {n: m[1] for n, cell in enumerate(titles) if (m := _ASSIGNMENT.fullmatch(cell))}
    names = names or {n: cell for n, cell in enumerate(titles) if heading(cell) in _SCORE_HEADINGS}
    name = narrow(wanted or title)
    found = (
        [n for n, cell in enumerate(titles) if cell == name]
        or [n for n, cell in enumerate(titles) if name.casefold() == names.get(n, cell).casefold()]
        or ([] if wanted else [*names])
    )
    if len(found) == 1:
        return Column(found[0], titles[found[0]], _maximum(table, found[0]))
    if names or found or "End-of-Line Indicator" in titles:
        choices = ", ".join(f'"{titles[n]}"' for n in found or names) or "none; export one"
        cause = f"say which column takes the scores with --column TITLE (it has: {choices})"
        raise InputError(Problem(cause, table.file, table.header.line))
    return Column(max(len(row.cells) for row in [table.header, *table.rows]), name or "Score", None)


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
    if column.number >= len(table.header.cells):
        values = {row.line: "" for row in rows if row.cells} | values
        values[table.header.line] = inert(column.title)
    return table.preamble + "".join(
        with_cell(row, column.number, values[row.line], table.delimiter)
        if row.line in values
        else row.raw
        for row in rows
    )
