"""`solve`, `validate` and `demo`, through the real command."""

import json

import pytest

from tests.support import mazegrade

PAIR = "mazes: [{name: pair, grid: [[0, 0], [1, 0]], start: [0, 0], end: [1, 1]}]\n"


def solved(*arguments):
    return json.loads(mazegrade("solve", "--json", *arguments).stdout)


def test_solve_gives_the_published_paths():
    published = "11 21 31 41 51 52 53 63 64 65 75 85 86 87 88"
    assert solved("--order", "down,up,left,right")["dfs"] == [
        [*map(int, c)] for c in published.split()
    ]
    assert {solver: len(path) for solver, path in solved().items()} == {"dfs": 23, "bfs": 15}
    assert solved("no-path") == {"dfs": None, "bfs": None}


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["lops"], "try loops"), (["--order", "up,up,left"], "each of")]
)
def test_solve_refuses_what_it_does_not_know(arguments, cause):
    run = mazegrade("solve", *arguments)
    assert run.returncode == 2
    assert cause in run.stderr


def test_validate_dumps_the_cases_and_warns_of_unnoticed_mistakes(tmp_path):
    (tmp_path / "mazes.yaml").write_text("points: {stack.str: 0}\n" + PAIR)
    run = mazegrade("validate", "--dump", "cases.json", cwd=tmp_path)
    assert run.returncode == 0
    assert run.stdout.endswith("would go unnoticed: stack-prints-top-first\n")
    cases = json.loads((tmp_path / "cases.json").read_bytes())["cases"]
    pair = {"exercise": "bfs", "maze": [[0, 0], [1, 0]], "start": [0, 0], "end": [1, 1], "steps": 2}
    assert any(pair.items() <= case.items() for case in cases)
    assert all(("size" in case) == (case["exercise"] == "queue") for case in cases)
    assert "stack.str" not in {case["check"] for case in cases}


def test_demo_grades_its_class_and_keeps_off_other_files(tmp_path):
    assert mazegrade("demo", "--out", tmp_path / "demo").returncode == 0
    students = json.loads((tmp_path / "demo" / "results.json").read_bytes())["students"]
    assert [student["score"] for student in students[:2] + students[-1:]] == [100, 88, 0]
    assert len(list((tmp_path / "demo" / "students").iterdir())) == len(students)

    (tmp_path / "submissions" / "s001").mkdir(parents=True)
    assert mazegrade("demo", "--out", tmp_path).returncode == 2
