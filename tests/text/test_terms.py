import numpy as np
import pytest

from commfind.text.lexicon import Lexicon, stop_words, words
from commfind.text.terms import article_terms, vocabulary
from tests.frames import frame, rows

LEXICON = Lexicon(stop_words(["Assay"]))


def terms(text):
    return [term for token in text.split() for term in map(LEXICON.term, words(token)) if term]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("The Cells were dividing", "cell divide"),
        ("pp-waves, D-branes.", "pp-wave d-branes"),
        ("in 1995 (12.5%, n = 3; 1985-1990) an assay", ""),
        (r"$\alpha$ {\it Kahler} K\"ahler \mathcal{N}=4 $AdS_5\times", "kahler kahler ads5"),
        ("<i>Homo</i> CO<sub>2</sub> salt&amp;pepper", "homo co2 salt pepper"),
        ("Hawking's Yang–Mills Calabi--Yau ﬁeld", "hawking yang-mills calabi-yau field"),
        ("results showed", ""),
    ],
)
def test_a_text_has_the_terms_of_its_plain_form(text, plain):
    assert terms(text) == terms(plain)
    assert len(terms(text)) == len(plain.split())


def test_names_with_digits_stay_whole_and_distinct():
    assert len(set(terms("IL-2 IL-4 CD4 CD8 p53 p21"))) == 6


def test_words_of_any_script_stay_whole():
    assert words("हिन्दी-साहित्य,") == ["हिन्दी-साहित्य", ""]
    assert len(terms("हिन्दी साहित्य 양자 역학")) == 4


def test_a_script_without_spaces_gives_pairs_of_characters():
    assert words("DNA量子纠缠。") == ["DNA", "量子", "子纠", "纠缠", ""]
    assert len(set(terms("量子纠缠")) & set(terms("量子计算"))) == 1


def test_the_bulk_path_gives_each_article_its_own_terms(spark):
    articles = frame(
        spark,
        "article_id string, title string, abstract string, cited_by int, cites int",
        ("a", "Mice/rats", "of the\tIL-2  cells", 1, 0),
        ("b", "The", "of", 0, 1),
        ("c", "Cells", None, 1, 1),
        ("d", "No node", "at all", 0, 0),
        ("e", "Cell", "mouse", 1, 1),
    )
    records = articles.selectExpr("*", "true AS has_record")
    found = article_terms(records, ["title", "abstract"], True, LEXICON).orderBy("article_id").collect()
    assert [row.article_id for row in found if row.for_coherence] == ["a", "b", "e"]
    for column, expected in {
        "terms": ["mouse rat IL-2 cell", "", "cell", "node", "cell mouse"],
        "title_terms": ["mouse rat", "", "cell", "node", "cell"],
    }.items():
        assert [np.frombuffer(row[column], np.uint64).tolist() for row in found] == list(map(terms, expected))
    texts = articles.where("cited_by + cites > 0").selectExpr("concat_ws(' ', title, abstract) AS text")
    assert rows(vocabulary(texts)) == list(zip(["cell", "cells", "mice", "mouse", "rats", "the"]))
