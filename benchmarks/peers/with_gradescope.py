"""The checks for gradescope-utils. Run in a submission's folder; it prints results.json."""

import os
import unittest
from collections.abc import Callable

import oracle
from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner


class Checks(unittest.TestCase):
    pass


def make_test(check: str) -> Callable[[Checks], None]:
    def test(self: Checks) -> None:
        with oracle.time_limit():
            oracle.run(check)

    test.__doc__ = check
    return test


for check, points in oracle.POINTS.items():
    setattr(Checks, f"test_{check}", weight(points)(make_test(check)))

oracle.open_submission(os.curdir)
JSONTestRunner().run(unittest.defaultTestLoader.loadTestsFromTestCase(Checks))
