"""The catalogue of typical mistakes, as submissions."""

import msgspec

from grader.course import EXERCISES
from grader.errors import GraderError
from grader.files import REFERENCE
from grader.submission import Submission
from grader.suite.key import reference


class Mistake(msgspec.Struct, frozen=True):
    name: str
    exercise: str
    diagnosis: str
    edits: list[tuple[str, str]]

    def submission(self) -> Submission:
        files, file = reference().files, EXERCISES[self.exercise].file
        source = files[file].decode().replace("\r\n", "\n")
        for old, new in self.edits:
            if source.count(old) != 1:
                raise GraderError(f"{self.name}: {old!r} is not exactly once in {file}")
            source = source.replace(old, new)
        return Submission(self.name, {**files, file: source.encode()})


def mistakes() -> list[Mistake]:
    return msgspec.yaml.decode((REFERENCE / "mistakes.yaml").read_bytes(), type=list[Mistake])
