"""CSV as spreadsheets save and open it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError, Problem

MAX_BYTES = 32 << 20
MAX_TITLE_ROWS = 20
SAVE_AS = 'save it as "CSV UTF-8"'
BOM = "\ufeff"


class Row(NamedTuple):
    line: int
    cells: list[str]
    raw: str  # as it is in the file, line ending included

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""


class Table(NamedTuple):
    file: str
    preamble: str  # whatever comes before the header
    header: Row
    rows: list[Row]
    delimiter: str


def narrow(text: str) -> str:
    """Full-width digits, brackets and letters as the ordinary ones."""
    return unicodedata.normalize("NFKC", text).strip()


def number_in(text: str) -> float | None:
    """`2.5`, `-2,5` or `2.5E+00`; not `1,250`, which could be either of two."""
    text = re.sub(r",(?=\d\d?$)", ".", narrow(text).replace("−", "-"))
    is_number = re.fullmatch(r"[+-]?(\d{1,6}\.?\d*|\.\d+)([eE][+-]?0?\d)?", text)
    return float(text) if is_number else None


def heading(title: str) -> str:
    """A column's title without case, spacing or punctuation."""
    return re.sub(r"[\W_]", "", narrow(title)).casefold()


def read_table(
    path: Path, encoding: str, is_header: Callable[[set[str]], bool], expected: str, remedy: str
) -> Table:
    """Read from the first row whose headings satisfy `is_header`, with the separator it uses."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(Problem(f"is larger than {MAX_BYTES >> 20} MB", str(path)))
    data = path.read_bytes()
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise InputError(Problem(f"is an Excel workbook or the like; {SAVE_AS}", str(path)))
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise InputError(Problem(f"is not {encoding} text; {remedy}", str(path))) from None
    body = text.removeprefix(BOM)
    headers = [
        (-len(row.cells), number, delimiter)
        for delimiter in ",;\t|，"
        for number, row in enumerate(islice(_rows(body, delimiter, path), MAX_TITLE_ROWS))
        if is_header({heading(cell) for cell in row.cells})
    ]
    if not headers:
        doubt = "" if encoding == "utf-8" else f"; if it is not {encoding} text, {remedy}"
        raise InputError(Problem(f"has no header row with {expected}{doubt}", str(path)))
    _, number, delimiter = min(headers)
    rows = [*_rows(body, delimiter, path)]
    for row in rows[number:]:
        if row.raw.count('"') % 2 and row.raw.count("\n") > 1:
            raise InputError(Problem("a quotation mark is never closed", str(path), row.line))
    preamble = text[: len(text) - len(body)] + "".join(row.raw for row in rows[:number])
    return Table(str(path), preamble, rows[number], rows[number + 1 :], delimiter)


def _rows(text: str, delimiter: str, path: Path) -> Iterator[Row]:
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            yield Row(done + 1, cells, "".join(lines[done : reader.line_num]))
            done = reader.line_num
    except csv.Error as error:
        raise InputError(Problem(f"is not CSV ({error})", str(path), done + 1)) from None


def with_cell(row: Row, column: int, value: str, delimiter: str) -> str:
    """The row as it is in the file, with one cell replaced or added."""
    body = row.raw.rstrip("\r\n")
    mark = re.escape(delimiter)
    cells = re.findall(rf'((?: *"(?:[^"]|"")*")?[^{mark}]*){mark}', body + delimiter)
    cells += [""] * (column + 1 - len(cells))
    if cells[column].startswith('"') or re.search(rf'[{mark}"\r\n]', value):
        value = '"{}"'.format(value.replace('"', '""'))
    cells[column] = value
    return delimiter.join(cells) + row.raw[len(body) :]


def inert(text: str) -> str:
    """Text that no spreadsheet will take for a formula, whatever its list separator."""
    return re.sub(r"""(^|;)(?=[\s"]*[-=+@＝＋－＠]|[\t\r\0])""", r"\1'", text)


def for_excel(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    safe = ([inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text).writerows(safe)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")
