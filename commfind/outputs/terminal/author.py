"""One author in the terminal."""

from rich.console import Console

from commfind.outputs.terminal.printing import pagerank_line, print_heading, print_table
from commfind.outputs.wording import counted
from commfind.results.author_search import find_authors
from commfind.results.communities import STAGES, labels, ranking
from commfind.results.reader import Run
from commfind.schema import tables

_AUTHOR_COUNTS = {"articles": "article", "citations": "citation", "coauthors": "co-author", "clusters": "cluster"}


def print_author(run: Run, query: str, limit: int, console: Console) -> None:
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
    influence = pagerank_line(run.rows(tables.AUTHOR_PAGERANK, author_id=who))
    print_heading(console, author["author_name"], f"Author {who[0]}", ", ".join(counts), tiers, influence)

    places = run.rows(tables.AUTHOR_TIERS, "cluster tier articles citations", author_id=who)
    places = places.merge(ranking(run)[["cluster", "rank", "stage"]], on="cluster", how="left")
    places = places.assign(stage=places["stage"].fillna(STAGES[3]), unranked=places["rank"].isna())
    places = places.sort_values(["unranked", "tier", "articles", "rank", "cluster"], ascending=[1, 1, 0, 1, 1])
    shown = places.head(limit)
    shown = shown.assign(label=labels(run, shown["cluster"]))
    title = "Clusters" if len(places) <= limit else f"The first {limit} of {len(places):,} clusters (see --limit)"
    headers = [">tier", ">articles", ">cluster", "stage", "~label"]
    print_table(console, title, headers, shown[["tier", "articles", "cluster", "stage", "label"]].to_numpy())
