"""run_autograder in the platform's layout. This Python stands where setup.sh would put one."""

import json
import shlex
import sys
import zipfile

import pytest

from tests.platforms.samples import EMPTY, FULL, KINDS, run
from tests.support import SOLUTION, write_submission

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs on Linux")


@pytest.fixture
def autograde(bundle, tmp_path):
    with zipfile.ZipFile(bundle("gradescope") / "autograder.zip") as archive:
        archive.extractall(tmp_path / "source")
    (tmp_path / "python/bin").mkdir(parents=True)
    python = tmp_path / "python/bin/python"
    python.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n', encoding="utf-8")
    python.chmod(0o755)

    def grade(changes):
        write_submission(tmp_path / "submission", changes)
        env = {"AUTOGRADER_ROOT": str(tmp_path)}
        done = run("bash", "source/run_autograder", cwd=tmp_path, env=env)
        assert done.returncode == 0
        return json.loads((tmp_path / "results/results.json").read_bytes()), done.stdout

    return grade


def test_the_scripts_are_at_the_root_and_can_be_run(bundle):
    with zipfile.ZipFile(bundle("gradescope") / "autograder.zip") as archive:
        for name in ("setup.sh", "run_autograder"):
            assert archive.getinfo(name).external_attr >> 16 & 0o777 == 0o755
            assert archive.read(name).startswith(b"#!") and b"\r" not in archive.read(name)


@pytest.mark.parametrize("kind", ["correct", "faulty", "looping"])
def test_totals_agree_and_all_output_is_text(autograde, kind):
    changes, score = KINDS[kind]
    results, _ = autograde(changes)
    assert results["score"] == sum(test["score"] for test in results["tests"]) == score
    assert sum(test["max_score"] for test in results["tests"]) == FULL
    assert {value for key, value in results.items() if key.endswith("_format")} == {"text"}


def test_a_hidden_maze_is_scored_and_shown_only_to_staff(autograde):
    leak = "    if len(maze[0]) == 21:\n        raise OSError('LEAKED', maze)\n    rows, cols ="
    results, staff = autograde({"bfs.py": SOLUTION["bfs.py"].replace("    rows, cols =", leak)})
    assert results["score"] < FULL and results["stdout_visibility"] == "hidden"
    assert "LEAKED" in staff and "LEAKED" not in json.dumps(results)


def test_work_that_cannot_be_opened_is_no_zero(autograde):
    results, _ = autograde(EMPTY | {"work.rar": b"Rar!"})
    assert "score" not in results and results["tests"] == []
    assert results["extra_data"] == {"status": "needs-attention"}


def test_an_empty_upload_is_told_which_files_are_missing(autograde):
    results, _ = autograde(EMPTY)
    assert results["score"] == 0 and "stack.py" in results["tests"][0]["output"]


@pytest.mark.parametrize("lost", ["python/bin/python", "source/suite.json"])
def test_our_fault_blames_the_set_up(autograde, tmp_path, lost):
    (tmp_path / lost).unlink()
    results, _ = autograde({})
    assert "score" not in results and "set-up failed" in results["output"]
