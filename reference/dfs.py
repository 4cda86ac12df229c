"""Depth-first search: the stack is the path so far."""

from collections.abc import Sequence

from stack import MyStack

Cell = tuple[int, int]
MOVES = ((-1, 0), (1, 0), (0, -1), (0, 1))  # up, down, left, right


def maze_stack(
    maze: list[list[int]], start_xy: Cell, end_xy: Cell, moves: Sequence[Cell] = MOVES
) -> list[Cell] | None:
    rows, cols = len(maze), len(maze[0])
    stack = MyStack()
    stack.push(start_xy)
    seen = {start_xy}
    while not stack.is_empty():
        row, col = stack.get_pop()
        if (row, col) == end_xy:
            path = []
            while not stack.is_empty():
                path.append(stack.pop())
            return path[::-1]
        for down, right in moves:
            r, c = row + down, col + right
            if 0 <= r < rows and 0 <= c < cols and maze[r][c] == 0 and (r, c) not in seen:
                seen.add((r, c))
                stack.push((r, c))
                break
        else:
            stack.pop()  # a dead end: step back
    return None
