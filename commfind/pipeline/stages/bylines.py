"""The stage that reads the authorships table, which a change to it then repeats without building the graph again."""

from pyspark.sql import DataFrame

from commfind.ingest.cleaning import with_orcid_scheme
from commfind.ingest.dispatch import Input
from commfind.ingest.side_tables import read_authorships
from commfind.pipeline.job import Job
from commfind.pipeline.stage import stage
from commfind.pipeline.study import Study
from commfind.schema import tables
from commfind.settings.inputs import InputSettings


def add_bylines(study: Study) -> DataFrame | None:
    """The authors of each article as the input writes them, unless it names nobody."""
    if study.inputs.tables["authorships"]:
        return study.flow.add(
            "bylines",
            read_bylines,
            source=study.inputs.source("authorships"),
            exported=study.graph[tables.EXPORTED_BYLINES],
            graph_articles=study.graph_articles,
            merged=study.graph[tables.MERGED_IDS],
            reading=study.settings.input,
        )[tables.BYLINES]
    if study.found("has_bylines"):
        return study.graph[tables.BYLINES]
    study.notes.append("The input names no authors, so the results name none. Add them with --authorships.")
    return None


@stage(tables.BYLINES, libraries=["chardet", "python-calamine"])
def read_bylines(
    job: Job,
    source: Input,
    exported: DataFrame | None,
    graph_articles: DataFrame,
    merged: DataFrame | None,
    reading: InputSettings,
) -> None:
    """An authorships table replaces an export's bylines for the articles that it covers."""
    articles = graph_articles.select("article_id")
    table = read_authorships(job.spark, source, reading, job.keep, articles, merged)
    job.record |= {"dropped": table.dropped, "readings": table.readings, "notes": table.notes}
    bylines = table.bylines
    if exported is not None:
        bylines = with_orcid_scheme(bylines).unionByName(exported.join(bylines, on="article_id", how="anti"))
    job.save(tables.BYLINES, bylines)
