"""Maps, networks and charts: by mouse, keyboard and finger, saved and printed."""

import re
import struct
from functools import partial

import pytest
from selenium.webdriver import Keys

from commfind.outputs.report import limits
from commfind.results.groups import group_table
from commfind.schema.table import GroupKind
from tests.outputs.report.browser import PAPER, PHONE, cells, eventually
from tests.outputs.report.invented_run import LAST_YEAR, TITLES

INSIDE, TIER_1 = "#citations-inside-it", "#d9822b"
_WIDEST_STREAK = """
    const [canvas, rgb] = arguments;
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let [streak, best, end] = [0, 0, 0];
    for (let at = 0; at < data.length; at += 4) {
        streak = ((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === rgb ? streak + 1 : 0;
        if (streak > best) [best, end] = [streak, at / 4];
    }
    const middle = [(end % width) - best / 2 - width / 2, end / width - height / 2];
    return best && middle.map((pixels) => Math.round((pixels * canvas.clientWidth) / width));
"""
_USE_PRINT_STYLES = """
    for (const { media } of document.styleSheets[0].cssRules) {
        if (media?.mediaText.startsWith("screen")) media.mediaText = "not all";
        else if (media?.mediaText === "print") media.mediaText = "all";
    }
"""
_NOTE_DRAWN_TEXT = """
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (...given) {
        window.written?.push(given[0]);
        fillText.apply(this, given);
    };
"""


def largest_dot(page, picture, colour):
    """How far the largest dot of this colour lies from the middle of the picture's canvas. There must be one."""
    found = page.run(_WIDEST_STREAK, page.find(f"{picture} canvas"), int(colour[1:], 16))
    assert found, f"{picture} has no {colour}"
    return found


def first_phrases(run, kind):
    return {label.split("; ")[0] for label in group_table(run.of_kind(kind))["label"]}


def names_on(page, picture="main"):
    return set(page.texts(f"{picture} canvas")[0].split("\n"))


def zoom_in(page, picture="main"):
    page.click(picture, "Zoom in")
    page.expect_address("view=1.7")


def test_the_first_screen_maps_the_areas_and_sharpens_into_topics(page, field, field_run):
    page.open(field)
    page.expect(".lede", "480 records of 2001–2010, sorted into 2 areas and 4 topics")
    page.expect("#areas th", ["Area", "Articles", "Growth"])
    assert not re.search("MCL|IENR|Jaccard|onvergent|Leiden", page.find("main").text)
    assert names_on(page) == first_phrases(field_run, GroupKind.AREA)
    zoom_in(page)
    assert names_on(page) <= first_phrases(field_run, GroupKind.TOPIC)


def test_the_map_is_coloured_by_year_growth_country_and_portfolio(page, funded):
    page.open(funded)
    for way, entry in {"year": "2001", "growth": "emerging", "country": "Ghana", "portfolio": "listed"}.items():
        page.choose("colour-by", way)
        page.expect(".legend", entry)
        for colour in page.values(".legend circle", "fill")[:2]:
            eventually(partial(largest_dot, page, "main", colour))


def test_a_very_large_corpus_states_its_sample_and_its_limits(page, field_run, report_of, monkeypatch):
    monkeypatch.setattr(limits, "RECORDS", 60)
    monkeypatch.setattr(limits, "DOTS", 100)
    page.open(report_of(field_run))
    page.expect("#map-of-the-field", "a random sample of 100 of the 480 records")
    page.go("search?q=kelp")
    page.expect(".lede", "the 60 leading articles of 480")
    page.go("topic/3")
    page.expect("#leading-articles", "of the 120 articles")


def test_an_unfinished_year_is_marked_and_drawn_against_a_baseline(page, field):
    page.open(field, "topic/2")
    page.expect("#over-the-years", f"{LAST_YEAR} may be incomplete")
    page.expect("#over-the-years .legend", "its share of all years, 25.0%")
    heights = list(map(float, page.values("#over-the-years rect", "height")))
    assert heights[-1] > max(heights[:5]), "The growing topic must not seem to fade."
    page.go("topics")
    page.click("thead", "Growth")
    page.expect(cells("Growth", "tr:first-child"), ["emerging ×2.5"])
    page.click("thead", "Median year")
    page.expect("th[aria-sort]", ["Median year"])
    medians = list(map(float, page.texts(cells("Median year"))))
    assert medians == sorted(medians, reverse=True)


