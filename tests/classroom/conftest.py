import pytest

from grader.classroom.downloads import read_download
from tests.classroom.samples import zipped


@pytest.fixture
def read(tmp_path):
    """Read these files as a download in a zip."""

    def read(files, written_in=None, encoding="utf-8"):
        (tmp_path / "download.zip").write_bytes(zipped(files, written_in))
        return read_download(tmp_path / "download.zip", encoding)

    return read
