"""Why each person is suggested: their closest articles, their topic and tier, their institution and last year."""

import pandas as pd
import pyarrow as pa

from commfind.results.descriptions import labels_of
from commfind.results.groups import kinds
from commfind.results.reader import Run, as_pandas
from commfind.results.reviewers.conflicts import recent_institutions
from commfind.schema import tables
from commfind.schema.table import GroupKind

_AFTER_EVERY_YEAR = 9999


def with_reasons(run: Run, ranked: pd.DataFrame, pool: pa.Table) -> pd.DataFrame:
    """`ranked` has each person's `closest` articles as rows of the `pool`.

    The topic is that of the closest article. A run without topics gives its community in their place.
    """
    people, articles = ranked["author_id"].unique(), as_pandas(pool)
    shown = articles["title"].fillna(articles["article_id"]) + (" (" + articles["year"].astype("str") + ")").fillna("")
    titles, ids = shown.tolist(), articles["article_id"].tolist()
    found = ranked.assign(
        closest_articles=[" | ".join(titles[row] for row in rows) for rows in ranked["closest"]],
        closest_ids=["; ".join(ids[row] for row in rows) for rows in ranked["closest"]],
        article_id=pd.array([ids[rows[0]] for rows in ranked["closest"]], "str"),
    ).astype({"author_id": "str"})

    bylines = run.rows(tables.AUTHORSHIPS, "article_id author_id author_name", author_id=people)
    years = run.rows(tables.ARTICLES, "article_id year", article_id=bylines["article_id"].unique())
    careers = bylines.merge(years, on="article_id").groupby("author_id", as_index=False)
    careers = careers.agg(author_name=("author_name", "min"), articles=("year", "size"), last_year=("year", "max"))
    workplaces = recent_institutions(run, people, since=_AFTER_EVERY_YEAR).groupby("author_id")["institution"]
    found = found.merge(careers, on="author_id", how="left")
    found["institution"] = found["author_id"].map(workplaces.agg("; ".join))

    groups = run.of_kind(GroupKind.TOPIC if GroupKind.TOPIC in kinds(run) else GroupKind.COMMUNITY)
    places = groups.rows(
        tables.MEMBERSHIPS,
        "article_id cluster",
        clustering=[groups.clustering],
        article_id=found["article_id"].unique(),
    )
    places["label"] = labels_of(groups, places["cluster"])
    tiers = groups.rows(tables.AUTHOR_TIERS, "cluster author_id tier", author_id=people)
    found = found.merge(places, on="article_id", how="left").merge(tiers, on=["cluster", "author_id"], how="left")
    found = found.rename(columns={"cluster": str(groups.kind), "label": f"{groups.kind}_label"})
    return found[
        [
            "proposal", "rank", "author_id", "author_name", "panel_member", "conflict", "caution", "score",
            "institution", "last_year", "articles", str(groups.kind), f"{groups.kind}_label", "tier",
            "closest_articles", "closest_ids",
        ]
    ]  # fmt: skip
