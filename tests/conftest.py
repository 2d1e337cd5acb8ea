import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def spark():
    from commfind.spark.session import get_session
    from commfind.spark.tuning import tuned

    session = get_session(input_bytes=0)
    with tuned(session, input_bytes=2**20):  # the least that gets two partitions
        yield session


@pytest.fixture(scope="session")
def real_data():
    """The folder of publishers' records, which cannot ship with the project."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real data is not on this machine")
    return folder


@pytest.fixture(scope="session")
def archaeology(real_data, tmp_path_factory):
    """The folder of a large Web of Science export."""
    shutil.unpack_archive(real_data / "wos-archaeology.tar.xz", folder := tmp_path_factory.mktemp("wos"), filter="data")
    return folder


@pytest.fixture(scope="session")
def demo_run(spark, tmp_path_factory):
    """The folder of a finished run on the demo corpus. Copy it before writing into it."""
    from commfind.cli import commfind

    folder = tmp_path_factory.mktemp("demo")
    commfind(["demo", "--out", str(folder)], standalone_mode=False)
    return folder
