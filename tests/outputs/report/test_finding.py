"""Search, the pages that it leads to, and an address that keeps the view."""

import re

from selenium.webdriver import Keys

from commfind.schema import tables
from tests.outputs.report.browser import cells
from tests.outputs.report.invented_run import HUGE_TEAM, PROLIFIC, TITLES
from tests.tiny_run import ACCENTED, CHINESE

FOUND = f"{cells('Article', '#articles')} > a"


def test_search_finds_articles_and_their_topic_however_they_are_typed(page, field):
    page.open(field)
    searches = {
        "ebb/flow": [1, 0],
        "kelp-wave": [1, 85],
        TITLES[0]: [0],
        '"waves of kelp"': [85],
        "“kelp waves”": [1],
        "全息": [4],
        "nunez kelp": [1],
        "a85": [85],
    }
    for query, rows in searches.items():
        page.search(query)
        page.expect(FOUND, [TITLES[row] for row in rows])
        assert page.values("#topics tbody a", "href") == ["#/topic/1"]


def test_search_finds_the_least_cited_record_and_the_last_author_of_a_crowd(page, field, field_run):
    least = field_run.rows(tables.ARTICLES).sort_values(["cited_by", "article_id"]).iloc[0]
    last = field_run.rows(tables.AUTHORSHIPS, article_id=["a0"]).sort_values("position").iloc[-1]
    page.open(field)
    page.search(least["title"])
    page.expect(FOUND, [least["title"]])
    page.search(last["author_name"])
    page.expect(cells("Author", "#people"), [last["author_name"]])


def test_a_number_finds_its_groups_but_not_with_a_word_that_nothing_has(page, field):
    page.open(field, "search?q=2")
    assert page.values("#communities tbody a", "href") == ["#/community/2"]
    page.search("2 zzzz")
    page.expect(".lede", "Nothing matches “2 zzzz”")
    page.expect("main table, main .actions", [])


def test_a_name_leads_to_where_most_of_the_work_lies_and_to_articles_and_coauthors(page, field, field_run):
    page.open(field, "search?q=malvern")
    page.expect(cells("Found here", "#topics"), ["11"])
    page.click("#people", PROLIFIC)
    page.expect(cells("Their articles", "#their-topics"), ["11"])
    hers = field_run.rows(tables.AUTHORSHIPS, author_id=["p0"])["article_id"]
    coauthors = set(field_run.rows(tables.AUTHORSHIPS, article_id=hers)["author_id"]) - {"p0"}
    assert {row["Id"] for row in page.csv("#articles")} == set(hers)
    assert {row["Author id"] for row in page.csv("#co-authors")} == coauthors


def test_a_community_of_many_authors_keeps_whole_bylines_in_order(page, field, field_run):
    page.open(field, "community/1")
    assert re.match(rf"Zyx, First · .* and {HUGE_TEAM - 4} more", page.texts("#leading-articles small")[0])
    stored = field_run.rows(tables.AUTHORSHIPS).sort_values("position").groupby("article_id")["author_name"]
    rows = page.csv("#leading-articles")
    assert len(rows) == 40
    assert [row["Authors"] for row in rows] == ["; ".join(stored.get_group(row["Id"])) for row in rows]
    page.click("#leading-articles", TITLES[0])
    page.expect(".lede a", stored.get_group("a0").tolist())


def test_a_copied_address_gives_the_same_search_filter_and_order(page, field):
    page.open(field, "topics")
    page.choose("area", "1")
    page.click("thead", "Growth")
    page.open(field, page.address())
    assert page.values(f"{cells('Topic')} > a", "href") == ["#/topic/2", "#/topic/1"]
    page.search("kelp")
    page.expect(FOUND, [TITLES[1], TITLES[85]])
    for _ in range(2):
        page.click("#articles thead", "Article")
    page.driver.refresh()
    page.expect(FOUND, [TITLES[85], TITLES[1]])
    assert page.find("#search").get_property("value") == "kelp"


def test_back_restores_the_scroll_the_tier_the_zoom_and_the_focus(page, field):
    page.open(field, "topic/1")
    drawing = "return document.querySelector('canvas').toDataURL()"
    unzoomed = page.run(drawing)
    page.click("#on-the-map", "Zoom in")
    page.expect_address("on-the-map-view=1.7")
    page.choose("tier", "2")
    page.focus("#leading-authors tr:nth-child(9) a")
    page.run("scrollTo(0, 420)")
    name, address = page.driver.switch_to.active_element.text, page.address()
    page.press(Keys.ENTER)
    page.expect("h1", [name])
    page.driver.back()
    page.expect("#leading-authors a:focus", [name])
    page.settle()
    assert (page.run("return scrollY"), page.address()) == (420, address)
    assert set(page.texts(cells("Tier"))) == {"Tier 2"}
    assert page.run(drawing) != unzoomed


def test_no_link_between_pages_is_a_dead_end(page, field):
    """One link of each kind is followed from one page of each kind."""
    page.open(field)
    waiting, seen = [""], {""}
    while waiting:
        page.go(waiting.pop())
        assert "has no" not in page.texts("h1")[0]
        for link in page.values("a[href^='#/']", "href"):
            if (section := re.split("[/?]", link)[1]) not in seen:
                seen.add(section)
                waiting.append(link.removeprefix("#/"))
    assert {"area", "topic", "community", "author", "article", "institution", "evidence", "changes"} <= seen


def test_an_organisation_leads_to_its_topics_people_and_articles(page, field):
    page.open(field, "search?q=tide+fund")
    page.click("#organisations", "Tide Fund")
    page.expect(cells("Its articles"), ["20"])
    assert page.facts()["Articles"] == "20"
    assert len(page.csv("#articles")) == 20
    assert PROLIFIC in [row["Author"] for row in page.csv("#people")]


def test_search_ignores_case_and_accents_in_a_run_without_topics(page, paper):
    page.open(paper, "search?q=ZOE+nunez")
    page.expect(cells("Author", "#people"), [ACCENTED])
    page.search("BLACK hole")
    page.expect(cells("Community", "#communities"), [f"holography; {CHINESE}"])
