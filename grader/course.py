"""The four exercises and their checks: the vocabulary of every later stage."""

from typing import NamedTuple

LANGUAGES = ("en", "zh-Hans", "zh-Hant")

Points = int | float


class Exercise(NamedTuple):
    id: str
    file: str
    defines: str
    signature: str
    checks: dict[str, int]  # default points, most basic check first
    container: str | None = None  # the exercise that a solver searches on

    @property
    def module(self) -> str:
        return self.file.removesuffix(".py")


_ALL = (
    Exercise(
        "stack", "stack.py", "MyStack", "MyStack()",
        {"order": 6, "empty": 3, "values": 2, "str": 2, "independent": 2},
    ),
    Exercise(
        "queue", "circular_queue.py", "MyQueue", "MyQueue(size=100)",
        {"fifo": 6, "both-ends": 5, "wraparound": 3, "limits": 3, "values": 2, "str": 2, "ring": 4},
    ),
    Exercise(
        "dfs", "dfs.py", "maze_stack", "maze_stack(maze, start_xy, end_xy)",
        {"legal": 9, "returns": 2, "no-repeats": 2, "uses-stack": 9, "no-path": 2,
         "start-is-end": 1, "edges": 2, "large": 3},
        container="stack",
    ),
    Exercise(
        "bfs", "bfs.py", "maze_queue", "maze_queue(maze, start_xy, end_xy)",
        {"legal": 6, "returns": 2, "shortest": 12, "uses-queue": 3, "no-path": 2,
         "start-is-end": 1, "edges": 2, "large": 2},
        container="queue",
    ),
)  # fmt: skip

EXERCISES = {exercise.id: exercise for exercise in _ALL}

DEFAULT_POINTS: dict[str, Points] = {
    f"{exercise.id}.{check}": points
    for exercise in _ALL
    for check, points in exercise.checks.items()
}
