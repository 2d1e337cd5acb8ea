"""Stages that say which institutions, countries and funders stand behind each group."""

from pyspark.sql import DataFrame

from commfind.pipeline.study import Groups, Study


def add_organisations(study: Study, bylines: DataFrame | None, groups: list[Groups]) -> None:
    """Add the organisations of the articles, and the leading ones of each group."""
