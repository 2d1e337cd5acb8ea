"""The author networks of a community.

An article with more than `max_team` authors links nobody, which keeps both networks linear in the authorships.
"""

import pandas as pd


def _teams(authorships: pd.DataFrame, max_team: int) -> pd.DataFrame:
    team_size = authorships.groupby("article_id")["author_id"].transform("size")
    return authorships.loc[team_size <= max_team, ["article_id", "author_id"]]


def author_citations(authorships: pd.DataFrame, citations: pd.DataFrame, max_team: int) -> pd.DataFrame:
    """Who cites whom how often (citing_author, cited_author, citations), self-citation included."""
    teams = _teams(authorships, max_team)
    pairs = citations.merge(teams.set_axis(["citing", "citing_author"], axis=1), on="citing").merge(
        teams.set_axis(["cited", "cited_author"], axis=1), on="cited"
    )
    return pairs.groupby(["citing_author", "cited_author"]).size().reset_index(name="citations")


def coauthorships(authorships: pd.DataFrame, max_team: int) -> pd.DataFrame:
    """Who wrote how many articles with whom (author_id, coauthor_id, articles), each pair once."""
    teams = _teams(authorships, max_team)
    pairs = teams.merge(teams.rename(columns={"author_id": "coauthor_id"}), on="article_id")
    once = pairs[pairs["author_id"] < pairs["coauthor_id"]]
    return once.groupby(["author_id", "coauthor_id"]).size().reset_index(name="articles")
