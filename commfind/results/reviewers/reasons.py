"""Why each person is suggested: their closest articles, their topic and tier, their institution and last year."""

from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pyarrow as pa

from commfind.results.descriptions import labels_of
from commfind.results.groups import kinds
from commfind.results.reader import Run
from commfind.results.reviewers.conflicts import recent_institutions
from commfind.schema import tables
from commfind.schema.table import GroupKind

_AFTER_EVERY_YEAR = 9999


def with_reasons(run: Run, ranked: pd.DataFrame, pool: pa.Array, bylines: pd.DataFrame) -> pd.DataFrame:
    """`ranked` has each person's `closest` articles as places in the `pool`, and `bylines` their `dated_bylines`.

    The topic is that of the closest article. A run without topics gives its community in their place.
    """
    groups = run.of_kind(GroupKind.TOPIC if GroupKind.TOPIC in kinds(run) else GroupKind.COMMUNITY)
    with ThreadPoolExecutor(1) as beside:
        careers = beside.submit(_careers, run, bylines[bylines["author_id"].isin(ranked["author_id"].unique())])
        found = _with_groups(groups, _with_articles(run, ranked.astype({"author_id": "str"}), pool.to_pylist()))
    return found.merge(careers.result(), on="author_id", how="left")[
        [
            "proposal", "rank", "author_id", "author_name", "panel_member", "conflict", "caution", "score",
            "institution", "last_year", "articles", str(groups.kind), f"{groups.kind}_label", "tier",
            "closest_articles", "closest_ids",
        ]
    ]  # fmt: skip


def _careers(run: Run, bylines: pd.DataFrame) -> pd.DataFrame:
    found = bylines.groupby("author_id", as_index=False).agg(articles=("year", "size"), last_year=("year", "max"))
    workplaces = recent_institutions(run, bylines, since=_AFTER_EVERY_YEAR).groupby("author_id")["institution"]
    return found.assign(institution=found["author_id"].map(workplaces.agg("; ".join)))


def _with_articles(run: Run, ranked: pd.DataFrame, pool: list[str]) -> pd.DataFrame:
    """Add each person's name and closest articles, with the closest of all as `article_id`."""
    closest = [[pool[place] for place in places] for places in ranked["closest"]]
    articles = run.rows(tables.ARTICLES, "article_id year title", article_id=sorted(set().union(*closest)))
    shown = articles["title"].fillna(articles["article_id"]) + (" (" + articles["year"].astype("str") + ")").fillna("")
    titles = dict(zip(articles["article_id"].tolist(), shown.tolist(), strict=True))
    names = run.rows(tables.AUTHORS, "author_id author_name", author_id=ranked["author_id"].unique())
    return ranked.assign(
        closest_articles=[" | ".join(titles[id_] for id_ in its) for its in closest],
        closest_ids=["; ".join(its) for its in closest],
        article_id=pd.array([its[0] for its in closest], "str"),
    ).merge(names, on="author_id", how="left")


def _with_groups(groups: Run, found: pd.DataFrame) -> pd.DataFrame:
    articles, people = found["article_id"].unique(), found["author_id"].unique()
    places = groups.rows(tables.MEMBERSHIPS, "article_id cluster", clustering=[groups.clustering], article_id=articles)
    places["label"] = labels_of(groups, places["cluster"])
    tiers = groups.rows(tables.AUTHOR_TIERS, "cluster author_id tier", author_id=people)
    found = found.merge(places, on="article_id", how="left").merge(tiers, on=["cluster", "author_id"], how="left")
    return found.rename(columns={"cluster": str(groups.kind), "label": f"{groups.kind}_label"})
