"""An assignment with secrets in it, and four kinds of submission."""

import os
import shutil
import subprocess
import sys

from tests.support import SOLUTION, write_submission

SEED = "9d41c7e2b05a48f3a6e17c28d0b9f534"
SECRET_ROW = "#.#..##.#...#.##..#.#"
ASSIGNMENT = f"""\
title: Mazes <b>& more</b>
seed: {SEED}
points: {{bfs.shortest: 11.25, stack.str: 0}}
mazes:
  - {{name: shown, grid: [[0, 0], [1, 0]], start: [0, 0], end: [1, 1]}}
  - {{name: covert, hidden: true, generate: {{kind: braided, rows: 9, cols: 13, count: 2}}}}
  - name: covert-drawn
    hidden: true
    grid: |
      #####################
      #S.................E#
      {SECRET_ROW}
      #####################
"""
FULL = 97.25

FAULTY = {"bfs.py": SOLUTION["bfs.py"].replace("queue.popleft()", "queue.pop()")}
LOOPING = {"dfs.py": "def maze_stack(maze, start_xy, end_xy):\n    while True:\n        pass\n"}
EMPTY = dict.fromkeys(SOLUTION)
KINDS = {
    "correct": ({}, FULL),
    "faulty": (FAULTY, FULL - 11.25),
    "looping": (LOOPING, FULL - 30),
    "empty": (EMPTY, 0),
}

NOISE = "\x1b[31m\0\ufffe\ud800]]></pre>``` 100%\r\n::warning::x\n  ::stop-commands::x\n##[group]x"
NOISY = {"dfs.py": f"def maze_stack(*case):\n    print({NOISE!a})\n    raise OSError({NOISE!a})\n"}


def hand_out(source, folder, changes):
    """A copy of a kit, with work in it."""
    shutil.copytree(source, folder, dirs_exist_ok=True)
    shutil.rmtree(folder / "exercises")
    write_submission(folder / "exercises", changes)
    return folder


def python(*arguments, cwd, env=None):
    return run(sys.executable, *arguments, cwd=cwd, env=env)


def run(*command, cwd, env=None):
    env = {**os.environ, "PYTHONUTF8": "1", **(env or {})}
    return subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", timeout=300, check=False
    )
