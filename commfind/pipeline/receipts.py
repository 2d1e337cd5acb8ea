"""Putting run.json together from the receipts of the stages."""

import platform
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any, cast

from commfind import __version__
from commfind.pipeline.job import Receipt
from commfind.pipeline.libraries import library_version
from commfind.schema.manifest import FORMAT_VERSION, Manifest
from commfind.schema.table import GroupKind
from commfind.schema.tables import TABLES


def manifest_of(receipts: Mapping[str, Receipt], libraries: Iterable[str], about: Mapping[str, Any]) -> Manifest:
    """What the run is `about`, what its stages recorded, and the folders that they left."""
    versions = {name: library_version(name) for name in sorted(libraries)}
    manifest: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        "commfind": __version__,
        "finished": datetime.now(UTC).isoformat(timespec="seconds"),
        "libraries": {"python": platform.python_version()} | versions,
        "clusterings": {},
        "thresholds": {},
        "funnel": [],
        **about,
    }
    tables: dict[str, list[str]] = {}
    folders: dict[str, dict[str, Any]] = {}
    for receipt in receipts.values():
        for name, value in receipt.record.items():
            manifest[name] = (
                [*manifest.get(name, []), *value] if isinstance(value, list) else manifest.get(name, {}) | value
            )
        for part in receipt.parts.values():
            folders[part.folder] = {"files": part.files, "rows": part.rows, "digest": part.digest}
            if part.kind in (None, GroupKind.COMMUNITY):
                tables.setdefault(part.table, []).append(part.folder)
            if part.kind:
                tables.setdefault(TABLES[part.table].of_all_kinds.name, []).append(part.folder)
                folders[part.folder]["kind"] = part.kind
    timings = {stage: receipt.seconds for stage, receipt in receipts.items()}
    return cast(Manifest, manifest | {"timings": timings, "tables": tables, "folders": folders, "outputs": []})
