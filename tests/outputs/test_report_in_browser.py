"""The report in real headless Chromium. Every test also fails on a console error or a request beyond the file."""

import re
import shutil
from unittest import mock

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from commfind.outputs.render import render
from tests.tiny_run import ACCENTED, CHINESE, FORMULA, SCRIPT, bare_run, empty_run, tiny_run

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
QUIET = ("gpu", "quic", "background-networking", "component-update", "sync")
HOLOGRAPHY, TIDAL = f"holography; {CHINESE}", "Tidal pools, revisited"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[f"--disable-{name}" for name in QUIET])


@pytest.fixture
def page(browser):
    opened, problems = browser.new_page(viewport={"width": 1366, "height": 900}), []
    opened.on("console", lambda message: message.type == "error" and problems.append(message.text))
    opened.on("pageerror", lambda error: problems.append(str(error)))
    opened.on("request", lambda sent: sent.url.split("#")[0].endswith("/report.html") or problems.append(sent.url))
    yield opened
    assert opened.evaluate("window.injected") is None
    opened.close()
    assert problems == []


def report_of(run, folder, **options):
    (folder / "report.html").write_bytes(render(run, **options)["report.html"])
    return (folder / "report.html").as_uri()


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    scores = pd.DataFrame({"cluster": [2], "reviewer": "A", "score": 1, "keywords": SCRIPT, "relevance": None})
    with mock.patch("commfind.outputs.review.summary.current_scores", return_value=scores):
        return report_of(tiny_run(folder), folder, clusters=[4], pages=2)


def labels(page):
    return page.locator("#list .topic > a")


def dot_of(chart, place):
    """Where a network has drawn its node number `place`, relative to its corner."""
    return chart.evaluate(
        """(box, place) => {
            const view = [...Bokeh.index].find((one) => box.contains(one.el));
            const { x, y } = view.model.renderers[1].data_source.data;
            return { x: view.frame.x_scale.compute(x.at(-1 - place)), y: view.frame.y_scale.compute(y.at(-1 - place)) };
        }""",
        place,
    )


def expect_network(chart, nodes, links):
    expect(chart).to_have_attribute("aria-label", re.compile(f"of {nodes} nodes? and {links} links?"))


def test_the_list_filters_sorts_and_searches(page, report):
    page.goto(report)
    expect(labels(page)).to_have_text([SCRIPT, HOLOGRAPHY])
    expect_network(page.locator("#map"), 2, 1)
    page.get_by_role("button", name="Selected").click()
    expect(labels(page)).to_have_text([SCRIPT])
    page.get_by_role("button", name="All in range").click()
    expect_network(page.locator("#map"), 3, 2)

    # The community without a coherence comes last both ways.
    for order in ([HOLOGRAPHY, SCRIPT, TIDAL], [SCRIPT, HOLOGRAPHY, TIDAL]):
        page.get_by_role("button", name="Coherence").click()
        expect(labels(page)).to_have_text(order)

    searches = {"BLACK hole": [HOLOGRAPHY], "zoe nunez": [SCRIPT, HOLOGRAPHY], "全息": [HOLOGRAPHY], "=SUM(": [SCRIPT]}
    for query, found in (searches | {"ography": [], "3": [TIDAL]}).items():
        page.fill("#search", query)
        expect(labels(page)).to_have_text(found)


