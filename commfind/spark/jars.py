"""The JARs that optional features need. The default run needs none."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from commfind.errors import CommfindError
from commfind.spark.internals import has_class

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

    from commfind.settings import Settings

JARS_VARIABLE = "COMMFIND_JARS"
"""Names a folder of JARs to use in place of downloading any."""


@dataclass(frozen=True)
class Package:
    name: str
    coordinates: str
    class_name: str

    @property
    def advice(self) -> str:
        return (
            f"{self.name} needs the Maven package {self.coordinates}. Start Spark with --packages {self.coordinates}, "
            f"or put its JAR and those it depends on in a folder and name that in {JARS_VARIABLE}."
        )


GRAPHFRAMES = Package("GraphFrames", "io.graphframes:graphframes-spark4_2.13:0.12.3", "org.graphframes.GraphFrame")
SPARK_NLP = Package("Spark NLP", "com.johnsnowlabs.nlp:spark-nlp_2.13:7.0.0", "com.johnsnowlabs.nlp.DocumentAssembler")


def packages_for(settings: Settings) -> list[Package]:
    wanted = {GRAPHFRAMES: settings.pagerank.enabled, SPARK_NLP: settings.text.lemmatizer == "spark-nlp"}
    return [package for package, is_wanted in wanted.items() if is_wanted]


def require(package: Package, spark: SparkSession) -> None:
    if not has_class(spark, package.class_name):
        raise CommfindError(f"This Spark session lacks a JAR. {package.advice}")
