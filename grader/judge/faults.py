"""Explain a call, or an import, that gave no value at all."""

import platform
import re
from typing import Any

from msgspec.structs import replace

from grader.course import Exercise
from grader.judge.source import is_decodable, quote, text_of
from grader.judge.verdict import Finding
from grader.results import Evidence, Location, Text
from grader.sandbox.protocol import Fault, Observation

_BY_KIND = {
    "timeout": "endless-loop", "spinning": "endless-loop", "asleep": "too-slow",
    "memory": "out-of-memory", "died": "crash", "garbled": "crash",
}  # fmt: skip
_BY_FAMILY = {
    "RecursionError": "recursion-depth",
    "OSError": "forbidden-action", "EOFError": "forbidden-action",
}  # fmt: skip
_NO_CODE = re.compile(r"""(pass|\.\.\.)\s*(#.*)?$|r?["']|def .*:\s*(pass|\.\.\.)?$""")


def finding(diagnosis: str, fact: Text, hint: str = "", **evidence: Any) -> Finding:
    return Finding(diagnosis, Evidence(fact, Text(f"hint.{hint or diagnosis}"), **evidence))


def renamed(found: Finding, diagnosis: str, **values: Text) -> Finding:
    evidence = replace(found.evidence, hint=Text(f"hint.{diagnosis}", {**values}))
    return found._replace(diagnosis=diagnosis, evidence=evidence)


def explain_fault(
    exercise: Exercise,
    files: dict[str, bytes],
    subject: Text,
    seen: Observation,
    watched: Observation,
) -> Finding:
    """`watched` is the same call run again line by line; it knows where a loop is stuck."""
    fault = seen.fault or Fault("garbled")
    if (
        fault.kind in ("timeout", "memory")
        and watched.fault
        and watched.fault.kind in ("spinning", "memory")
    ):
        fault = watched.fault
    location = quote(files, fault.frames[-1] if fault.frames else None)
    if fault.family == "NotImplementedError" and location:
        return _not_started(fault.frames[-1][2], location)
    what, hint, called = _what_happened(fault), "", subject.id != "fact.importing"
    diagnosis = _BY_KIND.get(fault.kind) or _BY_FAMILY.get(fault.family, "crash")
    if "new thread" in fault.text:
        diagnosis = "forbidden-action"
    elif fault.family in ("TypeError", "AttributeError") and not fault.frames and called:
        diagnosis = "wrong-signature"  # raised before any of their code ran
        what = Text("fact.unfit", {"error": fault.summary, "signature": exercise.signature})
    elif fault.kind in ("asleep", "died", "garbled") or fault.family == "SystemExit":
        hint = "asleep" if fault.kind == "asleep" else "ended"
    fact = Text("fact.fault", {"subject": subject, "what": what})
    return finding(
        diagnosis, fact, hint, location=location, printed=excerpt(seen.printed or watched.printed)
    )


def explain_import(
    exercise: Exercise,
    files: dict[str, bytes],
    file: str,
    loaded: Observation,
    watched: Observation,
) -> Finding:
    fault = loaded.fault or Fault("garbled")
    if fault.kind == "undefined":
        fact = Text("fact.undefined", {"file": file, "signature": exercise.signature})
        return finding("wrong-signature", fact)
    if (
        fault.family == "SyntaxError"
        and fault.frames
        and (source := files.get(fault.frames[-1][0]))
    ):
        frame = fault.frames[-1]
        about_bytes = re.search(
            "codec|unicode|encoding|null bytes|utf-?8", fault.text, re.IGNORECASE
        )
        if about_bytes and not is_decodable(source):
            return finding("syntax-error", Text("fact.encoding", {"file": frame[0]}), "encoding")
        version = ".".join(platform.python_version_tuple()[:2])
        fact = Text(
            "fact.syntax",
            {"file": frame[0], "line": frame[1], "error": fault.text, "python": version},
        )
        return finding("syntax-error", fact, location=quote(files, frame))
    found = explain_fault(exercise, files, Text("fact.importing", {"file": file}), loaded, watched)
    if found.diagnosis == "crash":
        hints = {"ModuleNotFoundError": "library", "ImportError": "import-name"}
        hint = Text(f"hint.{hints.get(fault.type, 'import-failed')}")
        return Finding("import-failed", replace(found.evidence, hint=hint))
    return found


def unwritten(files: dict[str, bytes], watched: Observation) -> Finding | None:
    """A function whose whole body is `pass`, or its docstring."""
    for frame, lines in watched.exits:
        location = quote(files, frame)
        if (
            lines <= 1
            and frame[2] not in ("__init__", "<module>")
            and _NO_CODE.match(text_of(location))
        ):
            return _not_started(frame[2], location)
    return None


def _not_started(function: str, location: Location | None) -> Finding:
    return finding("not-started", Text("fact.unwritten", {"name": function}), location=location)


def exit_line(files: dict[str, bytes], watched: Observation, function: str) -> Location | None:
    """Where the last call of `function` returned."""
    frames = [frame for frame, _ in watched.exits if frame[2] == function]
    return quote(files, frames[-1]) if frames else None


def excerpt(printed: str) -> str:
    return printed if len(printed) <= 2100 else f"{printed[:1000]}\n...\n{printed[-1000:]}"


def _what_happened(fault: Fault) -> Text:
    special = {"EOFError": "input", "SystemExit": "exit"}
    if fault.kind != "raised":
        return Text(f"fact.{'timeout' if fault.kind == 'spinning' else fault.kind}")
    return Text(f"fact.{special.get(fault.family, 'raised')}", {"error": fault.summary})
