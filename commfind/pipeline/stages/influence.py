"""Stages that compute PageRank."""

from pyspark.sql import DataFrame

from commfind.pipeline.job import Job
from commfind.pipeline.stage import stage
from commfind.pipeline.study import Study
from commfind.schema import tables
from commfind.settings.optional import PageRankSettings


def add_pagerank(study: Study, authorships: DataFrame | None) -> None:
    if not study.settings.pagerank.enabled:
        return
    from commfind.graph.frames import author_pagerank

    ranked = study.flow.add(
        "PageRank of articles",
        rank_articles,
        citations=study.citations,
        graph_articles=study.graph_articles,
        settings=study.settings.pagerank,
    )
    if authorships is not None:
        study.flow.table(
            "PageRank of authors",
            tables.AUTHOR_PAGERANK,
            author_pagerank,
            pagerank=ranked[tables.ARTICLE_PAGERANK],
            authorships=authorships,
        )


@stage(tables.ARTICLE_PAGERANK, libraries=["graphframes-py"])
def rank_articles(job: Job, citations: DataFrame, graph_articles: DataFrame, settings: PageRankSettings) -> None:
    from commfind.graph.frames import article_pagerank

    job.save(tables.ARTICLE_PAGERANK, article_pagerank(citations, graph_articles, settings))
