"""Stages that give every record a topic."""

from commfind.pipeline.stages.text import Text
from commfind.pipeline.study import Groups, Study


def add_topics(study: Study, text: Text | None) -> list[Groups]:
    """The topics and the areas, or nothing where a run has none."""
    return []
