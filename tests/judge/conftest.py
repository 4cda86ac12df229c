import pytest

from grader.judge.grade import grade
from tests.support import submission


@pytest.fixture
def graded(suite, sandbox):
    """Grade a submission, or the reference with some files changed."""

    def run(work=None, suite=suite, **options):
        result = grade(
            work if hasattr(work, "files") else submission(work), suite, sandbox, **options
        )
        assert result.status == "graded", result.reason
        return result

    return run
