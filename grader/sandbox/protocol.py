"""What the grader asks of a worker, and the only data that it accepts back."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Short = Annotated[str, Meta(max_length=4000)]
Number = Annotated[int, Meta(ge=-(1 << 30), le=1 << 30)]
Frame = tuple[Short, Number, Short]  # file, line, function
Move = Literal["push", "pop", "append", "appendleft", "popleft"]


class Job(Struct, frozen=True):
    file: str
    name: str  # the class or function to try
    homes: dict[str, str]  # course module name -> the file where that exercise was found
    container: str = ""  # for a solver, the class that it should search on
    stand_ins: dict[str, bool] = {}  # class to replace -> whether its own file can be imported
    assist: tuple[str, ...] = ()  # predicates that the container's other methods get the truth of
    fresh: bool = False  # import again before each case
    mark_start: bool = False  # as a wall, so that a solver cannot come back to it
    batch: int = 0  # answer this many cases at once; a fault among them cannot be placed
    trace: bool = False  # count the calls on containers
    cells: bool = False  # and tell which cells went through them
    watch: bool = False  # follow each line: where does a loop stick, where does a call return


class Fault(Struct, frozen=True):
    """Why a call gave no value. After any kind but the first two, the worker is ended."""

    kind: Literal[
        "raised", "undefined",
        "memory", "timeout", "spinning", "asleep", "died", "garbled",
        "needs", "unconfined",  # between the worker and the session; the judge never sees these
    ]  # fmt: skip
    family: Short = ""  # the standard exception that it is or derives from
    type: Short = ""
    text: Short = ""
    frames: Annotated[list[Frame], Meta(max_length=10)] = []  # the submission's, innermost last

    @property
    def summary(self) -> str:
        # An ImportError ends with the path of a library file, which is the instructor's business.
        text = self.text.partition(" (")[0] if self.family == "ImportError" else self.text
        return f"{self.type}: {text}"[:400] if text else self.type[:80]

    @property
    def fatal(self) -> bool:
        return self.kind not in ("raised", "undefined")


class Trace(Struct, frozen=True):
    """Recorded beside the submission, so it is evidence and not proof."""

    counts: dict[Short, Number] = {}  # by `MyQueue.append`
    sites: dict[Short, Frame] = {}
    busiest: Number = 0  # most items added to any one container of the expected class
    opaque: bool = False  # the container has methods that cannot be traced
    filled: bool = False  # a container was found full
    events: list[tuple[Move, Number, Number]] = []


class Observation(Struct, frozen=True):
    """What one case, or the import before it, did."""

    fault: Fault | None = None
    demo_fault: Fault | None = None  # of an import that went on to define the exercise
    printed: str = ""
    seconds: float = 0
    exits: list[tuple[Frame, Number]] = []  # of watched calls, with the count of lines run
    # A solver:
    shape: Literal["path", "nothing", "other"] = "other"
    path: list[tuple[Number, Number]] = []
    shown: Short = ""
    spelled: str = ""
    trace: Trace | None = None
    # A container, call by call. An outcome is a repr, "" after adding, "!IndexError" or "!".
    outcomes: list[Short] = []
    errors: dict[int, Fault] = {}
    stores: list[list[tuple[Number, Number, list[Short]]]] = []  # list number, length, slots

    @property
    def fatal(self) -> bool:
        return self.fault is not None and self.fault.fatal
