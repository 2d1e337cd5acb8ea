"""Stages that read titles and abstracts."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.files import File, absolute, spark_uri
from commfind.pipeline.job import Job
from commfind.pipeline.stage import Stage, rows_of, stage
from commfind.pipeline.study import Clustering, Groups, Study
from commfind.schema import tables
from commfind.settings.text import CoherenceSettings
from commfind.text import coherence, labels
from commfind.text.lexicon import Lexicon, build_lexicon
from commfind.text.terms import article_terms, vocabulary

Lemmas = DataFrame | str
"""A stored table of base forms, or the name of a lemmatiser that runs in Python."""


@dataclass(frozen=True)
class Text:
    """The text that the articles have, and how to read it."""

    lemmas: Lemmas
    terms: Stage | None
    """The stage that finds each article's terms, unless both coherence and topics are switched off."""


def add_text(study: Study) -> Text | None:
    flow, inputs, settings = study.flow, study.inputs, study.settings
    if not (parts := study.found("text_parts")):
        study.notes.append("The articles have no titles or abstracts, so there are no labels and no coherence.")
        return None
    lemmas: Lemmas = settings.text.lemmatizer
    if settings.text.lemmatizer == "spark-nlp":
        lemmas = flow.add(
            "lemmas",
            find_lemmas,
            articles=study.articles,
            dictionary=inputs.dictionary,
            saved=inputs.saved_model,
            model=settings.text.model,
        )[tables.LEMMAS]
    if not (settings.coherence.enabled or settings.topics.enabled):
        return Text(lemmas, terms=None)
    if settings.coherence.enabled and len(parts) == 1:
        study.notes.append(f"The articles have {parts[0]}s only, so coherence rests on those.")
    terms = flow.add(
        "terms",
        find_terms,
        articles=study.articles,
        parts=parts,
        nodes_only=not settings.topics.enabled,
        extra_stop_words=inputs.stop_words,
        lemmas=lemmas,
    )
    return Text(lemmas, terms)


def add_labels(study: Study, text: Text | None, groups: list[Groups]) -> None:
    if text is None:
        return
    for each in groups:
        study.flow.of_kind(each.kind).add(
            "labels",
            label,
            memberships=each.memberships,
            clusters=each.clusters,
            articles=study.articles,
            min_size=each.sizes.min_size,
            counts=study.graph.fact("counts"),
            extra_stop_words=study.inputs.stop_words,
            lemmas=text.lemmas,
        )


def add_coherence(
    study: Study, text: Text | None, clusterings: dict[str, Clustering], groups: list[Groups]
) -> Stage | None:
    """Score the clusters of every clustering of the whole graph, and these further groups."""
    memberships = {name: each.memberships for name, each in clusterings.items()}
    memberships |= {f"{each.kind}s": each.memberships for each in groups}
    is_wanted = study.settings.coherence.enabled and memberships
    return add_scores(study, "coherence", text, memberships) if text and is_wanted else None


def add_scores(study: Study, name: str, text: Text, memberships: dict[str, DataFrame]) -> Stage:
    """Add the coherence of several clusterings, which share one baseline."""
    assert text.terms
    settings, terms, articles = study.settings.coherence, text.terms[tables.TERMS], text.terms.fact("articles")
    scored = [
        study.flow.table(
            f"divergences of {clustering}",
            tables.DIVERGENCES,
            score_clusters,
            terms=terms,
            articles=articles,
            memberships=members,
            min_articles=settings.min_articles,
            max_articles=settings.max_articles,
            seed=settings.seed,
        )
        for clustering, members in memberships.items()
    ]
    divergences = rows_of(tables.DIVERGENCES, scored)
    return study.flow.add(
        name, score_coherence, terms=terms, articles=articles, divergences=divergences, settings=settings
    )


@stage(tables.LEMMAS, libraries=["spark-nlp"])
def find_lemmas(job: Job, articles: DataFrame, dictionary: Sequence[File], saved: Sequence[File], model: str) -> None:
    from commfind.text.spark_nlp import spark_nlp_lemmas

    words = vocabulary(articles.select(F.concat_ws(" ", "title", "abstract", "keywords").alias("text")))
    dictionary_uri = spark_uri(dictionary[0].path) if dictionary else None
    job.save(
        tables.LEMMAS, spark_nlp_lemmas(words, dictionary_uri, spark_uri(absolute(model)) if saved else None, model)
    )


@stage(tables.TERMS, libraries=["simplemma"])
def find_terms(
    job: Job, articles: DataFrame, parts: list[str], nodes_only: bool, extra_stop_words: list[str], lemmas: Lemmas
) -> None:
    """Topics also hold records that are no nodes, so in a run with topics, coherence is measured on those too."""
    terms = article_terms(articles, parts, nodes_only, lexicon_of(extra_stop_words, lemmas))
    job.save(tables.TERMS, terms, F.count_if("for_coherence").alias("scored"))
    job.facts["articles"] = job.observed(tables.TERMS)["scored"]
    job.record["counts"] = {"articles_with_text": job.facts["articles"]}


def score_clusters(
    terms: DataFrame, articles: int, memberships: DataFrame, min_articles: int, max_articles: int, seed: int
) -> DataFrame:
    """One task scores a whole cluster, so a giant one is sampled first. A small corpus skips that step."""
    members = coherence.thinned(memberships, max_articles, seed) if articles > max_articles else memberships
    return coherence.cluster_divergences(_for_coherence(terms), members, min_articles)


@stage(tables.COHERENCE)
def score_coherence(
    job: Job, terms: DataFrame, articles: int, divergences: DataFrame, settings: CoherenceSettings
) -> None:
    """Score the clusters of several clusterings against one baseline."""
    needed = sorted(size for (size,) in divergences.select("articles").distinct().collect())
    measured = {}
    if needed:
        sizes = coherence.baseline_sizes(needed, articles)
        baseline = coherence.random_divergences(_for_coherence(terms), articles, sizes, settings)
        measured = dict(map(tuple, baseline.collect()))
    job.save(tables.COHERENCE, coherence.coherence(divergences, coherence.interpolate(measured, needed)))


def _for_coherence(terms: DataFrame) -> DataFrame:
    return terms.where("for_coherence").select("article_id", "terms")


@stage(tables.LABELS, libraries=["simplemma"])
def label(
    job: Job,
    memberships: DataFrame,
    clusters: DataFrame,
    articles: DataFrame,
    min_size: int,
    counts: dict[str, int],
    extra_stop_words: list[str],
    lemmas: Lemmas,
) -> None:
    groups, lexicon = clusters.where(F.col("size") >= min_size), lexicon_of(extra_stop_words, lemmas)
    job.save(tables.LABELS, labels.label_groups(articles, memberships, groups, lexicon, counts["articles"]))


def lexicon_of(extra_stop_words: list[str], lemmas: Lemmas) -> Lexicon:
    """The lexicon that the run's settings ask for. Call it inside a stage's work."""
    if isinstance(lemmas, str):
        return build_lexicon(extra_stop_words, lemmas)
    base_forms = dict(map(tuple, lemmas.collect()))
    return build_lexicon(extra_stop_words, lemmas.sparkSession.sparkContext.broadcast(base_forms))
