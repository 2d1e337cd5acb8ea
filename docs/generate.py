"""Write docs/settings.md and docs/tables.md from their declarations: `python docs/generate.py`."""

import json
from itertools import groupby
from pathlib import Path

from commfind.schema.tables import TABLES
from commfind.settings import Settings
from commfind.settings.loading import setting_fields

NOTICE = "<!-- Written by docs/generate.py. Change the declarations in commfind/, then run it. -->"

SETTINGS = """\
Settings come from the defaults, then `--config FILE.toml`, then each `--set key=value`. They are checked before
Spark starts. Paths are relative to the current folder.

```toml
extends = "paper"   # optional: a preset, or a file beside this one

[graph]
years = "1996-1997"
```

The presets are in `conf/`, and work by name too: `paper` has the paper's settings, and `imm_1`, `imm_2` and `eco` add
its three seed filters. With `--set`, write a list with commas: `--set graph.subjects=1105,2302`."""

STORED = """\
A run's folder holds:

| path | what |
|---|---|
| `report.html`, `communities.csv`, `paper/` | the [results](results.md) |
| `run.json` | format version, settings, library versions, input fingerprints, counts, what was dropped and why, \
thresholds, funnel, probes, timings, and the folders of each table |
| `tables/NAME/KEY/` | Parquet, compressed with LZ4 |
| `.commfind/` | the lock, and a receipt for each finished stage |

A table is the union of the folders that `run.json` lists for it under `tables`; `commfind.load(DIR)` reads them for
you. Other folders belong to an unfinished run. A table that a run had no input or setting for is absent. Ids are the
input's own, as strings. An undefined score is null. **Bold** columns are a table's key."""


def settings_page() -> str:
    lines = []
    for section, fields in groupby(setting_fields(), key=lambda entry: entry[0].partition(".")[0]):
        declared = Settings.model_fields[section]
        about = "" if declared.description else f"{declared.annotation.__doc__}\n\n"
        lines.append(f"\n## {section}\n\n{about}| key | default | meaning |\n|---|---|---|")
        for key, field in fields:
            default = field.get_default(call_default_factory=True)
            shown = "" if default in (None, (), {}) else f"`{json.dumps(default)}`"
            lines.append(f"| `{key}` | {shown} | {field.description} |")
    return "\n".join([f"{NOTICE}\n# Settings\n\n{SETTINGS}", *lines, ""])


def tables_page() -> str:
    lines = []
    for table in TABLES.values():
        lines.append(
            f"\n## {table.name}\n\nOne row for each {table.row}.\n\n| column | type | meaning |\n|---|---|---|"
        )
        for name, kind, meaning in table.columns:
            lines.append(f"| {f'**{name}**' if name in table.key else name} | {kind} | {meaning} |")
    return "\n".join([f"{NOTICE}\n# The stored run and its tables\n\n{STORED}", *lines, ""])


PAGES = {"settings.md": settings_page, "tables.md": tables_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        Path(__file__).with_name(name).write_text(page(), encoding="utf-8")
