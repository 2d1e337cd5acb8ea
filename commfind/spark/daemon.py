"""The parent of the Python workers in local mode: PySpark's own, with the libraries loaded once for all of them."""

import gc
import sys

if __name__ == "__main__":
    # Spark puts archives of itself on the path, which every task would index anew. PySpark is installed here anyway.
    archives = [entry for entry in sys.path if entry.endswith(("pyspark.zip", "-src.zip", ".jar"))]
    for archive in archives:
        sys.path.remove(archive)
        sys.path_importer_cache.pop(archive, None)

    import pandas  # noqa: F401
    import pyarrow.compute  # noqa: F401
    import scipy.sparse  # noqa: F401
    from pyspark.daemon import manager

    # A worker collects its garbage after every task, and need not walk through these libraries each time.
    gc.freeze()
    manager()
