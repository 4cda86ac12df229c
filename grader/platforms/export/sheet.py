"""The assignment sheet: task, rules, points and pictures, as one page."""

from pathlib import Path

from grader.course import EXERCISES
from grader.report.templating import environment
from grader.report.view import Board
from grader.results import total
from grader.suite.model import Suite

TEMPLATES = Path(__file__).with_name("templates")
MAX_PICTURES, MAX_CELLS = 6, 900


def sheet(public: Suite) -> str:
    # The instructor's own mazes come first; the built-in ones have no names.
    small = [c for c in public.mazes if c.size <= MAX_CELLS and c.check not in ("method", "large")]
    small.sort(key=lambda case: (not case.maze.name, -case.size))
    kinds = {case.check: case for case in reversed(small)}.values()
    others = [case for case in small if case.maze.name and case not in kinds]
    cases = sorted([*kinds, *others][:MAX_PICTURES], key=small.index)
    points = {
        exercise: {check: worth for check, worth in public.points.items()
                   if worth and check.partition(".")[0] == exercise}
        for exercise in EXERCISES
    }  # fmt: skip
    source = (TEMPLATES / "sheet.html").read_text(encoding="utf-8")
    return environment(public.language).from_string(source).render(
        suite=public,
        stylesheet=str(TEMPLATES / "sheet.css"),
        exercises=[(EXERCISES[id], p, total(p.values())) for id, p in points.items() if p],
        pictures=[(c, Board(c.maze.grid(), c.maze.start, c.maze.end)) for c in cases],
    )  # fmt: skip
