"""What the symbols of a grid mean: walls, open cells, and marks for the start and the end."""

import re
from collections import Counter
from typing import NamedTuple

from grader.assignment.bounds import Fault, Stray, check_size, quote
from grader.assignment.cells import Row, split_cells
from grader.maze import OPEN, WALL, Cell

WALLS = "1#%@█■X*"  # a grid uses one of them; the first found is taken
FLOORS = "0._□·"
MARKS = {"start": "SAP", "end": "EBFG"}


class Drawing(NamedTuple):
    rows: tuple[str, ...]
    marks: dict[str, list[Cell]]  # of "start" and "end": enough to tell none, one and several


class Legend(NamedTuple):
    walls: str
    floors: str
    marks: dict[str, str]


MOVING_AI = Legend("@OTW", ".GS", {"start": "", "end": ""})
PACMAN = Legend("%", " OG1234", {"start": "P", "end": "."})  # capsules and ghosts are floor

NO_COMMENTS = "a grid has no comments, since # can be a wall"
STRAYS = {
    r"\s*(- +)?[a-z]+[:：]": "looks like a key: it belongs in the assignment, level with `grid:`",
    r"\s*(#\s+\S|#[01]|//)": f"looks commented out, but {NO_COMMENTS}: delete the line",
    r"[^\[(]*\S\s+(#|//)\s*\S": f"seems to end in a comment, but {NO_COMMENTS}: delete it",
}


def read_drawing(lines: list[Row], wall: str | None, line: int) -> Drawing:
    """`wall` is the symbol that the instructor named, and `line` is where the grid starts."""
    try:
        return _read(lines, wall, line)
    except Stray as fault:
        typed = next((text.strip() for number, text in lines if number == fault.line), "")
        others = [len(text.strip()) for number, text in lines if number != fault.line]
        for pattern, cause in STRAYS.items():
            # A line as long as another is more likely a row with a slip in it.
            if re.match(pattern, typed) and (":" in typed or len(typed) not in others):
                raise Fault(fault.line, f"{quote(typed)} {cause}") from None
        raise


def _read(lines: list[Row], wall: str | None, line: int) -> Drawing:
    first = next((text for _, text in lines if text.strip()), "")
    if first.upper().split()[:1] == ["TYPE"]:
        if wall and wall not in MOVING_AI.walls:
            raise Fault(line, "a Moving AI map has its own walls: remove `wall:`")
        return _translate(_moving_ai(lines), MOVING_AI)
    rows, separated = split_cells(lines)
    rows = [Row(number, text.upper()) for number, text in rows]
    symbols = set().union(*(text for _, text in rows))
    if not "".join(symbols).strip():
        raise Fault(line, "the grid has no cells")
    legend = _legend(symbols, wall and wall.upper())
    if not separated:
        spaces_are_cells = legend is PACMAN or not symbols & {*"01", *legend.floors.strip()}
        rows = _picture(rows, legend.walls) if spaces_are_cells else _packed(rows)
    return _translate(rows, legend)


def _legend(symbols: set[str], wall: str | None) -> Legend:
    if {"%", "P"} <= symbols and wall in ("%", None) and not symbols & set("EBF"):
        return PACMAN
    wall = wall or next((symbol for symbol in WALLS if symbol in symbols), WALL)
    floors = FLOORS.replace(wall, "1" if wall == "0" else "") + " "
    return Legend(wall, floors, {key: marks.replace(wall, "") for key, marks in MARKS.items()})


def _moving_ai(lines: list[Row]) -> list[Row]:
    rows = [Row(line, text.strip().upper()) for line, text in lines if text.strip()]
    header = dict(text.partition(" ")[::2] for _, text in rows[:4])
    if header.keys() != {"TYPE", "HEIGHT", "WIDTH", "MAP"} or len(rows) < 5:
        raise Fault(rows[0].line, "a Moving AI map has the lines type, height, width, map and rows")
    stated = f"{header['HEIGHT'].strip()} x {header['WIDTH'].strip()}"
    actual = f"{len(rows) - 4} x {len(rows[4].text)}"
    if stated != actual:
        raise Fault(rows[1].line, f"the header says {quote(stated)} but the map is {actual}")
    return rows[4:]


def _packed(lines: list[Row]) -> list[Row]:
    """Rows whose floor has a symbol, so that spaces can only stand between cells."""
    rows = [(line, text.split()) for line, text in lines if text.strip()]
    packed = [Row(line, "".join(words)) for line, words in rows]
    for line, words in rows:
        if len(words) > 1 and max(map(len, words)) > 1:
            raise Stray(
                line,
                f"a space in {quote(' '.join(words))} could be an open cell or a separator: write "
                "each open cell the same way, put spaces between all cells or none, and leave "
                "out any title or header",
            )
    return packed


def _picture(lines: list[Row], wall: str) -> list[Row]:
    """Rows whose floor is spaces. Short ones are open to the right, as in CS50's mazes."""
    inked = [Row(line, text.rstrip()) for line, text in lines if text.strip()]
    width = max(len(text) for _, text in inked)
    if width > 1 and all(re.fullmatch(r"\S( \S)+", t) and len(t) == width for _, t in inked):
        raise Fault(inked[0].line, "are these spaces cells or separators? Use . for open cells")
    # Spaces beyond a solid wall are strays; anywhere else a path could use them.
    walled = all(text[width - 1 :] == wall for _, text in inked)
    top, bottom = (not row.text.strip(wall) for row in (inked[0], inked[-1]))
    kept = [i for i, (_, text) in enumerate(lines) if text.strip()]
    spaces = [i for i, (_, text) in enumerate(lines) if len(text) >= width]
    first = min(kept if top else kept + spaces)
    last = max(kept if bottom else kept + spaces)
    rows = lines[first : last + 1]
    for line, text in rows:
        if not text:
            raise Fault(line, "is this empty line a row? Remove it, or fill it with spaces")
    width = width if walled else max(len(text) for _, text in rows)
    check_size(rows[0].line, len(rows), width)
    return [Row(line, text[:width].ljust(width)) for line, text in rows]


def _translate(rows: list[Row], legend: Legend) -> Drawing:
    floors = legend.floors + "".join(legend.marks.values())
    table = str.maketrans(dict.fromkeys(floors, OPEN) | dict.fromkeys(legend.walls, WALL))
    unknown = re.compile(f"[^{re.escape(floors + legend.walls)}]")
    width = Counter(len(text) for _, text in rows).most_common(1)[0][0]
    check_size(rows[0].line, len(rows), width)
    marks: dict[str, list[Cell]] = {key: [] for key in legend.marks}
    for row, (line, text) in enumerate(rows):
        if found := unknown.search(text):
            raise Stray(
                line,
                f"{found[0]!r} in column {found.start()} of {quote(text)} is not a wall "
                f"({legend.walls}), an open cell or a mark; name another wall with `wall:`, "
                "and leave out any title or header",
            )
        if len(text) != width:
            raise Fault(line, f"uneven rows: row {row} has {len(text)} cells, others have {width}")
        for key, symbols in legend.marks.items():
            if symbols and len(marks[key]) < 2:
                spots = re.finditer(f"[{symbols}]", text)
                marks[key] += [(row, spot.start()) for spot in spots]
    return Drawing(tuple(text.translate(table) for _, text in rows), marks)
