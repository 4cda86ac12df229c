"""The sample submissions in tests/submissions."""

from pathlib import Path

import yaml

from tests.support import SOLUTION, submission


def load(name):
    file = Path(__file__).with_name("submissions") / f"{name}.yaml"
    return yaml.load(file.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def as_submission(entry):
    ending = "\r\n" if entry.get("crlf") else "\n"
    files = {name: text and text.replace("\n", ending) for name, text in entry["files"].items()}
    return submission(files, base={} if entry.get("alone") else SOLUTION)
