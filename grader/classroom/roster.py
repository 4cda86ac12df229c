"""Which row of the teacher's gradebook is which student's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from grader.classroom.downloads import Delivery, Download
from grader.classroom.tables import SAVE_AS, Row, Table, heading, narrow, read_table
from grader.errors import InputError, Problem

_PARTICIPANT = ("identifier", "识别码", "識別碼", "participantid")
ID_HEADINGS = (
    *("id", *_PARTICIPANT, "userid", "sid", "studentid", "studentnumber", "studentno", "idnumber"),
    *("学号", "學號", "学号工号", "学生证号", "sisuserid", "sisloginid", "orgdefinedid"),
    *(
        "username",
        "login",
        "netid",
        "用户名",
        "使用者名稱",
        "帳號",
        "账号",
        "email",
        "emailaddress",
    ),
)
STUDENT_HEADINGS = ("student", "学生", "學生")  # ids if no other column has any; else names
_NAME_HEADINGS = {"name", "fullname", "studentname", "firstname", "lastname", "surname"}
_NAME_HEADINGS |= {"姓名", "学生姓名", "學生姓名", "全名", "姓", "名", "姓氏", "名字"}
_GROUP_HEADINGS = {"group", "小组", "小組", "群組", "分组", "分組"}

# The columns that hold the id which a platform puts in its download.
_OWN_HEADINGS = {
    "Canvas": ("id", "userid"),
    "Moodle": _PARTICIPANT,
    "Brightspace": ("userid",),
    "Blackboard": ("username", "用户名", "使用者名稱"),
}


class Roster(NamedTuple):
    table: Table
    rows: dict[str, Row]  # by the id in the download
    names: dict[str, str]  # of those matched and those absent
    absent: list[str]
    ambiguous: list[str]
    unlisted: list[str]
    people: list[Row]  # every row that has an id
    aliases: dict[str, list[str]]  # each student's ids, as the roster spells them
    is_worksheet: bool  # Moodle's, which is about one assignment


def id_key(text: str) -> str:
    """What is left of an id after typing and spreadsheets: no case, no leading zeros."""
    key = narrow(text).lstrip("#'").casefold()
    return match[1] if (match := re.fullmatch(r"0*(\d+)(\.0+)?", key)) else key


def read_roster(path: Path, encoding: str, download: Download) -> Roster:
    known = {*ID_HEADINGS, *STUDENT_HEADINGS}
    expected = "a column of student ids, such as ID, Identifier, Username, Student ID or 学号"
    remedy = (
        f"{SAVE_AS} and give no --roster-encoding, or name its encoding, "
        "as in --roster-encoding gbk, big5 or utf-16"
    )
    table = read_table(path, encoding, lambda titles: bool(titles & known), expected, remedy)
    own = _columns(table, _OWN_HEADINGS.get(download.layout, ()))[:1]
    ids = _columns(table, ID_HEADINGS) or _columns(table, STUDENT_HEADINGS)
    named = sorted(set(_columns(table, [*_NAME_HEADINGS, *STUDENT_HEADINGS])) - set(ids))
    groups = {heading(row.cell(c)) for c in _columns(table, _GROUP_HEADINGS) for row in table.rows}
    groups.discard("")

    index: dict[str, list[tuple[int, int]]] = defaultdict(list)  # id -> (row, column)
    for number, row in enumerate(table.rows):
        for column in ids:
            if value := _id(table, row, column):
                index[id_key(value)].append((number, column))

    def name(row: Row) -> str:
        return " ".join(filter(None, map(row.cell, named)))

    def places(delivery: Delivery) -> list[tuple[int, int]]:
        found = index.get(id_key(delivery.id), [])
        if download.layout in _OWN_HEADINGS and delivery.name:
            # The platform's numbers and the school's can coincide, and so can those of Moodle's
            # teams and its people. Here a name can refuse a match; it never makes one.
            if download.layout == "Moodle" and heading(delivery.name) in groups:
                return []
            found = [
                (number, column)
                for number, column in found
                if column in own or (not own and _agree(delivery.name, name(table.rows[number])))
            ]
        exact = [(n, c) for n, c in found if _id(table, table.rows[n], c) == delivery.id]
        by_alias = [place for alias in delivery.aliases for place in index.get(id_key(alias), [])]
        return exact or found or by_alias

    found = {delivery.id: places(delivery) for delivery in download.deliveries}
    hits = Counter(column for each in found.values() for _, column in each)
    if not hits:
        cause = (
            f"none of its ids is in the download, whose ids are like {download.deliveries[0].id}; "
            "use this assignment's gradebook, or add a column `User ID` with those ids"
        )
        raise InputError(Problem(cause, table.file, table.header.line))
    numbers = {student: {number for number, _ in each} for student, each in found.items()}
    claims = Counter(number for each in numbers.values() for number in each)
    rows = {
        student: table.rows[min(each)]
        for student, each in numbers.items()
        if len(each) == 1 and claims[min(each)] == 1
    }
    ids.sort(key=lambda column: -hits[column])  # the absent go by the kind of id that the rest do
    absent = {
        student: row
        for number, row in enumerate(table.rows)
        if number not in claims
        and (student := next(filter(None, (_id(table, row, column) for column in ids)), ""))
        and student not in numbers
        and heading(student) not in known  # a header, repeated
    }
    people = [row for row in table.rows if any(_id(table, row, column) for column in ids)]
    return Roster(
        table,
        rows,
        {student: name(row) for student, row in (absent | rows).items()},
        sorted(absent),
        [student for student, each in numbers.items() if each and student not in rows],
        [student for student, each in numbers.items() if not each],
        people,
        {student: [*filter(None, map(row.cell, ids))] for student, row in (absent | rows).items()},
        any(people[0].cell(c) != _id(table, people[0], c) for c in _columns(table, _PARTICIPANT)),
    )


def _columns(table: Table, headings: Iterable[str]) -> list[int]:
    titles = [heading(cell) for cell in table.header.cells]
    return [number for wanted in headings for number, it in enumerate(titles) if it == wanted]


def _id(table: Table, row: Row, column: int) -> str:
    value = row.cell(column).lstrip("#'")
    if heading(table.header.cells[column]) in _PARTICIPANT:
        return re.sub(r"^(?:\D+ |[^\0-\x7f]+)(?=\d+$)", "", value)  # `Participant 5201`
    return value


def _agree(one: str, other: str) -> bool:
    """Whether one name's letters are all in the other, as in `doejane` and `Jane Q. Doe`."""
    shorter, longer = sorted((heading(one), heading(other)), key=len)
    return Counter(shorter) <= Counter(longer)
