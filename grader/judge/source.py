"""Quote a submission's source."""

import io
import tokenize

from grader.results import Location
from grader.sandbox.protocol import Frame

CONTEXT = 3  # lines on each side
WIDTH = 200


def quote(files: dict[str, bytes], frame: Frame | None) -> Location | None:
    """The frame comes from the worker, so it may name anything."""
    if frame is None or frame[0] not in files:
        return None
    file, line, _ = frame
    lines = files[file].splitlines()
    if not 1 <= line <= len(lines):
        return None
    first = max(1, line - CONTEXT)
    encoding = _encoding(files[file])
    excerpt = [raw[:WIDTH].decode(encoding, "replace") for raw in lines[first - 1 : line + CONTEXT]]
    return Location(file, line, first, excerpt)


def text_of(location: Location | None) -> str:
    return location.excerpt[location.line - location.first_line].strip() if location else ""


def is_decodable(source: bytes) -> bool:
    try:
        return "\0" not in source.decode(tokenize.detect_encoding(io.BytesIO(source).readline)[0])
    except (SyntaxError, UnicodeError, LookupError):
        return False


def _encoding(source: bytes) -> str:
    return (
        tokenize.detect_encoding(io.BytesIO(source).readline)[0]
        if is_decodable(source)
        else "utf-8"
    )
