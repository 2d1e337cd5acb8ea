"""Settings for titles and abstracts."""

from typing import Annotated, Literal

from pydantic import Field

from commfind.settings.section import IS_PATH, FilePath, Section, Words


class TextSettings(Section):
    """How titles and abstracts become terms."""

    stop_words: Words = Field((), description="Words to leave out, beside general English and scientific boilerplate.")
    stop_words_file: FilePath = Field(None, description="A text file of further stop words, one a line.")
    lemmatizer: Literal["simplemma", "spark-nlp", "none"] = Field("simplemma", description="What finds base forms.")
    dictionary: FilePath = Field(
        None, description="For `spark-nlp`: a dictionary file with lines such as `be -> is was were`."
    )
    model: Annotated[str, IS_PATH] = Field(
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
