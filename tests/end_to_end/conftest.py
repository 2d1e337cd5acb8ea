import pytest

from tests.runs import COMMFIND, call


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    """The value of `--archives` that ships the environment."""
    path = tmp_path_factory.mktemp("packed") / "environment.tar.gz"
    call(*COMMFIND, "pack", "--out", path)
    return f"{path}#environment"
