"""Each of these starts its own JVM, since JARs cannot be added to a running one."""

import shutil
import sys

import networkx as nx
import pytest

import commfind
from commfind import CommfindError
from tests.runs import COMMFIND, call, demo_sources, options, table

GRAPHS = """
import sys, commfind
results = commfind.load(sys.argv[1])
citations, coauthors = results.citation_graph(), results.coauthorship_graph()
print(citations.find("(a)-[]->(b)").where("a.cluster = b.cluster AND b.tier = 1").count())
print(coauthors.vertices.where("tier = 1").count(), coauthors.degrees.groupBy().sum().first()[0])
"""


@pytest.fixture
def again(demo_run, tmp_path):
    out = shutil.copytree(demo_run, tmp_path / "run")
    return out, [*COMMFIND, "run", *options(demo_sources(demo_run)), "--out", out]


@pytest.mark.parametrize("setting", ["pagerank.enabled=true", "text.lemmatizer=spark-nlp"])
def test_a_missing_jar_is_named_with_the_way_to_supply_it(demo_run, again, spark, setting):
    with pytest.raises(CommfindError, match=r"--packages \S+:\S+:\d.*COMMFIND_JARS"):
        commfind.run(**demo_sources(demo_run), settings=[setting], out=again[0], spark=spark, progress=False)


@pytest.mark.slow
@pytest.mark.jars
def test_pagerank_agrees_with_networkx(again):
    out, command = again
    call(*command, "--set", "pagerank.enabled=true", "--set", "pagerank.iterations=40")
    graph = nx.from_pandas_edgelist(table(out, "citations"), "citing", "cited", create_using=nx.DiGraph)
    expected = {node: rank * len(graph) for node, rank in nx.pagerank(graph, tol=1e-12, max_iter=500).items()}
    assert dict(table(out, "article_pagerank").to_numpy()) == pytest.approx(expected, rel=1e-3)
    assert table(out, "author_pagerank")["pagerank"].sum() == pytest.approx(len(graph))


@pytest.mark.slow
@pytest.mark.jars
def test_a_stored_run_gives_both_graphs(demo_run):
    motifs, leaders, ends = map(int, call(sys.executable, "-c", GRAPHS, demo_run).stdout.split())
    authors = table(demo_run, "authors")
    assert motifs == table(demo_run, "article_tiers").query("tier == 1")["citations"].sum()
    assert (leaders, ends) == ((authors["tier1"] > 0).sum(), authors["coauthors"].sum())


@pytest.mark.slow
@pytest.mark.jars
def test_spark_nlp_lemmatises_with_a_dictionary(again, tmp_path):
    out, command = again
    (tmp_path / "lemmas.txt").write_text("mouse -> mice\nbee -> bee bees\nunseen -> unseens\n")
    settings = ["--set", "text.lemmatizer=spark-nlp", "--set", f"text.dictionary={tmp_path / 'lemmas.txt'}"]
    done = call(*command, *settings, check=False)
    if "A download failed. Spark NLP needs" in done.stderr:
        pytest.skip("Spark NLP's JAR cannot be downloaded here")
    assert done.returncode == 0, done.stderr
    assert table(out, "lemmas").to_numpy().tolist() == [["bees", "bee"], ["mice", "mouse"]]
