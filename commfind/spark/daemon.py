"""The parent of the Python workers in local mode: PySpark's own, with the libraries loaded once for all of them."""

import gc
import sys

_NEVER = 2**30


def _spare_survivors(phase: str, collection: dict[str, int]) -> None:
    """What outlives a task is a library or a cache, which later collections need not walk through again."""
    if phase == "stop" and collection["generation"] == 2:
        gc.freeze()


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

    # A worker collects all its garbage after every task. It must not do so during one, whose data would be spared.
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
    gc.callbacks.append(_spare_survivors)
    manager()
