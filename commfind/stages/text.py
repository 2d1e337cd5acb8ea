"""Stages that read titles and abstracts."""

from collections.abc import Sequence

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind import tables
from commfind.files import File, absolute, spark_uri
from commfind.settings.analysis import CoherenceSettings, SizeRange
from commfind.stages.communities import members_in_range
from commfind.store.job import Job
from commfind.text import coherence, labels
from commfind.text.lexicon import Lexicon, stop_words
from commfind.text.phrases import recurring_phrases
from commfind.text.terms import article_terms, article_texts, vocabulary

Lemmas = DataFrame | str
"""A stored table of base forms, or the name of a lemmatiser that runs in Python."""


def find_lemmas(job: Job, articles: DataFrame, dictionary: Sequence[File], saved: Sequence[File], model: str) -> None:
    from commfind.text.spark_nlp import spark_nlp_lemmas

    words = vocabulary(articles.where(tables.IS_NODE).select(F.concat_ws(" ", "title", "abstract").alias("text")))
    dictionary_uri = spark_uri(dictionary[0].path) if dictionary else None
    job.save(
        tables.LEMMAS, spark_nlp_lemmas(words, dictionary_uri, spark_uri(absolute(model)) if saved else None, model)
    )


def find_terms(job: Job, articles: DataFrame, parts: list[str], extra_stop_words: list[str], lemmas: Lemmas) -> None:
    job.save(tables.TERMS, article_terms(article_texts(articles, parts), _lexicon(extra_stop_words, lemmas)))
    job.facts["articles"] = job.rows(tables.TERMS)
    job.record["counts"] = {"articles_with_text": job.rows(tables.TERMS)}
    if len(parts) == 1:
        job.record["notes"] = [f"The articles have {parts[0]}s only, so coherence rests on those."]


def score_clusters(
    terms: DataFrame, articles: int, memberships: DataFrame, min_articles: int, max_articles: int, seed: int
) -> DataFrame:
    """One task scores a cluster, so a giant one is thinned first. There is none unless the `articles` are as many."""
    members = coherence.thinned(memberships, max_articles, seed) if articles > max_articles else memberships
    return coherence.cluster_divergences(terms, members, min_articles)


def score_coherence(
    job: Job, terms: DataFrame, articles: int, divergences: DataFrame, settings: CoherenceSettings
) -> None:
    """Score the clusters of several clusterings against one baseline."""
    needed = sorted(size for (size,) in divergences.select("articles").distinct().collect())
    measured = {}
    if needed:
        sizes = coherence.baseline_sizes(needed, articles)
        measured = dict(map(tuple, coherence.random_divergences(terms, articles, sizes, settings).collect()))
    job.save(tables.COHERENCE, coherence.coherence(divergences, coherence.interpolate(measured, needed)))


def label(
    job: Job,
    memberships: DataFrame,
    clusters: DataFrame,
    articles: DataFrame,
    sizes: SizeRange,
    part: str,
    extra_stop_words: list[str],
    lemmas: Lemmas,
) -> None:
    titles = members_in_range(memberships, clusters, articles, sizes).select("cluster", F.col(part).alias("title"))
    phrases = job.keep(recurring_phrases(titles.dropna(), _lexicon(extra_stop_words, lemmas)))
    job.save(tables.LABELS, labels.label_clusters(phrases))


def _lexicon(extra_stop_words: list[str], lemmas: Lemmas) -> Lexicon:
    if isinstance(lemmas, str):
        return Lexicon(stop_words(extra_stop_words), lemmas)
    base_forms = dict(map(tuple, lemmas.collect()))
    return Lexicon(stop_words(extra_stop_words), lemmas.sparkSession.sparkContext.broadcast(base_forms))
