"""One cluster, author or article, in the terminal."""

import pandas as pd
import pyarrow.compute as pc
from rich.console import Console

from commfind import tables
from commfind.outputs import wording
from commfind.outputs.communities import STAGES, labels, leading_articles, named, pick, ranking
from commfind.outputs.finding import find_articles, find_authors
from commfind.outputs.lookup import primary, rows
from commfind.outputs.terminal import plain, print_table
from commfind.outputs.wording import counted, number
from commfind.store.reading import StoredRun


def print_cluster(run: StoredRun, cluster: int, limit: int, console: Console) -> None:
    """A primary cluster's measures, and its first `limit` articles and authors."""
    one = pick(run, [cluster])
    for table in (tables.LABELS, tables.PROFILES, tables.STABILITY, tables.CLUSTER_AUTHORS):
        one = one.merge(rows(run, table, cluster=[cluster]), on="cluster", how="left")
    scored = rows(run, tables.COHERENCE, "cluster coherence", clustering=primary(run), cluster=[cluster])
    facts = one.merge(scored, on="cluster", how="left").iloc[0].dropna()
    place = f", rank {facts['rank']:,}" if "rank" in facts else ""
    _heading(console, labels(run, [cluster])[0], f"Cluster {cluster}: {facts['stage']}{place}", facts.get("keywords"))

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
        members = rows(run, tables.MEMBERSHIPS, "article_id", clustering=primary(run), cluster=[cluster])
        records = rows(run, tables.ARTICLES, "article_id title year", article_id=members["article_id"])
        articles = records.sort_values("article_id").head(limit).assign(tier=None, citations=0)
    listed = articles[["tier", "citations", "year", "article_id", "title"]].to_numpy()
    print_table(console, "Leading articles", [">tier", ">cited here", "year", "~id", "~title"], listed)

    authors = named(rows(run, tables.AUTHOR_TIERS, where=pc.field("rank") <= limit, cluster=[cluster]))
    columns = ["tier", "articles", "citations_from_others", "last_year", "author_name"]
    headers = [">tier", ">articles", ">cited by others", "last year", "~name"]
    print_table(console, "Leading authors", headers, authors.sort_values("rank")[columns].to_numpy())


def print_author(run: StoredRun, query: str, limit: int, console: Console) -> None:
    """An author's clusters and tier in each, or the authors that the query may mean."""
    found = find_authors(run, query)
    if len(found) > 1:
        choices = found.head(limit)[["articles", "citations", "author_name", "author_id"]].to_numpy()
        title = f"{len(found):,} authors match. Name one by id."
        print_table(console, title, [">articles", ">citations", "~name", "~id"], choices)
        return
    author = found.iloc[0]
    who = [author["author_id"]]
    counts = [counted(author[key], noun) for key, noun in _AUTHOR_COUNTS.items()]
    tiers = f"Tier 1 in {author['tier1']:,}, Tier 2 in {author['tier2']:,} and Tier 3 in {author['tier3']:,} of them"
    influence = _pagerank(rows(run, tables.AUTHOR_PAGERANK, author_id=who))
    _heading(console, author["author_name"], f"Author {who[0]}", ", ".join(counts), tiers, influence)

    places = rows(run, tables.AUTHOR_TIERS, "cluster tier articles citations", author_id=who)
    places = places.merge(ranking(run)[["cluster", "rank", "stage"]], on="cluster", how="left")
    places = places.assign(stage=places["stage"].fillna(STAGES[3]), unranked=places["rank"].isna())
    places = places.sort_values(["unranked", "tier", "articles", "rank", "cluster"], ascending=[1, 1, 0, 1, 1])
    shown = places.head(limit)
    shown = shown.assign(label=labels(run, shown["cluster"]))
    title = "Clusters" if len(places) <= limit else f"The first {limit} of {len(places):,} clusters (see --limit)"
    headers = [">tier", ">articles", ">cluster", "stage", "~label"]
    print_table(console, title, headers, shown[["tier", "articles", "cluster", "stage", "label"]].to_numpy())


def print_article(run: StoredRun, query: str, limit: int, console: Console) -> None:
    """An article's record, cluster and tier, or the articles that the query may mean."""
    found = find_articles(run, query)
    if len(found) > 1:
        choices = found.head(limit)[["cited_by", "year", "article_id", "title"]].to_numpy()
        print_table(
            console, f"{len(found):,} articles match. Name one by id.", [">cited", "year", "~id", "~title"], choices
        )
        return
    article = found.iloc[0].dropna()
    what = [article["article_id"]]
    byline = named(rows(run, tables.AUTHORSHIPS, article_id=what)).sort_values(["position", "author_name"])
    authors = byline["author_name"].tolist()
    others = f" and {len(authors) - limit:,} more" if len(authors) > limit else ""
    _heading(
        console,
        article.get("title", what[0]),
        f"Article {what[0]}" + (f", {article['year']}" if "year" in article else ""),
        "; ".join(authors[:limit]) + others,
        f"https://doi.org/{article['doi']}" if "doi" in article else "",
        f"In the graph it is cited by {counted(article['cited_by'], 'article')} and cites {article['cites']:,}.",
        _pagerank(rows(run, tables.ARTICLE_PAGERANK, article_id=what)),
    )
    place = rows(run, tables.ARTICLE_TIERS, "cluster tier citations", article_id=what)
    if place.empty:
        place = rows(run, tables.MEMBERSHIPS, "cluster", clustering=primary(run), article_id=what)
        place = place.assign(tier=None, citations=0)
    if not (clusters := place["cluster"].tolist()):
        console.print("Without a citation it is in no cluster.")
        return
    home = pick(run, clusters).assign(label=labels(run, clusters)).merge(place, on="cluster", how="inner")
    headers = [">tier", ">cited here", ">cluster", "stage", ">size", "~label"]
    print_table(
        console, "Its cluster", headers, home[["tier", "citations", "cluster", "stage", "size", "label"]].to_numpy()
    )


_AUTHOR_COUNTS = {"articles": "article", "citations": "citation", "coauthors": "co-author", "clusters": "cluster"}


def _pagerank(found: pd.DataFrame) -> str:
    return f"PageRank {found['pagerank'].iloc[0]:.2f}, where the mean article has 1" if len(found) else ""


def _heading(console: Console, title: str, *lines: str | None) -> None:
    console.print("", plain(title, "bold"), *(plain(line) for line in lines if line), sep="\n")
