"""What a folder of results remembers between runs. Holding it open locks out other runs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from grader.classroom.archives import STATE
from grader.course import Points
from grader.errors import GraderError, InputError, Problem
from grader.results import Result, Status, total

VERSION = 1

Change = tuple[int, str, object, object, str]  # regrade, student, before, after, checks

_SCHEMA = f"""
BEGIN;
-- Every result ever reached, saved as it arrives.
CREATE TABLE results (student, key, status, summary, result, json, PRIMARY KEY (student, key));
-- What the last finished run reported.
CREATE TABLE published (student PRIMARY KEY, summary);
CREATE TABLE changes (run, student, before, after, detail);
-- The files that are ours to replace. A name is entered before its file is written.
CREATE TABLE files (path PRIMARY KEY, student, stamp, size, modified);
CREATE TABLE settings (name PRIMARY KEY, value);
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Summary(msgspec.Struct, frozen=True):
    """As much of a result as an unchanged regrade needs to read."""

    key: str  # hash of all that decides the checks: submission, suite, grader
    stamp: str  # hash of all that shows in the student's page
    submission: str
    status: Status
    score: Points | None
    points: dict[str, Points]  # by check, and `adjustments`


_decode_summary = msgspec.json.Decoder(Summary).decode


def summarise(result: Result, key: str, stamp: str, submission: str) -> Summary:
    points = {check.id: check.score for check in result.checks()}
    points["adjustments"] = total(adjustment.points for adjustment in result.adjustments)
    return Summary(key, stamp, submission, result.status, result.score, points)


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.db = connection

    def latest(self, student: str) -> Summary | None:
        query = "SELECT summary FROM results WHERE student = ? ORDER BY rowid DESC LIMIT 1"
        row = self.db.execute(query, [student]).fetchone()
        return _decode_summary(row[0]) if row else None

    def result(self, student: str, key: str) -> Result | None:
        stored = self._field("result", student, key)
        return msgspec.json.decode(stored, type=Result) if stored else None

    def json(self, student: str, key: str) -> bytes:
        return self._field("json", student, key)

    def _field(self, field: str, student: str, key: str) -> bytes:
        query = f"SELECT {field} FROM results WHERE student = ? AND key = ?"
        row = self.db.execute(query, (student, key)).fetchone()
        return row[0] if row else b""

    def save(self, student: str, summary: Summary, result: bytes, json: bytes) -> None:
        row = student, summary.key, summary.status, msgspec.json.encode(summary), result, json
        with self.db:
            self.db.execute("REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?)", row)

    def ever_graded(self) -> set[str]:
        query = "SELECT student FROM results WHERE status = 'graded'"
        return {student for (student,) in self.db.execute(query)}

    def published(self) -> dict[str, Summary]:
        rows = self.db.execute("SELECT student, summary FROM published")
        return {student: _decode_summary(summary) for student, summary in rows}

    def changes(self) -> list[Change]:
        return self.db.execute("SELECT * FROM changes ORDER BY rowid").fetchall()

    def publish(self, summaries: dict[str, Summary], changes: list[Change]) -> None:
        rows = ((student, msgspec.json.encode(it)) for student, it in summaries.items())
        with self.db:
            self.db.execute("DELETE FROM published")
            self.db.executemany("INSERT INTO published VALUES (?, ?)", rows)
            self.db.executemany("INSERT INTO changes VALUES (?, ?, ?, ?, ?)", changes)

    def setting(self, name: str) -> bytes:
        row = self.db.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
        return row[0] if row else b""

    def remember(self, name: str, value: bytes) -> None:
        with self.db:
            self.db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))


@contextmanager
def open_store(out: Path, create: bool = True) -> Iterator[Store]:
    path = out / STATE / "store.sqlite"
    if create:
        path.parent.mkdir(parents=True, exist_ok=True)
    place = path if create or path.exists() else ":memory:"
    try:
        with closing(sqlite3.connect(place, timeout=0)) as db:
            # The lock is the system's own, so it goes with a killed process.
            db.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;"
                "PRAGMA synchronous = NORMAL; BEGIN EXCLUSIVE; COMMIT;"
            )
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if not version:
                db.executescript(_SCHEMA)
            elif version != VERSION:
                cause = "was written by another version of mazegrade; choose a new --out"
                raise InputError(Problem(cause, str(out)))
            yield Store(db)
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise InputError(Problem("another run is grading into this folder", str(out))) from None
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise InputError(Problem("is damaged; choose a new --out", str(path))) from None
        advice = "if the disk is full, make room and run again; finished results are kept"
        raise GraderError(f"{path}: {error}; {advice}") from None
