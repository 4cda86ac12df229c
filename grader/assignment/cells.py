"""Cut a typed grid into rows of one character a cell, whatever separates them."""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple
from unicodedata import normalize

from grader.assignment.bounds import MAX_ROWS, Fault, Stray, quote


class Row(NamedTuple):
    line: int
    text: str


QUOTED = r"""'[^'\n]*'|"[^"\n]*\""""
COMMENT = re.compile(rf"({QUOTED})|(?:#|//).*")
LIST_START = re.compile(r"\s*(?:\w[^=\n]{0,80}=\s*)?(?:[\w.]{1,20}(?=\())?(?=[\[({])")
INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
ITEM = re.compile(rf"{QUOTED}|[^\s,]+")
SEPARATOR = re.compile("[,;\t]")
ZERO_OR_ONE = re.compile(r"([01])(\.0*|\.?0*[eE]\+00)")  # as NumPy and spreadsheets write them
PLAIN = str.maketrans("、【】‘’“”", ",[]''\"\"", "\u200b\ufeff")


def numbered(texts: list[str], first: int) -> list[Row]:
    if len(texts) > MAX_ROWS:
        raise Fault(first, f"the grid is over the limit of {MAX_ROWS:,} lines")
    return [Row(line, text) for line, text in enumerate(texts, first)]


def split_cells(lines: list[Row]) -> tuple[list[Row], bool]:
    """The rows, and whether they were separated into cells. If not, they are still as typed."""
    lines = [Row(line, _plain(text)) for line, text in lines]
    if any(re.search(r"[\[({]", text) for _, text in lines):
        source = "\n".join(COMMENT.sub(r"\1", text) for _, text in lines)
        if start := LIST_START.match(source):
            return _python_list(source, start.end(), [line for line, _ in lines])
    filled = [row for row in lines if row.text.strip()]
    # A tab at the end of a line separates nothing.
    if sum(bool(SEPARATOR.search(text.strip())) for _, text in filled) * 2 >= len(filled):
        return _table(filled)
    words = filled[0].text.split()
    if len(words) > 1 and any(map(ZERO_OR_ONE.fullmatch, words)):
        return [_joined(line, text.split()) for line, text in filled], True
    return lines, False


def _plain(text: str) -> str:
    return text if text.isascii() else normalize("NFKC", text).translate(PLAIN)


def _unquoted(item: str) -> str:
    return item[1:-1] if len(item) > 1 and item[0] == item[-1] in "'\"" else item


def _joined(line: int, items: list[str]) -> Row:
    symbols = {}
    for item in dict.fromkeys(items):
        symbol = _unquoted(item)
        symbols[item] = match[1] if (match := ZERO_OR_ONE.fullmatch(symbol)) else symbol
        if not symbol:
            raise Fault(line, f"column {items.index(item)} is empty: every cell needs a symbol")
        if len(symbols[item]) > 1:
            cause = "is not one cell: a grid holds single symbols, with no title or header"
            raise Stray(line, f"{quote(item)} {cause}")
    return Row(line, "".join(map(symbols.__getitem__, items)))


def _table(lines: list[Row]) -> tuple[list[Row], bool]:
    """A spreadsheet's export, less the empty rows and columns around the maze."""
    rows = []
    for line, text in lines:
        if not text.lower().startswith("sep=") and re.search(r'[^\s,;"]', text):
            text = text.replace('""', "").rstrip(",;\t ")
            if "," in text and ";" in text:
                raise Fault(line, "use commas or semicolons between cells, and a line for each row")
            items = re.split("[,;]" if re.search("[,;]", text) else "\t", text)
            rows.append((line, list(map(str.strip, items))))
    margin = min((next(i for i, item in enumerate(items) if item) for _, items in rows), default=0)
    if all(len(items) == margin + 1 for _, items in rows):  # one column, of whole rows
        return [Row(line, _unquoted(items[-1])) for line, items in rows], False
    return [_joined(line, items[margin:]) for line, items in rows], True


def _python_list(source: str, start: int, numbers: list[int]) -> tuple[list[Row], bool]:
    offsets = list(accumulate(len(text) + 1 for text in source.split("\n")))

    def line_at(offset: int) -> int:
        return numbers[bisect_right(offsets, offset)]

    groups = list(INNERMOST.finditer(source, start))
    # Openers come before the first row, closers after the last, and only commas between.
    edges = [start, *(edge for group in groups for edge in group.span()), len(source)]
    gaps = list(zip(edges[::2], edges[1::2], strict=True))
    for index, gap in enumerate(gaps):
        allowed = r"\[({" if index == 0 else r"\])}" if index == len(groups) else ""
        if stray := re.compile(rf"[^\s,;{allowed}].*").search(source, *gap):
            cause = "does not belong in a list of rows such as [[0, 1], [0, 0]]"
            raise Fault(line_at(stray.start()), f"{quote(stray[0])} {cause}")
    opened, closed = (len(re.findall(r"[^\s,;]", source[a:b])) for a, b in (gaps[0], gaps[-1]))
    if not groups or opened != closed:
        raise Fault(line_at(start), "the brackets of this list do not pair up")
    if opened or len(groups) > 1:
        return [_listed(line_at(group.start()), group[1]) for group in groups], True
    items = ITEM.finditer(source, *groups[0].span(1))
    rows = [Row(line_at(item.start()), _unquoted(item[0])) for item in items]
    if rows and all(len(text) == 1 for _, text in rows):
        raise Fault(rows[0].line, "one row or one column? Write a list of rows: [[0, 1, 0]]")
    return rows, False


def _listed(line: int, inside: str) -> Row:
    if re.search(r",\s*,", inside):
        raise Fault(line, "two commas have no cell between them")
    items = ITEM.findall(inside)
    # ["#S.E#"] can only be a whole row.
    return Row(line, _unquoted(items[0])) if len(items) == 1 else _joined(line, items)
