"""The checks for check50. As is usual there, an exercise's checks depend on its first."""

import sys
from collections.abc import Callable

import check50

# check50 runs this file again for each check; a plain import reads the cases only once.
if "oracle" not in sys.modules:
    sys.path.insert(0, str(check50.internal.check_dir))

import oracle


def make_check(check: str) -> Callable[[], None]:
    def run() -> None:
        if sys.path[0] != (folder := str(check50.internal.run_root_dir / "-")):
            oracle.open_submission(folder)
        try:
            oracle.run(check)
        except Exception as error:
            raise check50.Failure(str(error)) from None

    run.__name__ = run.__doc__ = check
    return run


first: dict[str, object] = {}
for check in oracle.POINTS:
    exercise = check.partition(".")[0]
    globals()[check] = check50.check(first.get(exercise), timeout=oracle.LIMIT)(make_check(check))
    first.setdefault(exercise, globals()[check])
