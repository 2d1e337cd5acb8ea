"""One group of articles in the terminal."""

import pyarrow.compute as pc
from rich.console import Console

from commfind.outputs import wording
from commfind.outputs.terminal.printing import print_heading, print_table
from commfind.outputs.wording import counted, number
from commfind.results.communities import labels, leading_articles, named, pick
from commfind.results.reader import Run
from commfind.schema import tables


def print_cluster(run: Run, cluster: int, limit: int, console: Console) -> None:
    """A primary cluster's measures, and its first `limit` articles and authors."""
    one = pick(run, [cluster])
    for table in (tables.LABELS, tables.PROFILES, tables.STABILITY, tables.CLUSTER_AUTHORS):
        one = one.merge(run.rows(table, cluster=[cluster]), on="cluster", how="left")
    scored = run.rows(tables.COHERENCE, "cluster coherence", clustering=[run.clustering], cluster=[cluster])
    facts = one.merge(scored, on="cluster", how="left").iloc[0].dropna()
    place = f", rank {facts['rank']:,}" if "rank" in facts else ""
    print_heading(
        console, labels(run, [cluster])[0], f"Cluster {cluster}: {facts['stage']}{place}", facts.get("keywords")
    )

    meanings = {
        "size": ("size", 0, "articles"),
        "ienr": ("IENR", 2, "citation links inside it, per article"),
        "conductance": ("conductance", 2, "share of its links that lead outside"),
        "jaccard": ("Jaccard", 2, "overlap with the second method's cluster"),
        "coherence": ("coherence", 3, "shared vocabulary beyond chance"),
        "stability": ("stability", 2, "share of reruns in which it is convergent"),
        "authors": ("authors", 0, f"{facts.get('tier1')} of them in Tier 1"),
    }
    measures = [
        (name, number(facts[key], digits), why) for key, (name, digits, why) in meanings.items() if key in facts
    ]
    if "first_year" in facts:
        measures.append(("years", wording.years(facts["first_year"], facts["last_year"]), "oldest to newest article"))
    if "neighbour" in facts:
        links = counted(facts["neighbour_citations"], "citation")
        measures.append(("neighbour", str(facts["neighbour"]), f"its best-connected cluster, with {links}"))
    if facts["star"]:
        measures.append(("star", "yes", "nearly all its links run through one article"))
    print_table(console, "Measures", ["", ">", "~"], measures)

    articles = leading_articles(run, [cluster], limit)
    if articles.empty:  # Without an internal edge, a cluster has no ranks.
        members = run.rows(tables.MEMBERSHIPS, "article_id", clustering=[run.clustering], cluster=[cluster])
        records = run.rows(tables.ARTICLES, "article_id title year", article_id=members["article_id"])
        articles = records.sort_values("article_id").head(limit).assign(tier=None, citations=0)
    listed = articles[["tier", "citations", "year", "article_id", "title"]].to_numpy()
    print_table(console, "Leading articles", [">tier", ">cited here", "year", "~id", "~title"], listed)

    authors = named(run.rows(tables.AUTHOR_TIERS, where=pc.field("rank") <= limit, cluster=[cluster]))
    columns = ["tier", "articles", "citations_from_others", "last_year", "author_name"]
    headers = [">tier", ">articles", ">cited by others", "last year", "~name"]
    print_table(console, "Leading authors", headers, authors.sort_values("rank")[columns].to_numpy())
