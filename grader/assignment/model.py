"""What an instructor has set."""

from msgspec import Struct

from grader.course import Points
from grader.maze import Limits, Maze

BUILT_IN_SEED = "6f1c0b7e9a2d4c58b3e7f0a1d94c2e65"


class Assignment(Struct, frozen=True):
    file: str
    title: str
    language: str
    seed: str  # BUILT_IN_SEED where the file gives none
    points: dict[str, Points]  # every check, defaults filled in
    limits: Limits
    mazes: tuple[Maze, ...]
    inputs: tuple[str, ...] = ()  # absolute paths of the maze files that `file:` named
    guessable: tuple[str, ...] = ()  # hidden generated mazes that a weak seed gives away
