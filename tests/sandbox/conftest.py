import pytest

from tests.sandbox.places import require_backend


@pytest.fixture(scope="module", params=["seccomp", "wasm"])
def confined(request):
    return require_backend(request.param)


@pytest.fixture(scope="module", params=["seccomp", "wasm", "none"])
def backend(request):
    return require_backend(request.param)
