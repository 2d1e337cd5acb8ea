"""PySpark's warning that it does not fully support pandas 3, where that does not apply.

commfind passes no pandas object to Spark and takes none from it; tests/spark/test_pandas_warning.py sees to that. But
PySpark 4.3 also checks the version of pandas when it first calls Java, and when it sets up `mapInArrow`.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

_MESSAGE = "PySpark does not yet fully support pandas"


@contextmanager
def arrow_only() -> Iterator[None]:
    """Leave the warning out for these two checks. Afterwards, a caller's own pandas functions get it as usual."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", _MESSAGE, FutureWarning, r"pyspark\.(testing\.utils|sql\.pandas\.functions)")
        yield
