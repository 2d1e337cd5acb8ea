"""Settings for tiers and authors."""

from typing import Annotated, Literal

from pydantic import Field

from commfind.settings.section import Before, FilePath, Section


class TierSettings(Section):
    """Tiers of articles and authors."""

    top_percent: int = Field(10, ge=1, le=100, description="Tier 1 holds at most this percentage of a cluster.")
    all_citations: bool = Field(True, description="Also count the citations between two articles that are not seeds.")


class AuthorSettings(Section):
    """Who is who, and how the people of each group are ranked."""

    aliases: FilePath = Field(
        None, description="A table with the columns `alias` and `author`, which has the last word on who is who."
    )
    identity: Annotated[Literal["evidence", "names"], Before("names")] = Field(
        "evidence", description="Beside ids and aliases: co-authors, affiliations and other evidence, or names alone."
    )
    fractional_rank: Annotated[bool, Before(False)] = Field(
        True, description="Within a tier, rank authors by their equal share of each article's citations."
    )
    rank_without_self_citations: bool = Field(
        True, description="Within a tier, rank authors by citations from articles that they did not write."
    )
    max_team: int = Field(
        50, ge=2, description="An article with more authors counts for each of them, but links no pair of them."
    )
    networks: int = Field(
        1000, ge=0, description="How many communities, best first, have their author networks stored as tables."
    )
