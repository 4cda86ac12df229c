"""Breadth-first search: cells leave the queue nearest first, so the first path is shortest."""

from collections.abc import Sequence

from circular_queue import MyQueue

Cell = tuple[int, int]
MOVES = ((-1, 0), (1, 0), (0, -1), (0, 1))  # up, down, left, right


def maze_queue(
    maze: list[list[int]], start_xy: Cell, end_xy: Cell, moves: Sequence[Cell] = MOVES
) -> list[Cell] | None:
    rows, cols = len(maze), len(maze[0])
    queue = MyQueue(rows * cols + 1)
    queue.append(start_xy)
    parent: dict[Cell, Cell | None] = {start_xy: None}  # also marks the cells seen
    while not queue.is_empty():
        row, col = cell = queue.popleft()
        if cell == end_xy:
            path = []
            while cell is not None:
                path.append(cell)
                cell = parent[cell]
            return path[::-1]
        for down, right in moves:
            r, c = row + down, col + right
            if 0 <= r < rows and 0 <= c < cols and maze[r][c] == 0 and (r, c) not in parent:
                parent[r, c] = cell
                queue.append((r, c))
    return None
