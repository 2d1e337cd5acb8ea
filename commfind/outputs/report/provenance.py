"""Where a run came from and what its data lacks. The report gets passed around, so it names files but no folders."""

import os
import re
from collections.abc import Mapping
from operator import attrgetter
from typing import Any
from urllib.parse import quote

import pandas as pd

from commfind.ingest.readings import input_lines
from commfind.outputs import wording
from commfind.outputs.report.grids import grid
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.settings.loading import setting_fields
from commfind.settings.section import IS_PATH

_OTHER_FOLDERS = re.compile(r"""(?<![^\s'"(])(?:[\w+.-]+:)?/(?:[^/\s]*/)*(?=\S)""")
"""The folders of any absolute path or URI."""
_COUNT_NAMES = {
    "seeds": "Seeds: articles that passed the filters",
    "nodes": "Nodes: articles that cite or are cited by another",
    "edges": "Edges: pairs of articles that a citation links",
    "titles": "Nodes with a title",
    "abstracts": "Nodes with an abstract",
    "articles_with_text": "Nodes with text for coherence",
}
_GAPS = {
    "title": ("Title", "They are shown by id, and add nothing to labels."),
    "abstract": ("Abstract", "They are left out of coherence, unless no article has one."),
    "year": ("Year", "They are left out of years and growth."),
    "doi": ("DOI", "They are shown without a link, unless their id gives one."),
}


def quality(run: Run) -> dict[str, Any]:
    """The data of the page on data quality: sentences about the input, the run's notes, and tables."""
    manifest = run.manifest
    reading = {name: count for name, count in manifest["reading"].items() if isinstance(count, int) and count}
    found = {
        "What went in": _counts(manifest["counts"]),
        "What was left out": _counts({name: count for name, count in manifest["dropped"].items() if count}),
        "Reading and matching": _counts(reading),
        "What is missing": _gaps(run),
        "Input files": _inputs(run),
    }
    return {
        "lines": input_sentences(run),
        "notes": notes(run),
        "tables": [{"title": title, "grid": grid(table)} for title, table in found.items() if len(table)],
    }


def input_sentences(run: Run) -> list[str]:
    return [without_folders(run, line) for line in input_lines(run.manifest)]


def source(run: Run) -> str:
    """The input in a few words."""
    names = [_last_name(file["path"]) for file in run.manifest["inputs"]]
    return ", ".join(names) if len(names) <= 3 else wording.counted(len(names), "file")


def notes(run: Run) -> list[str]:
    return [without_folders(run, note) for note in run.manifest["notes"]]


def _counts(counts: Mapping[str, int]) -> pd.DataFrame:
    names = [_COUNT_NAMES.get(name) or name.replace("_", " ").replace("by doi", "by DOI") for name in counts]
    what = [name[0].upper() + name[1:].replace("eb of science", "eb of Science") for name in names]
    return pd.DataFrame({"what": what, "count": list(counts.values())})


def _gaps(run: Run) -> pd.DataFrame:
    """How many of the stored articles lack each kind of data, and what that costs."""
    total = run.count(tables.ARTICLES)
    return pd.DataFrame(
        {
            "articles without": name,
            "count": (count := run.count_missing(tables.ARTICLES, column)),
            f"share of all {total:,}": count / max(total, 1),
            "effect": cost if count else None,
        }
        for column, (name, cost) in _GAPS.items()
    )


def _inputs(run: Run) -> pd.DataFrame:
    listed = run.manifest["inputs"]
    return pd.DataFrame(
        {"file": _last_name(one["path"]), "role": one["role"], "bytes": one.get("size")} for one in listed
    )


def without_folders(run: Run, text: str) -> str:
    """The text with each path cut to its last name. The inputs' paths are known, so spaces in them do no harm."""
    known = [f"{run.folder}/", *(file["path"] for file in run.manifest["inputs"])]
    folders = {os.path.dirname(spelling) for path in known for spelling in (path, quote(path, safe="/:"))} - {"", "/"}
    for folder in sorted(folders, key=len, reverse=True):
        text = text.replace(f"{folder}/", "/")
    return _OTHER_FOLDERS.sub("", text)


def settings(run: Run) -> list[tuple[str, str]]:
    """Every setting that has a value, by its dotted key."""
    shown = []
    for key, field in setting_fields():
        value, words = attrgetter(key)(run.settings), _last_name if IS_PATH in field.metadata else _in_words
        named = {f"{key}.{name}": item for name, item in value.items()} if isinstance(value, dict) else {key: value}
        shown += [(name, words(item)) for name, item in named.items() if item not in (None, ())]
    return shown


def _in_words(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_in_words, value[:20])) + (f" and {len(value) - 20:,} more" if len(value) > 20 else "")
    return str(value).lower() if isinstance(value, bool) else str(value)


def _last_name(path: str) -> str:
    return re.split(r"[/\\]", path.rstrip("/\\"))[-1]
