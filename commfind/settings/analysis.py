"""Settings of the graph, the selection and what is said about the communities."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from commfind.settings.section import Section, Words


def _as_years(value: Any) -> tuple[int, int]:
    text = "-".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    found = re.fullmatch(r"\s*(\d{4})\s*(?:[-–]\s*(\d{4})\s*)?", text)
    if not found:
        raise ValueError("should be a year or a range of years, such as 1985-1995")
    first, last = int(found[1]), int(found[2] or found[1])
    if first > last:
        raise ValueError("should name the earlier year first")
    return first, last


def _as_threshold(value: Any) -> float | str:
    found = re.fullmatch(r"(p?)(\d+(?:\.\d*)?|\.\d+)", str(value).strip().lower())
    if not found or (found[1] and float(found[2]) > 100):
        raise ValueError("should be a number from 0 up, or a percentile from p0 to p100")
    return found[0] if found[1] else float(found[2])


Years = Annotated[tuple[int, int], BeforeValidator(_as_years)]
Threshold = Annotated[float | str, BeforeValidator(_as_threshold)]


class GraphSettings(Section):
    """Which articles are seeds. A seed passes every filter that is set; with none, every article is a seed."""

    subjects: Words = Field((), description="Seeds have one of these subject codes.")
    years: Years | None = Field(None, description="Seeds appeared in this year or range, such as `1985-1995`.")
    types: Words = Field((), description="Seeds have one of these document types, in any letter case.")
    languages: Words = Field(
        (), description="Every article, seed or not, is in one of these languages or in an unknown one."
    )
    seeds: Words = Field((), description="Seeds have one of these ids or DOIs.")
    seeds_file: str | None = Field(None, description="A text file of further seed ids, one a line.")
    keep_outside_citations: bool = Field(
        False, description="Also keep the citations between two articles of the graph that are not seeds."
    )

    @property
    def picks_seeds(self) -> bool:
        """Whether some articles of the graph may be no seeds."""
        return bool(self.subjects or self.years or self.types or self.seeds or self.seeds_file)


class SizeRange(Section):
    """The cluster sizes of interest, both ends included."""

    min_size: int = Field(30, ge=1, description="The smallest community, in articles.")
    max_size: int = Field(350, ge=1, description="The largest community, in articles.")


class Convergence(SizeRange):
    """Which clusters of those sizes are convergent."""

    jaccard: Threshold = Field(
        "p25", description="The Jaccard index that makes a cluster convergent: a number, or a percentile."
    )
    jaccard_floor: float = Field(0.2, ge=0, le=1, description="The least that a `jaccard` percentile can come to.")
    drop_stars: bool = Field(True, description="A star is never convergent.")
    star_share: float = Field(
        0.9, gt=0, le=1, description="A cluster is a star if one article is an end of this share of its internal edges."
    )


class SelectionSettings(Convergence):
    """Which clusters become communities."""

    primary: str = Field("mcl", description="Whose clusters are kept: `mcl`, `leiden`, `graclus` or an imported name.")
    secondary: str = Field("leiden", description="The clustering that must agree with it, or `none` to skip that step.")
    ienr: Threshold = Field(
        "p99", description="The IENR that makes a convergent cluster selected: a number, or a percentile."
    )
    min_conductance: float = Field(0, ge=0, le=1, description="The lowest conductance of a selected cluster.")
    max_conductance: float = Field(1, ge=0, le=1, description="The highest conductance of a selected cluster.")

    @property
    def sizes(self) -> SizeRange:
        return SizeRange(min_size=self.min_size, max_size=self.max_size)

    @property
    def convergence(self) -> Convergence:
        return Convergence(**self.model_dump(include=set(Convergence.model_fields)))

    @model_validator(mode="after")
    def _check(self) -> Self:
        for low, high in (("min_size", "max_size"), ("min_conductance", "max_conductance")):
            if getattr(self, low) > getattr(self, high):
                raise ValueError(f"{low} ({getattr(self, low)}) is above {high} ({getattr(self, high)}); lower it")
        if isinstance(self.jaccard, float) and self.jaccard > 1:
            raise ValueError(f"jaccard ({self.jaccard:g}) is above 1; for a percentile write p{self.jaccard:g}")
        if self.primary == self.secondary:
            raise ValueError(f"primary and secondary are both {self.primary}; change one, or set secondary to none")
        return self


class TextSettings(Section):
    """How titles and abstracts become terms."""

    stop_words: Words = Field((), description="Words to leave out, beside general English and scientific boilerplate.")
    stop_words_file: str | None = Field(None, description="A text file of further stop words, one a line.")
    lemmatizer: Literal["simplemma", "spark-nlp", "none"] = Field("simplemma", description="What finds base forms.")
    dictionary: str | None = Field(
        None, description="For `spark-nlp`: a dictionary file with lines such as `be -> is was were`."
    )
    model: str = Field(
        "lemma_antbnc",
        description="For `spark-nlp` without a dictionary: the folder of a saved model, or a pretrained model's name.",
    )


class CoherenceSettings(Section):
    """Textual coherence."""

    enabled: bool = Field(True, description="Score the coherence of clusters.")
    min_articles: int = Field(11, ge=2, description="The fewest articles with text that a cluster needs for a score.")
    max_articles: int = Field(
        100_000, ge=1000, description="A larger cluster is scored on a seeded sample of about this many articles."
    )
    samples: int = Field(50, ge=1, le=1000, description="Random sets of articles behind the baseline.")
    seed: int = Field(2020, description="Seed of those sets, and of the samples.")


class TierSettings(Section):
    """Tiers of articles and authors."""

    top_percent: int = Field(10, ge=1, le=100, description="Tier 1 holds at most this percentage of a cluster.")
    all_citations: bool = Field(True, description="Also count the citations between two articles that are not seeds.")


class AuthorSettings(Section):
    """The people of each community."""

    aliases: str | None = Field(
        None, description="A table with the columns `alias` and `author`, which has the last word on who is who."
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


class PageRankSettings(Section):
    """Field-wide influence, computed by GraphFrames."""

    enabled: bool = Field(False, description="Compute the PageRank of articles and authors.")
    damping: float = Field(0.85, gt=0, lt=1, description="The chance that a reader follows a citation.")
    iterations: int = Field(20, ge=1, description="Rounds of PageRank.")


class SliceSettings(Section):
    """Year slices, and the paper's protocol on them."""

    enabled: bool = Field(False, description="Also cluster the graph of each seed year, with MCL and a second method.")
    secondary: Literal["graclus", "leiden"] = Field("graclus", description="That second method.")
    jaccard: float = Field(0.9, ge=0, le=1, description="The Jaccard index that both matches of the protocol need.")


class NullModelSettings(Section):
    """The comparison with shuffled citations."""

    enabled: bool = Field(False, description="Shuffle the citations, cluster again and compare.")
    year: int | None = Field(None, description="Shuffle this year's slice in place of the whole graph.")
    swaps: int = Field(1_000_000, ge=0, description="Swaps to attempt, at least.")
    swaps_per_citation: float = Field(2, ge=0, description="Swaps to attempt for each citation, if that is more.")
    sample: int = Field(1000, ge=1, description="The most clusters to compare on each side.")
    seed: int = Field(2020, ge=0, description="Seed of the swaps and the sample.")


class StabilitySettings(Section):
    """How much the result owes to Leiden's seed."""

    runs: int = Field(0, ge=0, description="Further Leiden runs, each with the next seed.")
