"""Every record, with its area, topic and community."""

import pandas as pd
import pyarrow.compute as pc

from commfind.results.communities import listed_clusters
from commfind.results.descriptions import labels_of
from commfind.results.groups import IS_RECORD
from commfind.results.reader import Run, as_pandas
from commfind.schema import tables
from commfind.schema.table import GroupKind

COLUMNS = (
    "article_id", "title", "year", "journal", "doi", "times_cited", "cited_by", "area", "area_label", "topic",
    "topic_label", "topic_tier", "basis", "community", "community_label", "community_stage", "community_tier",
)  # fmt: skip


def record_count(run: Run) -> int:
    return len(run.scan(tables.ARTICLES, "has_record", IS_RECORD))


def article_table(run: Run, limit: int | None = None) -> pd.DataFrame:
    """The records in the order of their ids, or the first `limit` of them.

    `community` is empty unless the record's primary cluster is a listed one.
    """
    where = IS_RECORD
    if limit is not None and record_count(run) > limit:
        ids = run.scan(tables.ARTICLES, "article_id", IS_RECORD).sort_by("article_id")["article_id"]
        where = where & (pc.field("article_id") < ids[limit])
    found = run.scan(tables.ARTICLES, "article_id title year journal doi times_cited cited_by", where)
    communities, topics = run.of_kind(GroupKind.COMMUNITY), run.of_kind(GroupKind.TOPIC)
    listed = listed_clusters(communities).set_index("cluster")["stage"]
    numbers = listed.index.tolist()
    members = run.scan(tables.MEMBERSHIPS, "article_id cluster", clustering=[communities.clustering], cluster=numbers)
    community_tiers = communities.scan(tables.ARTICLE_TIERS, "article_id tier", cluster=numbers)
    for facts in (
        run.scan(tables.ARTICLE_TOPICS, "article_id area topic basis"),
        topics.scan(tables.ARTICLE_TIERS, "article_id tier").rename_columns({"tier": "topic_tier"}),
        members.rename_columns({"cluster": "community"}),
        community_tiers.rename_columns({"tier": "community_tier"}),
    ):
        found = found.join(facts, "article_id", join_type="left outer")
    table = as_pandas(found.sort_by("article_id"))
    for kind in GroupKind:
        table[f"{kind}_label"] = labels_of(run.of_kind(kind), table[str(kind)])
    return table.assign(community_stage=table["community"].map(listed).astype("str"))[list(COLUMNS)]
