import pyarrow as pa
import pytest

from commfind.text import labels, phrases
from commfind.text.label_words import label_words
from commfind.text.lexicon import build_lexicon
from commfind.text.naming import choose_keywords, choose_labels
from tests.frames import frame, memberships, rows

LEXICON = build_lexicon(["Assay"])


def articles_of(*groups):
    """Each article is a title, or a tuple of title, keywords and abstract."""
    texts = [(n, len(group), each) for n, group in enumerate(groups, 1) for each in group]
    names = ("cluster", "size", "article_id", "title", "keywords", "abstract")
    listed = [
        (n, size, f"{place:03}", *((each, None, None) if isinstance(each, str) else each))
        for place, (n, size, each) in enumerate(texts)
    ]
    return pa.Table.from_pylist([dict(zip(names, row, strict=True)) for row in listed])


def named(*groups):
    """The labels that the groups get where none of their phrases occurs elsewhere."""
    found = phrases.recurring_phrases(articles_of(*groups), LEXICON)
    found = found.append_column("elsewhere", pa.array([0.001] * len(found), pa.float64()))
    return choose_labels(choose_keywords(found)).sort_by("cluster").to_pydict()


def label(*articles):
    return "".join(named(articles)["label"])


@pytest.mark.parametrize("name", ["AdS/CFT", "SU(2)", "N=4", "CRISPR/Cas9", "Hadrian's", "pp-waves", "साहित्य"])
def test_a_name_is_one_word(name):
    assert label_words(f"({name}),") == ("", name, "")


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        (["Bias of respondent-driven sampling", "On respondent driven sampling", "Why respondent-driven sampling?"],
         "respondent-driven sampling"),
        (["Gravity on braneworlds", "Inflation in a brane world", "More on brane-worlds", "Holes in braneworlds"],
         "braneworlds"),
        (["On T-duality", "Abelian T-duality and duality", "More T-duality", "A duality, or T-duality"], "T-duality"),
        (["Privies and pits of New York", "Tenement life and labour in New York"], "New York"),
        (["Sorting of T cells", "Memory in T cells"], "T cells"),
        (["Noncommutative tori", "Noncommutative spheres", "Noncommutative planes", "On instantons", "Two instantons"],
         "instantons"),
        (["ON OPINION LEADERS", "WHO ARE OPINION LEADERS?"], "opinion leaders"),
        (["On optimal foraging theory (OFT)", "Against optimal foraging theory (OFT)"], "optimal foraging theory"),
        (["Ageing in Caenorhabditis elegans (C. elegans)", "On Caenorhabditis elegans (C. elegans)"],
         "Caenorhabditis elegans"),
        (["On the origins of agriculture", "Again, the origins of agriculture"], "origins of agriculture"),
        (["An assay for lipids", "An assay of lipids"], "lipids"),
        (["हिन्दी साहित्य का इतिहास", "कविता और हिन्दी साहित्य", "हिन्दी साहित्य में नारी"], "हिन्दी साहित्य"),
        (["量子纠缠的测量", "光子量子纠缠实验", "远程量子纠缠分发"], "量子纠缠"),
        (["One cat", "A dog"], ""),
        (["$", "$"], ""),
    ],
)  # fmt: skip
def test_titles_give_the_label_that_a_reader_would(titles, expected):
    assert label(*titles) == expected


def test_keywords_and_abstracts_count_where_titles_say_little():
    articles = [(f"Letter {n}", "salt marshes ; site" + str(n), "We look at the tidal creeks.") for n in range(5)]
    assert label(*articles) == "salt marshes; tidal creeks"


def test_a_phrase_of_a_few_like_titles_is_only_a_keyword():
    titles = ["On online opinion leaders"] * 3 + [f"Rumours in town{n}" for n in range(12)]
    found = named(titles + [f"Word{n}" for n in range(55)])
    assert found["label"] == ["Rumours"]
    assert found["keywords"] == ["Rumours; online opinion leaders"]
    assert found["label_share"] == [12 / 70]


def test_no_two_groups_share_a_label():
    common = ["On tides, on dunes, on reefs"] * 3
    found = named([*common, "Cliffs", "Cliffs"], [*common, "Fjords"], [*common, "Caves", "Caves"], common)["label"]
    assert found[0] == "dunes; reefs; tides"
    assert "Caves" in found[2]
    assert len({frozenset(each.split("; ")) for each in found}) == 4


def test_neither_row_order_nor_chunks_change_the_phrases(monkeypatch):
    articles = articles_of(["On tides", "On Tides", "Of tides and dunes", "Of dunes"], ["On reefs", "Of Reefs"])
    whole = phrases.recurring_phrases(articles, LEXICON).sort_by("phrase")
    monkeypatch.setattr(phrases, "CHUNK_ARTICLES", 2)
    assert phrases.recurring_phrases(articles[::-1], LEXICON).sort_by("phrase") == whole


def test_a_label_leaves_out_what_all_groups_share(spark):
    titles = {
        "a": "Tachyon Condensation And String Theory",
        "b": r"Exact $\cal N$ results on tachyon condensation, in string theory",
        "c": "TACHYON CONDENSATION IN STRING THEORY",
        "d": "String theory on pp-waves",
        "e": "More on pp-waves in string theory",
        "f": "String theory in a pp-wave",
        "g": None,
    }
    ddl = "article_id string, title string, keywords array<string>, abstract string"
    articles = frame(spark, ddl, *((id_, title, None, None) for id_, title in titles.items()))
    groups = frame(spark, "cluster int, size int", (1, 3), (2, 4))
    found = labels.label_groups(articles, memberships(spark, "abc", "defg"), groups, LEXICON)
    assert rows(found.select("cluster", "label", "label_share")) == [(1, "tachyon condensation", 1), (2, "pp-waves", 1)]
