"""The pairs that authors form by writing together and by citing each other.

An article with more than `max_team` authors links nobody, which keeps the pairs linear in the authorships. The columns
`within`, such as the cluster, are counted apart.
"""

from collections.abc import Collection, Sequence

import pandas as pd

MOST_ARTICLES = 100_000
"""A larger cluster gets no networks. One process builds them, and needs about 1 GB for this many articles."""


def coauthor_rows(authorships: pd.DataFrame, max_team: int, of: Collection[str] | None = None) -> pd.DataFrame:
    """Each authorship beside each `coauthor_id` on its article. This is the one definition of co-authorship.

    Each pair comes once, with the lower id as the author. Given `of`, those authors come with all their co-authors.
    """
    teams = _small_teams(authorships, max_team)
    others = teams[["article_id", "author_id"]].rename(columns={"author_id": "coauthor_id"})
    if of is None:
        pairs = teams.merge(others, on="article_id")
        return pairs[pairs["author_id"] < pairs["coauthor_id"]]
    pairs = teams[teams["author_id"].isin(of)].merge(others, on="article_id")
    return pairs[pairs["author_id"] != pairs["coauthor_id"]]


def coauthorships(authorships: pd.DataFrame, max_team: int, within: Sequence[str] = ()) -> pd.DataFrame:
    """Who wrote how many articles with whom (author_id, coauthor_id, articles), each pair once."""
    pairs = coauthor_rows(authorships[[*within, "article_id", "author_id"]], max_team)
    return pairs.groupby([*within, "author_id", "coauthor_id"]).size().reset_index(name="articles")


def author_citations(
    authorships: pd.DataFrame, citations: pd.DataFrame, max_team: int, within: Sequence[str] = ()
) -> pd.DataFrame:
    """Who cites whom how often (citing_author, cited_author, citations), self-citation included."""
    teams = _small_teams(authorships, max_team)[["article_id", "author_id"]]
    for end in ("citing", "cited"):
        citations = citations.merge(teams.set_axis([end, f"{end}_author"], axis=1), on=end)
    return citations.groupby([*within, "citing_author", "cited_author"]).size().reset_index(name="citations")


def _small_teams(authorships: pd.DataFrame, max_team: int) -> pd.DataFrame:
    return authorships[authorships.groupby("article_id")["author_id"].transform("size") <= max_team]
