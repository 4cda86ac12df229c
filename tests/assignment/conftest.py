import pytest

from grader.assignment.load import load_assignment
from grader.errors import InputError


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "mazes.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_assignment(path)

    return load


@pytest.fixture
def problems(load):
    def problems(content):
        with pytest.raises(InputError) as caught:
            load(content)
        return caught.value.problems

    return problems
