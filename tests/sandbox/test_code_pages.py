"""Output piped under a legacy code page, from a folder with spaces and Chinese in its name."""

import os
import subprocess
import sys

import pytest

from tests.sandbox.programs import in_call
from tests.support import write_submission


@pytest.mark.parametrize("code_page", ["cp936", "cp950", "cp1252"])
@pytest.mark.parametrize(("command", "status"), [("check", 1), ("grade", 0)])
def test_piped_output_survives(tmp_path, code_page, command, status):
    folder = tmp_path / "迷宫 作業"
    work = write_submission(folder / "学生 甲", in_call("bfs", "raise ValueError('宫 宮 é 🙂')"))
    source = work if command == "check" else folder
    done = subprocess.run(
        [sys.executable, "-m", "grader", command, source, "--unconfined", "--lang", "zh-Hans"],
        cwd=tmp_path, env={**os.environ, "PYTHONIOENCODING": code_page},
        capture_output=True, timeout=120, check=False,
    )  # fmt: skip
    assert done.returncode == status, done.stderr
    assert ("70" if command == "check" else "grades.csv") in done.stdout.decode(code_page)
