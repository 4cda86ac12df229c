"""A maze file, less any title or header above its grid. A mistyped row is never taken for one."""

import re
from itertools import takewhile
from unicodedata import normalize

from grader.assignment.bounds import Fault
from grader.assignment.cells import Row
from grader.assignment.drawing import FLOORS, MARKS, WALLS, Drawing, read_drawing

MAX_TITLE_LINES = 10


def read_titled(lines: list[Row], wall: str | None) -> Drawing:
    try:
        return read_drawing(lines, wall, 1)
    except Fault:
        cells = f"{WALLS}{FLOORS}O{(wall or '').upper()}"  # O is a slip for 0
        head = (_bare(text) for _, text in lines[:MAX_TITLE_LINES])
        titles = [*takewhile(lambda text: not text.strip() or _is_prose(text, cells), head)]
        while titles and lines[len(titles) - 1].text.isspace():
            titles.pop()  # spaces may be a row of open cells
        if not titles:
            raise
        drawing = read_drawing(lines[len(titles) :], wall, 1)
        if any(_could_be_row(text, cells, len(drawing.rows[0])) for text in titles):
            raise
        return drawing


def _bare(text: str) -> str:
    return re.sub("[,;\t\"']", "", normalize("NFKC", text).upper())


def _foreign(text: str, cells: str) -> set[str]:
    return {*filter(str.isalnum, text)} - {*cells, *"".join(MARKS.values())}


def _is_prose(text: str, cells: str) -> bool:
    # A Moving AI header, the start of a list, or a row with a comment after it.
    if re.match(r"\s*TYPE\b|.*=.*[\[({]|.*\S\s+(#|//)\s", text[:200]):
        return False
    ink = text.replace(" ", "")
    return bool(_foreign(ink, cells)) and sum(it in cells for it in ink) * 2 < len(ink)


def _could_be_row(text: str, cells: str, width: int) -> bool:
    # The letters of a word are no marks.
    rest = re.sub(
        r"[A-Z]{3,}|[\u3400-\u9fff]", lambda m: "?" if _foreign(m[0], cells) else m[0], text
    )
    ink = rest.replace(" ", "")
    row = re.compile(f"[{re.escape(cells + ''.join(MARKS.values()))} ]{{{width}}}")
    slip = rest == text and len(ink) == width and len(_foreign(ink, cells)) < 3
    return bool(slip or row.match(rest) or row.search(ink))
