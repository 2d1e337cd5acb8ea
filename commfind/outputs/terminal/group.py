"""One community, topic or area in the terminal."""

from collections.abc import Iterator

import pandas as pd
from rich.console import Console

from commfind.outputs import wording
from commfind.outputs.terminal.printing import print_heading, print_table
from commfind.outputs.terminal.summary import print_groups
from commfind.outputs.wording import counted, number
from commfind.results import descriptions
from commfind.results.communities import listed_clusters
from commfind.results.descriptions import NOUNS, labels, with_profiles
from commfind.results.groups import group_table, outline
from commfind.results.organisations import PLURALS, leading_organisations
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.table import GroupKind
from commfind.schema.tables import Role

_MEASURES = {
    "size": ("size", 0, "articles"),
    "ienr": ("IENR", 2, "citation links inside it, per article"),
    "conductance": ("conductance", 2, "share of its links that lead outside"),
    "jaccard": ("Jaccard", 2, "overlap with the second method's cluster"),
    "coherence": ("coherence", 3, "shared vocabulary beyond chance"),
    "label_share": ("label share", 2, "share of its articles that hold a phrase of the label"),
    "stability": ("stability", 2, "share of reruns in which it is convergent"),
}
"""By column: the name to show, the decimals and the meaning."""


def print_group(run: Run, cluster: int, limit: int, console: Console) -> None:
    """One group of `run.kind`: its measures, and the first `limit` of its parts, articles, authors and backers."""
    facts = group_table(run, [cluster]).iloc[0].dropna()
    print_heading(console, facts["label"], _place(run, facts), facts.get("keywords"))
    print_table(console, "Measures", ["", ">", "~"], _measures(run, facts))
    if run.kind == GroupKind.AREA:
        _print_topics(run.of_kind(GroupKind.TOPIC), cluster, limit, console)
    if run.kind == GroupKind.TOPIC:
        _print_communities(run.of_kind(GroupKind.COMMUNITY), cluster, limit, console)
    _print_articles(run, cluster, limit, console)
    works = descriptions.outside_works(run, [cluster], limit)[["citations", "work"]].to_numpy()
    print_table(console, "Most cited outside the corpus", [">cited here", "~work"], works)
    _print_authors(run, cluster, limit, console)
    _print_organisations(run, cluster, limit, console)


def _place(run: Run, facts: pd.Series) -> str:
    name = f"{NOUNS[run.kind].title()} {facts['cluster']}"
    if run.kind == GroupKind.AREA:
        return f"{name}, with {counted(facts['topics'], 'topic')}"
    if run.kind == GroupKind.TOPIC:
        return f"{name}, in area {facts['area']} ({facts['area_label']})"
    return f"{name}: {facts['stage']}" + (f", rank {facts['rank']:,}" if "rank" in facts else "")


def _measures(run: Run, facts: pd.Series) -> Iterator[tuple[str, str, str]]:
    for column, (name, digits, meaning) in _MEASURES.items():
        if column in facts:
            yield name, number(facts[column], digits), meaning
    if "authors" in facts:
        yield "authors", number(facts["authors"]), f"{number(facts['tier1'])} of them in Tier 1"
    if "first_year" in facts:
        yield "years", wording.years(facts["first_year"], facts["last_year"]), "oldest to newest article"
    if "growth" in facts:
        yield "growth", wording.growth(facts), wording.growth_figures(facts)
    if "topic" in facts:
        yield "topic", str(facts["topic"]), f"{facts['topic_label']} ({facts['topic_share']:.0%} of its articles)"
    if "neighbour" in facts:
        noun, label = NOUNS[run.kind], labels(run, [facts["neighbour"]])[0]
        links = f", with {counted(facts['neighbour_citations'], 'citation')}" if "neighbour_citations" in facts else ""
        yield "neighbour", str(facts["neighbour"]), f"its best-connected {noun}{links}: {label}"
    if facts.get("star"):
        yield "star", "yes", "nearly all its links run through one article"


def _print_topics(run: Run, area: int, limit: int, console: Console) -> None:
    topics = outline(run)
    topics = topics[topics["area"] == area].sort_values(["size", "cluster"], ascending=[False, True])
    print_groups(console, _first(limit, len(topics), "topics"), with_profiles(run, topics.head(limit)), "topic")


def _print_communities(run: Run, topic: int, limit: int, console: Console) -> None:
    inside = listed_clusters(run).merge(run.rows(tables.PROFILES, "cluster", topic=[topic]), on="cluster", how="inner")
    listed = with_profiles(run, inside.head(limit))[["cluster", "stage", "size", "label"]].to_numpy()
    print_table(console, _first(limit, len(inside), "communities"), [">cluster", "stage", ">size", "~label"], listed)


def _first(limit: int, count: int, plural: str) -> str:
    return f"Its {plural}" if count <= limit else f"The first {limit} of its {count:,} {plural} (see --limit)"


def _print_articles(run: Run, cluster: int, limit: int, console: Console) -> None:
    articles = descriptions.leading_articles(run, [cluster], limit)
    if articles.empty:  # Without an internal edge, a cluster has no ranks.
        members = run.rows(tables.MEMBERSHIPS, "article_id", clustering=[run.clustering], cluster=[cluster])
        records = run.rows(tables.ARTICLES, "article_id title year times_cited", article_id=members["article_id"])
        articles = records.sort_values("article_id").head(limit).assign(tier=None, citations=0)
    headers = {"tier": ">tier", "citations": ">cited here", "times_cited": ">times cited", "year": "year"}
    if articles["times_cited"].isna().all():
        del headers["times_cited"]
    listed = articles[[*headers, "article_id", "title"]].to_numpy()
    print_table(console, "Leading articles", [*headers.values(), "~id", "~title"], listed)


def _print_authors(run: Run, cluster: int, limit: int, console: Console) -> None:
    authors = descriptions.leading_authors(run, [cluster], limit)
    headers = {"tier": ">tier", "articles": ">articles", "citations_from_others": ">cited by others"}
    if run.settings.authors.fractional_rank and authors["fractional_citations"].notna().any():
        headers["their_share"] = ">their share"
        authors["their_share"] = [number(share, 1) for share in authors["fractional_citations"]]
    listed = authors[[*headers, "last_year", "author_name"]].to_numpy()
    print_table(console, "Leading authors", [*headers.values(), "last year", "~name"], listed)


def _print_organisations(run: Run, cluster: int, limit: int, console: Console) -> None:
    """There are four lists, so each is a third as long as the others."""
    for role, found in leading_organisations(run, [cluster], max(limit // 3, 1)).groupby("role", sort=False):
        known, records = found[["known", "records"]].iloc[0]
        title = f"Leading {PLURALS[Role(role)]} ({known:,} of {counted(records, 'record')} name one)"
        listed = ((number(row.articles), f"×{row.lift:.1f}", row.name) for row in found.itertuples())
        print_table(console, title, [">records", ">against the corpus", "~name"], listed)
