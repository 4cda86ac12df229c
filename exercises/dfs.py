"""Exercise 3: find a way through a maze with your stack.

Replace `raise NotImplementedError` with your code, and keep the names as they are. Run this file
to try it out.

Graded code may import only the standard library and your own files. It has no keyboard, files,
network or threads.
"""

from stack import MyStack  # noqa: F401

Cell = tuple[int, int]


def maze_stack(maze: list[list[int]], start_xy: Cell, end_xy: Cell) -> list[Cell] | None:
    """Search depth-first, on a MyStack, for any path from `start_xy` to `end_xy`.

    `maze[row][column]` is 0 if that cell is open and 1 if it is a wall. Positions are
    (row, column), and the start and end are open. A move goes one cell up, down, left or right;
    try them in any order. You may write on `maze`: each call gets its own copy.

    Return (do not just print) the list of cells from the start to the end, both included and none
    twice. If the start is the end, return [start_xy]. If there is no path, return None.

    The maze may have loops, unequal sides and no wall round it. It may have thousands of cells,
    and a path longer than Python's recursion limit; the answer is still due within a second.
    """
    raise NotImplementedError("TODO: maze_stack")


if __name__ == "__main__":
    example = [
        [0, 0, 0],
        [0, 1, 0],
        [0, 0, 0],
    ]
    try:
        print(maze_stack(example, (0, 0), (0, 2)))
        print("(expected: [(0, 0), (0, 1), (0, 2)], or the long way round)")
    except NotImplementedError as unfinished:
        print(unfinished)
