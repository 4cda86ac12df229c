"""`mazegrade check`, through the real command."""

import json

import pytest

from tests.support import edited, mazegrade, write_submission


def test_a_correct_submission_exits_0_and_writes_its_report(tmp_path):
    write_submission(tmp_path / "exercises")
    run = mazegrade("check", cwd=tmp_path)
    assert (run.returncode, run.stderr) == (0, "")
    assert "100 / 100" in run.stdout
    assert "built-in" in run.stdout
    assert (tmp_path / "mazegrade-report" / "report.html").is_file()


def test_the_json_has_the_documented_shape(tmp_path):
    work = write_submission(tmp_path / "s001", edited("bfs.py", ("popleft()", "pop()")))
    run = mazegrade("check", work, "--json", "--out", tmp_path)
    result = json.loads(run.stdout)
    assert run.returncode == 1
    head = {"format": 1, "student": "s001", "status": "graded", "score": 88, "max_score": 100}
    assert head.items() <= result.items()
    (check,) = (c for e in result["exercises"] for c in e["checks"] if c["status"] != "passed")
    wanted = {"id": "bfs.shortest", "score": 0, "max_score": 12, "diagnosis": "lifo-frontier"}
    assert wanted.items() <= check.items()
    assert check["counterexample"].keys() == {"maze", "start", "end"}
    assert "steps too long" in check["message"]


@pytest.mark.parametrize(
    ("assignment", "cause"),
    [
        ("mazes:\n  - name: [\n", "mazes.yaml:3"),
        (
            "mazes:\n  - name: a\n    grid: [[1, 0]]\n    start: [0, 0]\n    end: [0, 1]",
            "mazes.yaml:4",
        ),
    ],
)
def test_a_bad_assignment_gets_its_line_and_exit_2(tmp_path, assignment, cause):
    write_submission(tmp_path / "exercises")
    (tmp_path / "mazes.yaml").write_text(assignment)
    run = mazegrade("check", "--json", cwd=tmp_path)
    assert (run.returncode, run.stdout) == (2, "")
    assert cause in run.stderr
    assert "Traceback" not in run.stderr


@pytest.mark.parametrize("arguments", [["nowhere"], [".", "--mazes", "nowhere"]])
def test_a_missing_path_is_named(tmp_path, arguments):
    run = mazegrade("check", *arguments, cwd=tmp_path)
    assert run.returncode == 2
    assert "nowhere" in run.stderr
