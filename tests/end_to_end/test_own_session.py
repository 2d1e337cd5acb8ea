"""A run in a session that the caller made, with Spark's own defaults: code generation, adaptive planning and a log."""

import sys

from tests.runs import assert_same_results, call, clean_environment, demo_sources

PROGRAM = """
import sys, warnings, commfind
from pyspark.sql import SparkSession

settings = {
    "spark.sql.codegen.factoryMode": "CODEGEN_ONLY",
    "spark.sql.codegen.fallback": "false",
    "spark.sql.adaptive.enabled": "true",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",
    "spark.ui.showConsoleProgress": "false",
}
with warnings.catch_warnings(action="ignore"):  # PySpark warns about pandas 3 whenever a session starts.
    spark = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
print("The run starts.", file=sys.stderr, flush=True)
citations, articles, authorships, out = sys.argv[1:]
commfind.run(citations=citations, articles=articles, authorships=authorships, out=out, spark=spark, progress=False)
"""


def test_it_gives_the_same_tables_and_a_calm_log(demo_run, tmp_path):
    environment = clean_environment(PYSPARK_PYTHON=sys.executable)
    done = call(sys.executable, "-c", PROGRAM, *demo_sources(demo_run).values(), tmp_path, env=environment)
    assert_same_results(tmp_path, demo_run)
    log = done.stderr.partition("The run starts.")[2]
    assert "Exception" not in log
    assert "Warning" not in log
    assert log.count("\n") < 20, log
