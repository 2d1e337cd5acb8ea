"""The author networks of a community, or of several that the columns `within` tell apart.

An article with more than `max_team` authors links nobody, which keeps both networks linear in the authorships.
"""

from collections.abc import Sequence

import pandas as pd

MOST_ARTICLES = 100_000
"""A larger cluster gets no networks. One process builds them, and needs about 1 GB for this many articles."""


def _small_teams(authorships: pd.DataFrame, max_team: int) -> pd.DataFrame:
    return authorships[authorships.groupby("article_id")["author_id"].transform("size") <= max_team]


def author_citations(
    authorships: pd.DataFrame, citations: pd.DataFrame, max_team: int, within: Sequence[str] = ()
) -> pd.DataFrame:
    """Who cites whom how often (citing_author, cited_author, citations), self-citation included."""
    teams = _small_teams(authorships, max_team)[["article_id", "author_id"]]
    for end in ("citing", "cited"):
        citations = citations.merge(teams.set_axis([end, f"{end}_author"], axis=1), on=end)
    return citations.groupby([*within, "citing_author", "cited_author"]).size().reset_index(name="citations")


def coauthorships(authorships: pd.DataFrame, max_team: int, within: Sequence[str] = ()) -> pd.DataFrame:
    """Who wrote how many articles with whom (author_id, coauthor_id, articles), each pair once."""
    teams = _small_teams(authorships, max_team)
    others = teams[["article_id", "author_id"]].rename(columns={"author_id": "coauthor_id"})
    pairs = teams[[*within, "article_id", "author_id"]].merge(others, on="article_id")
    once = pairs[pairs["author_id"] < pairs["coauthor_id"]]
    return once.groupby([*within, "author_id", "coauthor_id"]).size().reset_index(name="articles")
