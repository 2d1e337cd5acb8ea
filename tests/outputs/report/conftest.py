"""Every browser test runs in Chromium and in Firefox, and also fails on an error or a request beyond the file."""

from unittest import mock

import pandas as pd
import pytest

from commfind.outputs.render import render
from commfind.outputs.report.options import Options
from commfind.results.comparison import compare, remember
from commfind.results.portfolio import portfolio
from tests.outputs.report.browser import PROGRAMS, Browser
from tests.outputs.report.invented_run import invented_run
from tests.tiny_run import SCRIPT, tiny_run


@pytest.fixture(scope="package", params=PROGRAMS)
def browser(request, tmp_path_factory):
    started = Browser(request.param, tmp_path_factory.mktemp("downloads"))
    with started.driver:
        yield started


@pytest.fixture
def page(browser):
    browser.errors.clear()
    yield browser
    assert browser.errors == []
    assert browser.run("return window.injected") is None
    assert browser.run("return performance.getEntriesByType('resource').map(({ name }) => name)") == []


@pytest.fixture(scope="session")
def report_of(tmp_path_factory):
    """A function that writes a run's report, and returns its address."""

    def write(run, **options):
        path = tmp_path_factory.mktemp("report") / "report.html"
        path.write_bytes(render(run, Options(**options))["report.html"])
        return path.as_uri()

    return write


@pytest.fixture(scope="session")
def field_run(tmp_path_factory):
    """A run with every kind of group, which has been compared with a smaller one."""
    run = invented_run(tmp_path_factory.mktemp("field"))
    remember(run, compare(invented_run(tmp_path_factory.mktemp("older"), records=360, topics=3), run))
    return run


@pytest.fixture(scope="session")
def field(field_run, report_of):
    return report_of(field_run, pages=3)


@pytest.fixture(scope="session")
def funded(field_run, report_of):
    """The same with a portfolio, of which two articles lie in topic 1 and one in topic 4."""
    return report_of(field_run, portfolio=portfolio(field_run, articles=["a2", "a40", "a400", SCRIPT]))


@pytest.fixture(scope="session")
def paper(tmp_path_factory, report_of):
    """The report of a format 1 run with every optional stage and a review, and with awkward text everywhere."""
    scores = pd.DataFrame({"cluster": [2], "reviewer": "A", "score": 1, "keywords": SCRIPT, "relevance": None})
    with mock.patch("commfind.outputs.review.summary.current_scores", return_value=scores):
        return report_of(tiny_run(tmp_path_factory.mktemp("tiny")), clusters=[4], pages=2, title=SCRIPT)
