"""One article in the terminal."""

import pandas as pd
from rich.console import Console

from commfind.outputs.terminal.printing import pagerank_line, print_heading, print_table
from commfind.outputs.wording import counted
from commfind.results.article_search import find_articles
from commfind.results.communities import pick
from commfind.results.descriptions import labels
from commfind.results.groups import kinds, outline
from commfind.results.people import byline
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.table import GroupKind

_NO_TOPIC = "It has too little in common with other records to have a topic."


def print_article(run: Run, query: str, limit: int, console: Console) -> None:
    """An article's record and its tier in its area, topic and cluster, or the articles that the query may mean."""
    found = find_articles(run, query)
    if len(found) > 1:
        choices = found.head(limit)[["cited_by", "year", "article_id", "title"]].to_numpy()
        print_table(
            console, f"{len(found):,} articles match. Name one by id.", [">cited", "year", "~id", "~title"], choices
        )
        return
    article = found.iloc[0].dropna()
    id_ = article["article_id"]
    print_heading(
        console,
        article.get("title", id_),
        ", ".join([f"Article {id_}", *(str(article[key]) for key in ("journal", "year") if key in article)]),
        "; ".join(byline(run, id_)),
        f"https://doi.org/{article['doi']}" if "doi" in article else "",
        f"In the graph it is cited by {counted(article['cited_by'], 'article')} and cites {article['cites']:,}.",
        f"The source database counts {counted(article['times_cited'], 'citation')}."
        if "times_cited" in article
        else "",
        pagerank_line(run.rows(tables.ARTICLE_PAGERANK, article_id=[id_])),
    )
    for kind in kinds(run):
        _print_place(run.of_kind(kind), id_, console)


def _print_place(run: Run, article_id: str, console: Console) -> None:
    """The article's group of the run's kind."""
    place = run.rows(tables.MEMBERSHIPS, "cluster", clustering=[run.clustering], article_id=[article_id])
    if place.empty:
        missing = {GroupKind.COMMUNITY: "Without a citation it is in no cluster.", GroupKind.TOPIC: _NO_TOPIC}
        if run.kind in missing:
            console.print("", missing[run.kind], sep="\n")
        return
    number = int(place["cluster"].iloc[0])
    # A cluster without an internal edge has no tiers.
    ranked = run.rows(tables.ARTICLE_TIERS, "tier citations", article_id=[article_id])
    tier, citations = ranked.iloc[0] if len(ranked) else (pd.NA, 0)
    cells: dict[str, object] = {">tier": tier, ">cited here": citations}
    if run.kind == GroupKind.COMMUNITY:
        cluster = pick(run, [number]).iloc[0]
        title, cells = "Its cluster", cells | {">cluster": number, "stage": cluster["stage"], ">size": cluster["size"]}
    else:
        size = outline(run).set_index("cluster")["size"][number]
        title, cells = f"Its {run.kind}", cells | {f">{run.kind}": number, ">size": size}
    print_table(console, title, [*cells, "~label"], [[*cells.values(), *labels(run, [number])]])
