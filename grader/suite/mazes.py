"""The built-in mazes, and which check a maze counts towards."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from grader.assignment.generate import generate
from grader.assignment.stream import Stream
from grader.assignment.survey import survey
from grader.maze import OPEN, WALL, Maze
from grader.suite.model import DFS_MOST, LARGE, MazeCase

# Rows are parted by `/`; `*` is a start that is also the end. The number says in how many of
# its eight orientations a maze is run, so that no order of directions is lucky.
BORDERED = (
    ("SE", 1), ("S.E", 4), ("S./#E", 2), ("S#E/...", 2),
    (".S.E", 4),  # a dead end beside the start
    ("E../#.#/#S#", 4),  # a wrong turn to back out of
    ("S.#E/.##./....", 2),  # one that heads straight for the end
    ("S.E/.#./...", 2), ("S../.#./E..", 2),  # the long way round
    ("S./.E", 1), ("S.../..../.#.E", 1),
    ("S#E", 1), ("S#/#E", 2), (".S.#E", 1), ("S.#E/..##", 1),  # no path
    ("*", 1), (".*.", 1), ("*./..", 1),
)  # fmt: skip
BORDERLESS = (
    ("*", 1), ("S.E", 4), ("S./../E.", 2), ("S#E/...", 4),
    ("S#E/###/...", 2), ("S#E", 2),  # only index -1 or a wrap leads round the wall
    ("E" + "#" * 258 + "S", 4), ("#" * 257 + "S.E", 3),  # past 256, `is` is no longer `==`
)  # fmt: skip
# A real search must enter a dead end in one of these, so it adds more cells than its path has.
TRAPS = (("....S.E", 2), ("S..#E/...##", 1))
TEXTBOOK = "S.#...#./..#...#./....##../.###..../...#..../.#...#../.###.##./#......E"


def maze_case(maze: Maze, check: str = "") -> MazeCase:
    """A maze counts towards the last of its subjects, and depends on the others."""
    reachable, steps = survey(maze)
    subjects = {
        "no-path": steps is None,
        "start-is-end": steps == 0,
        "edges": not maze.bordered,
        "large": reachable > LARGE,
    }
    *also, own = [name for name, holds in subjects.items() if holds] or ["legal"]
    case = MazeCase(maze, check or own, () if check else tuple(also), reachable, steps)
    return replace(case, solvers=("bfs",)) if reachable > DFS_MOST else case


def textbook() -> Maze:
    return draw(TEXTBOOK.split("/"), border=True, name="textbook")


def built_in_cases(stream: Stream, beside: Sequence[MazeCase]) -> Iterator[MazeCase]:
    for border, drawings in ((True, BORDERED), (False, BORDERLESS)):
        for art, count in drawings:
            yield from (maze_case(draw(rows, border)) for rows in _orientations(art, count))
    for height, width, border in [(3, 4, True), (4, 3, True), (5, 5, True), (4, 5, False)]:
        yield maze_case(_scatter(stream, height, width, border))
    yield maze_case(textbook())
    for art, count in TRAPS:
        yield from (maze_case(draw(rows, True), "method") for rows in _orientations(art, count))
    yield maze_case(textbook(), "method")

    # The large ones are most of a run's time, so the assignment's own take their place.
    own = [case for case in beside if case.check == "large" and not (case.also or case.hidden)]
    if not any(1100 < (case.steps or 0) <= case.reachable <= 2000 for case in own):
        yield maze_case(generate("corridor", 49, 53, True, stream))
    if not any(10_000 <= case.reachable <= 11_000 and (case.steps or 0) <= 110 for case in own):
        yield maze_case(generate("open", 102, 102, True, stream))
    tree = _branching()
    for maze in (tree, replace(tree, start=tree.end, end=tree.start)):  # some search from the end
        yield replace(maze_case(maze), solvers=("bfs",))
    # Searching a closed room to the end takes for ever if backtracking unmarks cells.
    yield maze_case(draw(["S......#E"] + [".......##"] * 6, border=True))


def draw(art: Sequence[str], border: bool, name: str = "") -> Maze:
    if border:
        fence = "#" * (len(art[0]) + 2)
        art = [fence, *(f"#{row}#" for row in art), fence]
    marks = {mark: (r, c) for r, row in enumerate(art) for c, mark in enumerate(row)}
    rows = tuple("".join(WALL if mark == "#" else OPEN for mark in row) for row in art)
    return Maze(rows, marks.get("*") or marks["S"], marks.get("*") or marks["E"], name)


def _orientations(art: str, count: int) -> list[list[str]]:
    """As drawn, upside down, then the quarter turns, then the mirror images of those four."""
    rows = art.split("/")
    turned = ["".join(column) for column in zip(*rows[::-1], strict=True)]
    four = [each for one in (rows, turned) for each in (one, [row[::-1] for row in one[::-1]])]
    return (four + [each[::-1] for each in four])[:count]


def _branching() -> Maze:
    """A tree whose 128 tips are equally far from the start: more than its rows and columns."""
    art = [["#"] * 63 for _ in range(31)]
    tips = [(15, 31)]
    for down, right in ((0, 16), (8, 0), (0, 8), (4, 0), (0, 4), (2, 0), (0, 2)):
        for row, column in tips:
            for r, c in product(range(-down, down + 1), range(-right, right + 1)):
                art[row + r][column + c] = "."
        tips = [(r + way * down, c + way * right) for r, c in tips for way in (-1, 1)]
    art[15][31], art[1][1] = "S", "E"
    return draw(["".join(row) for row in art], border=False)


def _scatter(stream: Stream, height: int, width: int, border: bool) -> Maze:
    """Random walls, with the end a fair way off."""
    while True:
        cells = ["#" if stream.random() < 0.25 else "." for _ in range(height * width - 2)]
        text = "".join(stream.shuffled([*cells, "S", "E"]))
        maze = draw([text[i : i + width] for i in range(0, len(text), width)], border)
        if (survey(maze).steps or 0) >= width:
            return maze
