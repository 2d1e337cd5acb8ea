"""What the pages say, for runs with everything and for runs that lack much."""

import re
import shutil

from commfind.opening import open_run
from tests.outputs.report.browser import PHONE, cells, needed
from tests.outputs.report.invented_run import PROLIFIC, invented_run
from tests.runs import ROOT
from tests.tiny_run import FORMULA, SCRIPT, bare_run, empty_run, tiny_run

EVERY_PAGE = (
    "topics", "communities", "people", "organisations", "evidence", "quality", "methods", "changes", "portfolio",
    "area/1", "topic/1", "community/1", "community/9", "author/p0", "article/a2", "funder/Tide%20Fund",
    "search?q=kelp", "nowhere", "",
)  # fmt: skip
NONSENSE = re.compile(r"\b(null|undefined|NaN|nan|Infinity|false)\b|\[object")


def expect_sense(page, report):
    """Every page opens, and shows nothing that only a programmer would write. The last is the first screen."""
    page.open(report)
    for address in EVERY_PAGE:
        page.go(address)
        shown = page.run("return document.querySelector('main').innerText").replace("null model", "")
        assert address == "methods" or not NONSENSE.search(shown), address


def test_a_share_has_one_stated_denominator_and_a_value_is_rounded_once(page, field):
    page.open(field, "communities")
    page.expect(".facts div:nth-child(2)", "50.0% of all 480 articles")
    assert set(page.texts(cells("Conductance"))) == {"0.18"}
    page.go("evidence?inflation_probes-open=1")
    page.expect("#choosing-mcl-s-inflation", "share of all 480 articles")
    page.expect(cells("Share in range", "tr:first-child"), ["50.0%"])


def test_table_2_counts_each_cluster_once(page, paper):
    page.open(paper, "evidence")
    mcl, _ = page.csv("#table-2-clusters-in-the-size-range")
    assert sum(int(count) for name, count in mcl.items() if name not in ("Clustering", "Median conductance")) == 5


def test_a_missing_cluster_an_unlisted_one_and_a_brief_page_are_told_apart(page, field):
    page.open(field, "community/99")
    page.expect(".heading > *", ["This run has no cluster 99", "Its clusters are numbered from 1 to 30."])
    page.go("community/9")
    page.expect("h1", ["Cluster 9 has no page in this report"])
    page.expect(".lede", "commfind report DIR --cluster 9")
    assert len(page.texts(cells("Article"))) == 10
    page.go("community/6")
    page.expect(".notice", "commfind report DIR --cluster 6")
    assert page.texts("#leading-authors td")
    page.expect("canvas", [])


def test_the_methods_name_the_source_the_match_rate_and_what_was_left_out_and_can_be_copied(page, paper):
    page.open(paper, "methods")
    page.run("navigator.clipboard.writeText = async (text) => { window.copied = text; }")
    page.click("main", "Copy")
    page.expect("[role=status]", ["Copied."])
    for said in ("read from <cites>.csv", "25 of 40 references (62.5%)", "repeated citations (3)", "inflation 1.7"):
        assert said in page.run("return copied")


def test_the_optional_stages_have_their_displays(page, paper):
    page.open(paper, "evidence")
    for name in ("figure-1-the-year-slice-protocol", "figure-2-real-against-shuffled-citations"):
        assert page.find(f"#{name} img").get_property("naturalWidth") > 0
    page.expect(cells("Kept", "#year-slices"), ["0", "1"])
    page.expect(cells("Score", "#review-scores"), ["1: well themed"])
    page.go("communities")
    page.expect(cells("Stability"), ["1.00", "0.50"])
    page.go("community/2")
    assert page.facts()["Stability"] == "1.00"
    page.expect("#review td", ["1: well themed", SCRIPT])
    page.expect(cells("PageRank", "#leading-articles"), ["2.50", "0.50", "0.50", "0.50"])
    page.go("author/zoe")
    assert page.facts()["PageRank"] == "1.25"


def test_titles_and_names_stay_text_in_every_page_and_download(page, paper):
    page.open(paper)
    assert page.driver.title == SCRIPT
    for address in ("", "article/b2", "author/x%2F%231", "people", "search?q=%3Cb%3Ebold", "community/2"):
        page.go(address)
        page.expect("main", SCRIPT)
        page.expect("main :is(img, script, a b, h1 b)", [])
    rows = page.csv("#leading-articles")
    assert [row["Article"] for row in rows[:2]] == [f"'{FORMULA}", SCRIPT]
    assert rows[0]["Authors"] == f"'{FORMULA}; {SCRIPT}"
    page.focus("#who-cites-whom canvas")
    page.press("nn")
    page.expect("#who-cites-whom .subject a", [SCRIPT])


