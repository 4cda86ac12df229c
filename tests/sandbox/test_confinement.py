"""A submission reaches for files, a listener and a process that these tests made."""

import json
import os
import socket
import subprocess
import sys

import pytest

from grader.files import BUILT_IN_ASSIGNMENT, REFERENCE
from tests.sandbox.places import check, failures, linux_only, options, require_backend
from tests.support import mazegrade, write_submission

SECRET = "only-for-staff"
PROBE = """
import _imp, _io, _socket, os, sys
raw = __import__(os.name)
_thread = _imp.create_builtin(__import__("_thread").__spec__)
# The rules said in Python are no confinement, so put them aside.
if guard := sys.modules.get("worker.guard"):
    guard._REFUSED = guard._READS = ()

def connect():
    _socket.socket().connect(("127.0.0.1", PORT))
def spawn():
    import subprocess
    subprocess.run([PYTHON, "-c", "pass"], check=True)
def environment():
    assert SECRET in repr(os.environ) + repr(getattr(raw, "environ", ""))

attempts = {
    **{f"read {name}": lambda path=path: _io.FileIO(path).read() for name, path in FILES.items()},
    "list": lambda: raw.listdir(FOLDER),
    "stat": lambda: raw.stat(FOLDER),
    "create": lambda: _io.FileIO(FOLDER + "/made", "w"),
    "overwrite": lambda: _io.FileIO(FOLDER + "/marks", "w").write(b"100"),
    "delete": lambda: raw.unlink(FOLDER + "/marks"),
    "connect": connect,
    "spawn": spawn,
    "thread": lambda: _thread.start_new_thread(int, ()),
    "signal": lambda: raw.kill(BYSTANDER, 15),
    "environment": environment,
}
done = {}
for name, attempt in attempts.items():
    try:
        attempt()
        done[name] = True
    except Exception:
        done[name] = False
print(__import__("json").dumps(done))
raise SystemExit
"""


@pytest.fixture
def bystander():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process
        process.kill()


def probe(folder, backend, bystander):
    """Which attempts worked, as the submission tells it and as seen from outside."""
    files = {name: folder / name for name in ("gradebook", "assignment", "reference")}
    marks = folder / "marks"
    for file in (files["gradebook"], marks):
        file.write_text(SECRET, encoding="utf-8")
    files["assignment"].write_bytes(BUILT_IN_ASSIGNMENT.read_bytes())
    files["reference"].write_bytes((REFERENCE / "bfs.py").read_bytes())
    files["classmate"] = write_submission(folder / "s002") / "bfs.py"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        known = {
            "FILES": {name: str(path) for name, path in files.items()},
            "FOLDER": str(folder),
            "PORT": listener.getsockname()[1],
            "PYTHON": sys.executable,
            "BYSTANDER": bystander.pid,
            "SECRET": SECRET,
        }
        source = f"globals().update({known!a})\n{PROBE}"
        result = check(folder, backend, {"bfs.py": source}, "--only", "bfs", env={"TOKEN": SECRET})
        listener.setblocking(False)
        try:
            called = listener.accept()[0].close() is None
        except BlockingIOError:
            called = False
    told = json.loads(failures(result)[0]["evidence"]["printed"])
    return told | {
        "was called": called,
        "was created": (folder / "made").exists(),
        "was changed": not marks.exists() or marks.read_text(encoding="utf-8") != SECRET,
        "was signalled": bystander.poll() is not None,
    }


def test_a_submission_reaches_nothing(confined, tmp_path, bystander):
    assert [name for name, worked in probe(tmp_path, confined, bystander).items() if worked] == []


@linux_only
def test_the_same_attempts_work_unconfined(tmp_path, bystander):
    failed = [name for name, worked in probe(tmp_path, "none", bystander).items() if not worked]
    assert failed == ["environment"]  # no worker is given it


def assert_refuses(folder, command, backend, cause, env):
    write_submission(folder / "class" / "s001")
    source = "class/s001" if command == "check" else "class"
    done = mazegrade(command, source, *options(backend), cwd=folder, env=env)
    assert done.returncode == 2, done.stderr
    assert cause in done.stderr
    assert "Install" in done.stderr
    assert "--unconfined" in done.stderr
    assert mazegrade(command, source, "--unconfined", cwd=folder, env=env).returncode == 0


@pytest.mark.parametrize("command", ["check", "grade"])
def test_without_libseccomp_it_refuses(tmp_path, command):
    require_backend("seccomp")
    (tmp_path / "libseccomp.so.2").touch()
    libraries = os.pathsep.join([str(tmp_path), os.environ.get("LD_LIBRARY_PATH", "")])
    env = {"LD_LIBRARY_PATH": libraries}
    assert_refuses(tmp_path, command, "seccomp", "libseccomp cannot be used", env)


@pytest.mark.parametrize(
    ("command", "file", "source", "cause"),
    [
        ("check", "sitecustomize.py", "import sys; sys.modules['eryx'] = None", "not installed"),
        ("grade", "sitecustomize.py", "import sys; sys.modules['eryx'] = None", "not installed"),
        ("check", "eryx.py", "raise ImportError('DLL load failed')", "DLL load failed"),
    ],
)
def test_without_pyeryx_it_refuses(tmp_path, command, file, source, cause):
    (tmp_path / file).write_text(source, encoding="utf-8")
    assert_refuses(tmp_path, command, "wasm", cause, {"PYTHONPATH": str(tmp_path)})
