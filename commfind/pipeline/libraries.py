"""The versions of the libraries that a run uses."""

from functools import cache
from importlib.metadata import version


@cache
def library_version(name: str) -> str:
    if name == "pyspark":
        import pyspark  # A cluster's own PySpark is no installed package.

        return pyspark.__version__
    return version(name)
