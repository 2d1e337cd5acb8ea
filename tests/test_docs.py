import re

import pytest

from commfind.settings.loading import load_settings
from docs.generate import PAGES
from tests.runs import ROOT

MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("name", PAGES)
def test_a_generated_page_is_current(name):
    assert (ROOT / "docs" / name).read_text(encoding="utf-8") == PAGES[name](), "run docs/generate.py"


def test_every_link_leads_to_a_file():
    links = [(page, link) for page in MANUAL for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert len(links) > 10
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_every_setting_in_an_example_is_valid():
    lines = [line for page in MANUAL for line in page.read_text("utf-8").replace("\\\n", "").splitlines()]
    examples = [found for line in lines if (found := re.findall(r"--set (\w+\.[\w.]+=[^\s`]+)", line))]
    assert len(examples) > 5
    for overrides in examples:
        load_settings(None, overrides)
