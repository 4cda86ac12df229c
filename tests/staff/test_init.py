import re

from grader.assignment.load import load_assignment
from tests.support import mazegrade


def test_each_course_gets_its_own_seed_and_hidden_mazes(tmp_path):
    done = mazegrade("init", tmp_path / "课程" / "a")
    assert done.returncode == 0
    assert all(f"mazegrade {step}" in done.stdout for step in ("validate", "handout", "grade"))
    mazegrade("init", ".", cwd=tmp_path)
    a, b = (load_assignment(folder / "mazes.yaml") for folder in (tmp_path / "课程/a", tmp_path))
    assert re.fullmatch("[0-9a-f]{32}", a.seed) and a.seed not in done.stdout
    assert a.seed != b.seed and a.guessable == ()
    assert [maze for maze in a.mazes if maze.hidden] != [maze for maze in b.mazes if maze.hidden]


def test_nothing_is_overwritten(tmp_path):
    path = tmp_path / "mazes.yaml"
    path.write_bytes(b"mine")
    for target in (tmp_path, path):
        done = mazegrade("init", target)
        assert (done.returncode, path.read_bytes()) == (2, b"mine")
        assert str(path) in done.stderr
