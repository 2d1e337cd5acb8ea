import re
import warnings

from commfind.spark.pandas_warning import arrow_only
from tests.runs import ROOT

PANDAS_FUNCTIONS = re.compile(r"\b(pandas_udf|udf|udtf|toPandas|mapInPandas|applyInPandas|pandas_api)\(")


def test_the_source_calls_none_of_pysparks_pandas_functions():
    sources = list(ROOT.glob("commfind/**/*.py"))
    assert len(sources) > 100
    assert [path.name for path in sources if PANDAS_FUNCTIONS.search(path.read_text("utf-8"))] == []


def test_arrow_functions_give_no_warning_and_real_uses_of_pandas_still_do(spark):
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        with arrow_only():
            spark.range(1).mapInArrow(lambda batches: batches, "id long")
            assert warned == []
            spark.range(1).toPandas()
    assert "pandas >= 3" in str(warned[0].message)
