import pytest

from tests.organisations.funded_run import funded_run


@pytest.fixture(scope="package")
def run(tmp_path_factory):
    return funded_run(tmp_path_factory.mktemp("funded"))
