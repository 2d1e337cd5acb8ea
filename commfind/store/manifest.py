"""Putting run.json together from the receipts of the stages."""

import platform
from collections.abc import Mapping
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from commfind import __version__
from commfind.store.job import Receipt
from commfind.store.reading import FORMAT_VERSION

_LIBRARIES = ("pyarrow", "numpy", "scipy", "numba", "igraph", "leidenalg", "simplemma")


def manifest_of(receipts: Mapping[str, Receipt], about: Mapping[str, Any]) -> dict[str, Any]:
    """What the run is `about`, what its stages recorded, and the folders that they left."""
    import pyspark  # A cluster's own PySpark is no installed package.

    platforms = {"python": platform.python_version(), "pyspark": pyspark.__version__}
    manifest: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        "commfind": __version__,
        "finished": datetime.now(UTC).isoformat(timespec="seconds"),
        "libraries": platforms | {name: version(name) for name in _LIBRARIES},
        **about,
    }
    tables: dict[str, list[str]] = {}
    folders = {}
    for receipt in receipts.values():
        for name, value in receipt.record.items():
            manifest[name] = (
                [*manifest.get(name, []), *value] if isinstance(value, list) else manifest.get(name, {}) | value
            )
        for table, part in receipt.parts.items():
            tables.setdefault(table, []).append(part.folder)
            folders[part.folder] = {"files": part.files, "rows": part.rows, "digest": part.digest}
    timings = {stage: receipt.seconds for stage, receipt in receipts.items()}
    return manifest | {"timings": timings, "tables": tables, "folders": folders}
