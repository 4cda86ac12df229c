"""`mazegrade init`: a course folder holding the default assignment, with a seed of its own."""

import secrets
from pathlib import Path

import click

from grader.assignment.model import BUILT_IN_SEED
from grader.errors import InputError, Problem
from grader.files import BUILT_IN_ASSIGNMENT, write
from grader.report.plain import printable

NEXT_STEPS = """\
It holds a secret seed and the hidden mazes, so keep it from students.
Edit it, then in that folder:

  mazegrade validate           check it, and see what typical mistakes score
  mazegrade handout kit        make the kit for students
  mazegrade grade SOURCE       grade a folder or a course platform's download"""


def init(folder: Path) -> None:
    path = folder / "mazes.yaml"
    if folder.exists() and not folder.is_dir():
        raise InputError(Problem("this is a file; give a folder", str(folder)))
    if path.exists() or path.is_symlink():
        raise InputError(Problem("already exists, and is left as it is", str(path)))
    text = BUILT_IN_ASSIGNMENT.read_text(encoding="utf-8")
    write(path, text.replace(BUILT_IN_SEED, secrets.token_hex(16)))
    click.echo(f"Wrote {printable(str(path))}\n{NEXT_STEPS}")
