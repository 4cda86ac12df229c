import json
import os
import re
import shutil

import pytest

from grader.platforms.classroom50 import result_json
from grader.results import CheckResult, ExerciseResult, Result
from tests.platforms.samples import FAULTY, FULL, KINDS, hand_out, python
from tests.support import SOLUTION

RUNNER = {
    "CLASSROOM": "course", "ASSIGNMENT": "mazes", "SUBMISSION_TAG": "submit/1", "OWNER": "s001",
    "COMMIT_URL": "https://example.org/c", "RELEASE_URL": "https://example.org/r",
}  # fmt: skip
KEYS = {
    "schema", "classroom", "assignment", "submission", "commit", "release", "review", "datetime",
    "score", "max-score", "tests", "owner", "assignment_type",
}  # fmt: skip


@pytest.fixture
def autograde(bundle, tmp_path):
    def grade(changes):
        script = shutil.copytree(bundle("classroom50") / "autograder", tmp_path / "bundle")
        if not os.environ.get("MAZEGRADE_TEST_NETWORK"):  # the libraries are here already
            (script / "requirements.txt").write_bytes(b"")
        checkout = hand_out(bundle("classroom50") / "template", tmp_path / "checkout", changes)
        for name in ("result.json", "pip.py", "queue.py"):
            (checkout / name).write_bytes(b"1 / 0")
        return python(script / "autograder.py", cwd=checkout, env=RUNNER), checkout / "result.json"

    return grade


@pytest.mark.parametrize("kind", KINDS)
def test_the_autograder_writes_whole_scores_that_agree(autograde, kind):
    changes, score = KINDS[kind]
    done, file = autograde(changes)
    result = json.loads(file.read_bytes())
    assert done.returncode == 0 and set(result) == KEYS
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", result["datetime"])
    for key, points in (("score", score), ("max-score", FULL)):
        assert {type(test[key]) for test in (result, *result["tests"])} == {int}
        assert result[key] == sum(test[key] for test in result["tests"]) == points * 100


def test_no_score_is_an_infrastructure_error_and_no_zero(autograde):
    done, file = autograde(
        {"bfs.py": None, "a/bfs.py": SOLUTION["bfs.py"], "b/bfs.py": FAULTY["bfs.py"]}
    )
    assert done.returncode == 1 and not file.exists()
    assert "Keep one of them" in done.stdout


@pytest.mark.parametrize(("points", "whole"), [(3, 3), (3.0, 3), (0.5, 5), (0.29, 29), (1.15, 115)])
def test_points_are_scaled_no_more_than_they_must_be(points, whole):
    exercise = ExerciseResult(
        "bfs", points, points, [CheckResult("bfs.legal", "passed", points, points)]
    )
    result = Result(student="s001", status="graded", max_score=points, exercises=[exercise])
    assert json.loads(result_json(result, "en", RUNNER))["score"] == whole
