from hypothesis import assume, given
from hypothesis import strategies as st
from msgspec.structs import replace

from grader.legality import first_flaw
from tests.strategies import mazes, reference_module

maze_queue = reference_module("bfs").maze_queue


@st.composite
def solved(draw):
    maze = draw(mazes())
    path = maze_queue(maze.grid(), maze.start, maze.end)
    assume(path)
    return maze, path, draw(st.integers(0, len(path) - 1))


@given(solved())
def test_dropping_doubling_or_retracing_a_cell_is_illegal(case):
    maze, path, at = case
    assert first_flaw(maze, path) is None
    assert first_flaw(maze, path[:at] + path[at + 1 :])
    assert first_flaw(maze, path[: at + 1] + path[at:]) == ("jump", at + 1)
    if at:
        assert first_flaw(maze, path[: at + 1] + path[at - 1 :]) == ("repeat", at + 1)
        assert first_flaw(maze, path[:at]) == ("end", at - 1)
        assert first_flaw(maze, path[::-1]) == ("start", 0)


@given(solved(), st.integers(-8, 8), st.integers(-8, 8))
def test_moving_a_cell_is_illegal_unless_it_cuts_a_corner_the_other_way(case, down, right):
    maze, path, at = case
    moved = (path[at][0] + down, path[at][1] + right)
    assume(moved != path[at])
    other_way = 0 < at < len(path) - 1 and moved == tuple(
        before + after - own for before, own, after in zip(*path[at - 1 : at + 2], strict=True)
    )
    legal = first_flaw(maze, [*path[:at], moved, *path[at + 1 :]]) is None
    assert legal == (other_way and maze.is_open(moved))


@given(solved())
def test_a_wall_on_the_path_is_found_at_its_step(case):
    maze, path, at = case
    assume(at)
    row, column = path[at]
    rows = list(maze.rows)
    rows[row] = f"{rows[row][:column]}1{rows[row][column + 1 :]}"
    assert first_flaw(replace(maze, rows=tuple(rows)), path) == ("wall", at)


@given(solved())
def test_a_negative_index_is_outside_though_python_would_wrap_it(case):
    maze, path, at = case
    assume(at)
    wrapped = (path[at][0] - maze.height, path[at][1])
    assert first_flaw(maze, [*path[:at], wrapped, *path[at + 1 :]]) == ("outside", at)