def test_a_table_downloads_whole_in_its_order_however_little_of_it_shows(page, field):
    page.open(field, "topic/3?articles-sort=year")
    assert len(page.texts("#leading-articles tbody tr")) < 20
    years = [row["Year"] for row in page.csv("#leading-articles")]
    assert (len(years), years) == (120, sorted(years))


def test_a_portfolio_shows_where_it_lies_where_it_is_absent_and_what_was_not_found(page, funded):
    page.open(funded)
    page.expect("#map-of-the-field", "Colours show the portfolio")
    page.expect(cells("In portfolio"), ["2", "1"])
    page.go("portfolio")
    page.expect(cells("In portfolio", "#where-it-lies"), ["2", "1", "0", "0"])
    page.expect(cells("Presence"), ["×2.7", "×1.3", "×0.0", "×0.0"])
    assert page.values("#emerging-without-it td > a", "href") == ["#/topic/2"]
    page.expect(cells("Entry", "#not-found"), [SCRIPT])
    page.choose("show", "supported")
    assert PROLIFIC in [row["Author"] for row in page.csv("#leaders")]


def test_a_compared_run_has_a_page_of_its_changes(page, field):
    page.open(field, "changes")
    page.expect(".lede", "They have 360 in common")
    page.choose("change", "new")
    page.expect(cells("Change", "#topics"), ["new"])
    assert page.values(f"{cells('Now')} a", "href") == ["#/topic/4"]


def test_every_page_fits_a_phone(page, funded):
    page.open(funded, width=PHONE)
    for address in EVERY_PAGE:
        page.go(address)
        assert page.run("return document.documentElement.scrollWidth") <= PHONE, address


def test_no_page_breaks_a_rule_of_accessibility(page, funded):
    [axe] = needed(list(ROOT.glob("node_modules/axe-core/axe.min.js")), "axe-core, which `npm install` brings,")
    page.open(funded)
    page.run(axe.read_text("utf-8"))
    check = """return axe.run({ resultTypes: ["violations"] })
        .then(({ violations }) => violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`))"""
    found = {}
    for address in EVERY_PAGE:
        page.go(address)
        found |= dict.fromkeys(page.run(check), address)
    assert found == {}


def test_a_run_without_references_opens_on_its_topics(page, tmp_path, report_of):
    expect_sense(page, report_of(invented_run(tmp_path, with_references=False)))
    page.expect(".lede", "There are no communities, since those need references")
    assert page.find("canvas").is_displayed()


def test_a_run_without_text_or_authors_opens_on_its_communities(page, tmp_path, report_of):
    expect_sense(page, report_of(bare_run(tmp_path)))
    page.expect("th", ["Community", "Articles", "Density", "Conductance", "Agreement"])
    page.click("td", "Around article a1")
    page.expect(".picture h2", ["Citations inside it", "With its closest neighbour"])


def test_a_run_without_a_cluster_in_range_says_what_to_try(page, tmp_path, report_of):
    expect_sense(page, report_of(empty_run(tmp_path)))
    page.expect(".notice", "Widen selection.min_size")


def test_a_run_without_a_selected_community_or_a_second_clustering_says_so(page, tmp_path, report_of):
    run = tiny_run(tmp_path, ["matches"], communities=[(1, 5, 1.2, 0.25, None, None, False, True, False)])
    run.manifest["settings"]["selection"]["secondary"] = "none"
    run.manifest["thresholds"]["jaccard"] = None
    page.open(report_of(run))
    page.expect(".notice", "No community is selected")
    page.expect("main", "did not include a second method")


def test_a_run_that_the_first_release_stored_opens_whole(page, tmp_path, report_of):
    expect_sense(page, report_of(open_run(shutil.copytree(ROOT / "tests/stored_runs/format-1", tmp_path / "run"))))
    page.find(f"{cells('Community')} > a").click()
    page.expect(".picture h2", "Who writes with whom")


def test_the_demo_ends_in_a_report_that_says_it_is_synthetic(page, demo_run):
    expect_sense(page, (demo_run / "report.html").as_uri())
    page.expect(".masthead .badge", ["Synthetic demo data"])
    page.expect("h2", ["Map of the field", "Areas"])
