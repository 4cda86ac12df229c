"""Random mazes, and the reference as importable modules."""

import importlib
import sys
from unittest import mock

from hypothesis import strategies as st

from grader.files import REFERENCE
from grader.maze import Maze


@st.composite
def mazes(draw, most=7):
    height, width = draw(st.integers(1, most)), draw(st.integers(1, most))
    cells = st.tuples(st.integers(0, height - 1), st.integers(0, width - 1))
    start, end = draw(cells), draw(cells)
    walls = draw(st.sets(cells, max_size=height * width // 2)) - {start, end}
    rows = ("".join("01"[(r, c) in walls] for c in range(width)) for r in range(height))
    return Maze(tuple(rows), start, end)


def reference_module(name):
    with mock.patch.object(sys, "path", [str(REFERENCE), *sys.path]):
        return importlib.import_module(name)
