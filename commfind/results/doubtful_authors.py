"""The uncertain decisions about leading authors, as rows that reverse them when pasted into the alias file."""

import hashlib
from statistics import mode
from typing import NamedTuple

import pandas as pd
import pyarrow.compute as pc

from commfind.people.names import alias_on, parse_name
from commfind.results.communities import ranking
from commfind.results.descriptions import NAMED_AUTHORS
from commfind.results.people import articles_of
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.table import GroupKind

COLUMNS = (
    "alias", "author", "effect", "chance_of_one_person", "name", "articles", "example", "other_name", "other_articles",
    "other_example",
)  # fmt: skip
"""`name` is the side that the row moves, and `other_name` the side that it joins or leaves."""


def doubtful_authors(run: Run) -> pd.DataFrame:
    """A row for each doubt that concerns a leader, starting with the likeliest mistakes."""
    doubts = run.rows(tables.AUTHOR_DOUBTS)
    leaders = _leaders(run) if len(doubts) else set()
    doubts = doubts[doubts["author_id"].isin(leaders) | doubts["other_id"].isin(leaders)]
    articles = articles_of(run, pd.concat([doubts["author_id"], doubts["other_id"].dropna()]).unique())
    written: dict[str, list[_Article]] = {}
    for row in articles.fillna({"printed_name": articles["author_id"], "title": articles["article_id"]}).itertuples():
        example = row.title if pd.isna(row.year) else f"{row.title} ({row.year})"
        written.setdefault(row.author_id, []).append(_Article(row.article_id, row.printed_name, example))

    rows = []
    for author, other, merged, chance in doubts.itertuples(index=False):
        if pd.isna(other):
            moved = [article for article in written[author] if article.id in set(merged)]
            others = [article for article in written[author] if article not in moved]
            ids = sorted(article.id for article in moved)
            change = alias_on(author, ids), _new_id(moved[0].printed_name, author, ids[0]), "split"
        else:
            # Merges all run one way, so that pasting many of them makes no circle.
            alias, author = sorted(
                (author, other), key=lambda id_: (not id_.startswith("name:"), len(written[id_]), id_)
            )
            moved, others, change = written[alias], written[author], (alias, author, "merge")
        if others:
            rows.append((*change, chance, *_described(moved), *_described(others)))
    found = pd.DataFrame(rows, columns=list(COLUMNS))
    chance = found["chance_of_one_person"]
    found["mistaken"] = chance.where(found["effect"] == "merge", 1 - chance).round(2)
    found = found.sort_values(["mistaken", "alias", "author"], ascending=[False, True, True])
    # The alias file refuses one alias for two authors.
    return found.drop_duplicates("alias", ignore_index=True)[list(COLUMNS)]


class _Article(NamedTuple):
    id: str
    printed_name: str
    example: str


def _leaders(run: Run) -> set[str]:
    """The authors whom the lists of communities, topics and areas name: the first few of each Tier 1."""
    leading = (pc.field("tier") == 1) & (pc.field("rank") <= NAMED_AUTHORS)
    in_clusters = run.of_kind(GroupKind.COMMUNITY)
    found = set(
        in_clusters.rows(tables.AUTHOR_TIERS, "author_id", leading, cluster=ranking(run)["cluster"])["author_id"]
    )
    for kind in (GroupKind.TOPIC, GroupKind.AREA):
        found.update(run.of_kind(kind).rows(tables.AUTHOR_TIERS, "author_id", leading)["author_id"])
    return found


def _described(articles: list[_Article]) -> tuple[str, int, str]:
    """The commonest spelling, the number of articles and the most cited of them."""
    return mode(article.printed_name for article in articles), len(articles), articles[0].example


def _new_id(printed_name: str, author: str, article: str) -> str:
    """An id for the person whom a split makes."""
    name = parse_name(printed_name)
    return f"{name.id if name else 'name:'}~{hashlib.sha256(f'{author} {article}'.encode()).hexdigest()[:8]}"
