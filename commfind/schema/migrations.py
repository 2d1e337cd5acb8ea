"""Reading an earlier release's run.json as if this release had written it.

Stored files are never rewritten. A column that they lack reads as null, a table that the run lacks as absent, and a
setting that it lacks as the value that its declaration marks with `Before`. Everything else needs a step here.
"""

from collections.abc import Callable
from typing import Any, cast

from commfind.schema.manifest import FORMAT_VERSION, Manifest, Purpose
from commfind.schema.table import GroupKind
from commfind.schema.tables import TABLES


def migrated(stored: dict[str, Any]) -> Manifest:
    """The manifest in today's form. Its `format_version` still names the format that the run was stored in."""
    for version in range(stored["format_version"], FORMAT_VERSION):
        _STEPS[version](stored)
    return cast(Manifest, stored)


def _from_format_1(manifest: dict[str, Any]) -> None:
    """Format 1 had communities as its only groups, and told a clustering's purpose by its name alone."""
    for name, folders in list(manifest["tables"].items()):
        if TABLES[name].per_kind:
            manifest["tables"][TABLES[name].of_all_kinds.name] = folders
            for folder in folders:
                manifest["folders"][folder]["kind"] = GroupKind.COMMUNITY
    for name, facts in manifest["clusterings"].items():
        method, _, variant = name.partition("@")
        purposes = {"": Purpose.WHOLE, "shuffled": Purpose.NULL_MODEL}
        purpose = Purpose.SLICE if variant.isdecimal() else purposes.get(variant, Purpose.RERUN)
        facts |= {"method": method, "purpose": purpose}
    manifest["notes"].append(
        f"commfind {manifest['commfind']} stored this run, so it lacks the tables and fields that later releases add. "
        "Repeat its `commfind run` command to add them."
    )


_STEPS: dict[int, Callable[[dict[str, Any]], None]] = {1: _from_format_1}
"""By format version, the step that turns its manifest into the next format's."""
