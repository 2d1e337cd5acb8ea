"""Where a run came from and what its data lacks. The report gets passed around, so it names files but no folders."""

import os
import re
from operator import attrgetter
from typing import Any
from urllib.parse import quote

from commfind.results.reader import Run
from commfind.schema import tables
from commfind.settings.loading import setting_fields
from commfind.settings.section import IS_PATH

_OTHER_FOLDERS = re.compile(r"""(?<![^\s'"(])(?:[\w+.-]+:)?/(?:[^/\s]*/)*(?=\S)""")
"""The folders of any absolute path or URI."""


def gaps(run: Run) -> list[dict[str, Any]]:
    """How many of the stored articles lack each kind of data, and what that costs."""
    costs = {
        "title": "They are shown by id, and add nothing to labels.",
        "abstract": "They are left out of coherence, unless no article has one.",
        "year": "They are left out of years and activity.",
        "doi": "They are shown without a link.",
    }
    missing = {name: run.count_missing(tables.ARTICLES, name) for name in costs}
    total = max(run.count(tables.ARTICLES), 1)
    return [{"field": name, "count": n, "share": n / total, "cost": costs[name]} for name, n in missing.items()]


def inputs(run: Run) -> list[dict[str, Any]]:
    """The role, name and size of each input file."""
    listed = run.manifest["inputs"]
    return [{"role": file["role"], "name": _last_name(file["path"]), "size": file.get("size")} for file in listed]


def notes(run: Run) -> list[str]:
    return [without_folders(run, note) for note in run.manifest["notes"]]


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