def test_a_network_has_labels_directions_visible_tools_and_articles_to_click(page, field):
    page.open(field, "community/1")
    for picture in (INSIDE, "#with-its-closest-neighbour"):
        page.expect(picture, "Arrows point to the cited")
        assert page.control(picture, "Zoom in").is_displayed()
        assert len(names_on(page, picture)) > 3
    before = names_on(page, INSIDE)
    zoom_in(page, INSIDE)
    assert names_on(page, INSIDE) - before
    page.click(INSIDE, "Reset")
    page.expect_address("community/1$")
    page.point(f"{INSIDE} canvas", *largest_dot(page, INSIDE, TIER_1))
    page.expect("h1", [TITLES[0]])


def test_arxiv_numbers_pmids_and_dois_are_links(page, field):
    page.open(field)
    links = {
        "nlin.PS%2F0501001": "https://arxiv.org/abs/nlin.PS/0501001",
        "PMID%3A123456": "https://pubmed.ncbi.nlm.nih.gov/123456/",
        "10.1000%2Fa%3C1%3E%23x%3Fy": "https://doi.org/10.1000/a%3C1%3E%23x%3Fy",
    }
    for article, url in links.items():
        page.go(f"article/{article}")
        assert page.values("a.outside", "href") == [url]


def test_a_phone_zooms_taps_saves_and_reverses_a_sort(page, field):
    page.open(field, "topics", PHONE)
    for end in ("first", "last"):
        page.click("thead", "Growth")
        page.expect(cells("Growth", f"tr:{end}-child"), "emerging")
    page.go("community/1")
    page.point(f"{INSIDE} canvas", *largest_dot(page, INSIDE, TIER_1), device="touch")
    page.expect(f"{INSIDE} .subject a", [TITLES[0]])
    page.go("")
    zoom_in(page)
    assert page.download("main", "Save picture")[0] == "map-of-the-field.png"


def test_the_keyboard_moves_zooms_and_opens_and_a_network_is_also_a_table(page, field):
    page.open(field)
    page.focus("canvas")
    for key, view in (("+", r"view=1\.7_"), ("0", "^$"), (Keys.RIGHT, "view=1_")):
        page.press(key)
        page.expect_address(view)
    page.press("n")
    label = page.find(".subject a").text
    page.press(Keys.ENTER)
    page.expect("h1", [label])
    page.go("community/1")
    page.focus(f"{INSIDE} .disclosure button")
    page.press(Keys.ENTER)
    page.expect(f"{INSIDE} th", ["Citing article", "Cited article"])
    page.focus(f"{INSIDE} canvas")
    page.press("n", Keys.ENTER)
    page.expect("h1", [TITLES[0]])


@pytest.mark.parametrize("address", ["", "community/1", "communities", "evidence"])
def test_print_has_every_picture_whole_and_in_colour_without_scrolling(page, field, address):
    page.open(field, address, PAPER)
    page.run(_USE_PRINT_STYLES)
    assert not page.find(".masthead").is_displayed()
    assert page.run("return document.documentElement.scrollWidth") <= PAPER
    assert page.find(".picture").value_of_css_property("break-inside") == "avoid"
    assert page.run("return [...document.images].every((image) => image.naturalWidth)")
    for name in page.values(".picture:has(canvas)", "id"):
        colours = page.values(f"#{name} .legend circle", "fill") or page.values("td .swatch circle", "fill")
        eventually(partial(largest_dot, page, f"#{name}", colours[0]))


def test_each_kind_of_picture_saves_with_its_title_and_legend_under_a_fitting_name(page, field):
    page.open(field)
    page.run(_NOTE_DRAWN_TEXT)
    for address, name, file in [
        ("community/1", "who-cites-whom", "community-1-who-cites-whom.png"),
        ("topic/2", "over-the-years", "topic-2-over-the-years.png"),
        ("evidence", "figure-5-conductance", "figure-5-conductance.png"),
    ]:
        page.go(address)
        page.run("window.written = []")
        saved, content = page.download(f"#{name}", "Save picture")
        assert (saved, struct.unpack(">4sI", content[12:20])) == (file, (b"IHDR", 1800))
        written = " ".join(page.run("return written"))
        assert [text for text in page.texts(f"#{name} :is(h2, .legend li)") if text not in written] == []
