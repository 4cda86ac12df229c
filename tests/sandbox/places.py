"""The back ends, and the real command on each."""

import json
import os
import sys
from importlib.util import find_spec

import pytest

from tests.support import mazegrade, write_submission

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def require(available, reason):
    if not available:
        (pytest.fail if os.environ.get("MAZEGRADE_REQUIRE_ALL") else pytest.skip)(reason)


def require_backend(name):
    if name == "seccomp" and sys.platform != "linux":
        pytest.skip("needs Linux")
    require(name != "wasm" or find_spec("eryx"), "needs the wasm extra, on Python 3.12 or later")
    return name


def options(backend):
    return ["--unconfined"] if backend == "none" else ["--sandbox", backend]


def check(folder, backend, changes, *more, env=None):
    """Run `check --json` on the reference with `changes`."""
    work = write_submission(folder / "work", changes)
    done = mazegrade("check", work, "--json", *options(backend), *more, cwd=folder, env=env)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def grade_class(folder, backend, students, *more):
    """Run `grade` on the reference with each student's changes. Results are by student."""
    for name, changes in students.items():
        write_submission(folder / "class" / name, changes)
    done = mazegrade("grade", "class", "--out", "out", *options(backend), *more, cwd=folder)
    assert done.returncode == 0, done.stdout + done.stderr
    results = json.loads((folder / "out" / "results.json").read_bytes())["students"]
    return {result["student"]: result for result in results}


def failures(result):
    checks = (check for exercise in result["exercises"] for check in exercise["checks"])
    return [check for check in checks if check["status"] == "failed"]
