"""One article in the terminal."""

from rich.console import Console

from commfind.outputs.terminal.printing import pagerank_line, print_heading, print_table
from commfind.outputs.wording import counted
from commfind.results.article_search import find_articles
from commfind.results.communities import labels, named, pick
from commfind.results.reader import Run
from commfind.schema import tables


def print_article(run: Run, query: str, limit: int, console: Console) -> None:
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
    byline = named(run.rows(tables.AUTHORSHIPS, article_id=what)).sort_values(["position", "author_name"])
    authors = byline["author_name"].tolist()
    others = f" and {len(authors) - limit:,} more" if len(authors) > limit else ""
    print_heading(
        console,
        article.get("title", what[0]),
        f"Article {what[0]}" + (f", {article['year']}" if "year" in article else ""),
        "; ".join(authors[:limit]) + others,
        f"https://doi.org/{article['doi']}" if "doi" in article else "",
        f"In the graph it is cited by {counted(article['cited_by'], 'article')} and cites {article['cites']:,}.",
        pagerank_line(run.rows(tables.ARTICLE_PAGERANK, article_id=what)),
    )
    place = run.rows(tables.ARTICLE_TIERS, "cluster tier citations", article_id=what)
    if place.empty:
        place = run.rows(tables.MEMBERSHIPS, "cluster", clustering=[run.clustering], article_id=what)
        place = place.assign(tier=None, citations=0)
    if not (clusters := place["cluster"].tolist()):
        console.print("Without a citation it is in no cluster.")
        return
    home = pick(run, clusters).assign(label=labels(run, clusters)).merge(place, on="cluster", how="inner")
    headers = [">tier", ">cited here", ">cluster", "stage", ">size", "~label"]
    print_table(
        console, "Its cluster", headers, home[["tier", "citations", "cluster", "stage", "size", "label"]].to_numpy()
    )
