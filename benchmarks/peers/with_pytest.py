"""The checks for pytest and pytest-timeout. Run in a submission's folder."""

import os

import oracle
import pytest

oracle.open_submission(os.curdir)


@pytest.mark.timeout(oracle.LIMIT)
@pytest.mark.parametrize("check", oracle.POINTS)
def test(check: str) -> None:
    oracle.run(check)