def test_a_community_opens_with_its_four_views_and_leads_to_its_authors(page, report):
    page.goto(report)
    expect_network(page.locator("#map"), 2, 1)
    page.locator("#map").click(position=dot_of(page.locator("#map"), 0))
    detail = page.locator("#view-detail")
    expect(detail.locator("h1")).to_have_text(SCRIPT)
    assert page.url.endswith("#/community/2")
    expect(detail.locator('a[href="https://doi.org/10.1000/a%3C1%3E%23x"]')).to_have_text(FORMULA)
    expect(detail.locator(".card", has_text="Rated from titles")).to_contain_text(f"{SCRIPT}1: well themed")
    views = detail.locator(".network .chart")
    for place, (nodes, links) in enumerate([(4 + 5, 6 + 6 + 2), (4, 6), (4, 6), (4, 2)]):
        expect_network(views.nth(place), nodes, links)

    views.nth(2).scroll_into_view_if_needed()
    views.nth(2).hover(position=dot_of(views.nth(2), 1))
    expect(page.locator("#tooltip")).to_contain_text(f"{SCRIPT}Tier 1 · 1 article · 3 citations")

    detail.get_by_role("link", name=ACCENTED).first.click()
    expect(detail.locator("h1")).to_have_text(ACCENTED)
    expect(detail.locator("tbody .badge")).to_have_text(["Tier 1", "Tier 2", "Tier 2"])
    expect(detail.locator("tbody a").first).to_have_text(HOLOGRAPHY)
    page.wait_for_function("Bokeh.documents.length === 1")  # Only the map's chart is kept.
    page.go_back()
    expect(detail.locator("h1")).to_have_text(SCRIPT)


def test_a_byline_says_when_the_page_lacks_some_of_its_authors(page, tmp_path):
    with mock.patch.multiple("commfind.outputs.report.pages", _AUTHORS=1, _CITING_AUTHORS=1):
        page.goto(f"{report_of(tiny_run(tmp_path), tmp_path)}#/community/1")
    bylines = page.locator(".card", has_text="Leading articles").locator("small")
    expect(bylines.nth(0)).to_contain_text("王小明 and others")
    expect(bylines.nth(1)).to_contain_text("王小明 · PageRank")


def test_every_page_opens_from_its_link_and_fits_a_phone(page, report):
    page.set_viewport_size({"width": 375, "height": 700})
    texts = {
        "community/4": "out of range",
        "community/3": "commfind report DIR --cluster 3",
        "community/99": "no such community",
        "author/x%2F%231": SCRIPT,
        "author/%": "no such author",
        "evidence": "Table 5. Clusters per author",
        "quality": "25 of 40 references",
        "methods": "doi:10.1162/qss_a_00095",
        "": "2 communities in 15 articles",
    }
    for address, text in texts.items():
        page.goto(f"{report}#/{address}")
        expect(page.locator("main > section:not([hidden])")).to_contain_text(text)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, address


def test_a_run_without_text_or_authors_gives_a_sensible_page(page, tmp_path):
    page.goto(report_of(bare_run(tmp_path), tmp_path))
    expect(page.locator("#list th")).to_have_text(["Community", "Size", "IENR", "Conductance", "Jaccard"])
    page.fill("#search", "a1")
    expect(labels(page)).to_have_text(["Around article a1"])
    labels(page).click()
    expect(page.locator(".network [role=img]")).to_have_count(2)
    expect(page.locator("#view-detail")).not_to_contain_text("null")


def test_a_run_without_a_selected_community_or_a_second_clustering_says_so(page, tmp_path):
    run = tiny_run(tmp_path, ["matches"], communities=[(1, 5, 1.2, 0.25, None, None, False, True, False)])
    run.manifest["settings"]["selection"]["secondary"] = "none"
    run.manifest["thresholds"]["jaccard"] = None
    page.goto(report_of(run, tmp_path))
    expect(page.locator(".lede").first).to_contain_text("No community is selected")
    expect_network(page.locator("#map"), 1, 0)
    page.get_by_role("button", name="Selected").click()
    expect_network(page.locator("#map"), 0, 0)
    expect(page.locator("#list-status")).to_contain_text("No community matches")
    assert "Leiden cluster" not in page.locator("#methods-paragraph").text_content()


def test_a_run_without_communities_says_what_to_try(page, tmp_path):
    page.goto(report_of(empty_run(tmp_path), tmp_path))
    expect(page.locator("#view-communities")).to_contain_text("Widen selection.min_size")
    page.get_by_role("link", name="Evidence", exact=True).click()
    expect(page.get_by_text("Table 2. Clusters in the size range")).to_be_visible()


def test_the_demo_ends_in_a_report_that_says_it_is_synthetic(page, demo_run):
    page.goto((demo_run / "report.html").as_uri())
    expect(page.get_by_text("Synthetic demo data")).to_be_visible()
    labels(page).first.click()
    expect(page.locator(".network [role=img]")).to_have_count(4)
