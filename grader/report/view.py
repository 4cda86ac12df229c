"""Which part of a maze a picture shows, for both text and SVG."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.maze import Cell
from grader.results import Counterexample, Evidence

AFTER_BAD_STEP = 200  # cells drawn beyond the first wrong one; a runaway path has millions


class Board(NamedTuple):
    grid: list[list[int]]
    start: Cell
    end: Cell

    @property
    def height(self) -> int:
        return len(self.grid)

    @property
    def width(self) -> int:
        return len(self.grid[0])

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def near(self, cell: Cell) -> Cell:
        """The cell itself or, if it is far outside, the nearest place just beyond the edge."""
        return min(max(cell[0], -1), self.height), min(max(cell[1], -1), self.width)

    def window(self, path: Sequence[Cell] = ()) -> tuple[range, range]:
        """All rows and columns, with one more on each side where `path` leaves."""
        corners = [(0, 0), (self.height - 1, self.width - 1), *path]
        rows, columns = zip(*corners, strict=True)
        top, left = self.near((min(rows), min(columns)))
        bottom, right = self.near((max(rows), max(columns)))
        return range(top, bottom + 1), range(left, right + 1)

    def around(self, path: Sequence[Cell], index: int, side: int) -> tuple[range, range]:
        """At most `side` rows and columns of the window, centred on one cell of the path."""

        def cut(span: range, centre: int) -> range:
            first = max(0, min(centre - span.start - side // 2, len(span) - side))
            return span[first : first + side]

        rows, columns = self.window(path)
        return cut(rows, path[index][0]), cut(columns, path[index][1])


def board(example: Counterexample | None) -> Board | None:
    if example and example.maze and example.start and example.end:
        return Board(example.maze, example.start, example.end)
    return None


def drawn_path(evidence: Evidence) -> tuple[list[Cell], int | None]:
    """As much of the student's path as is worth drawing, and the index of its wrong cell."""
    path, bad = evidence.path or [], evidence.bad_step
    if bad is None or not 0 <= bad < len(path):
        return path, None
    return path[: bad + AFTER_BAD_STEP], bad
