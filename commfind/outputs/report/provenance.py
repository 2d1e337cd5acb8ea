"""Where a run came from and what its data lacks. The report gets passed around, so it names files but no folders."""

import re
from typing import Any

import pyarrow.dataset as ds

from commfind import tables
from commfind.store.reading import StoredRun


def gaps(run: StoredRun) -> list[dict[str, Any]]:
    """How many of the stored articles lack each kind of data, and what that costs."""
    costs = {
        "title": "They are shown by id, and add nothing to labels.",
        "abstract": "They are left out of coherence, unless no article has one.",
        "year": "They are left out of years and activity.",
        "doi": "They are shown without a link.",
    }
    articles = run.dataset(tables.ARTICLES)
    missing = {name: sum(_nulls(part, name) for part in articles.get_fragments()) for name in costs}
    total = max(articles.count_rows(), 1)
    return [{"field": name, "count": n, "share": n / total, "cost": costs[name]} for name, n in missing.items()]


def _nulls(part: ds.ParquetFileFragment, name: str) -> int:
    """From the file's footer where it has the count, which spares reading the abstracts."""
    footer = part.metadata
    column = footer.schema.names.index(name)
    counts = [footer.row_group(group).column(column).statistics for group in range(footer.num_row_groups)]
    if all(count is not None and count.has_null_count for count in counts):
        return sum(count.null_count for count in counts)
    return sum(batch[name].null_count for batch in part.to_batches(columns=[name], batch_size=4096))


def inputs(run: StoredRun) -> list[dict[str, Any]]:
    return [{**file, "name": _without_folder(file["path"])} for file in run.manifest["inputs"]]


def settings(run: StoredRun) -> list[tuple[str, str]]:
    """Every setting that has a value, by its dotted key."""
    return [
        (f"{section}.{name}", _in_words(value))
        for section, values in run.manifest["settings"].items()
        for name, value in values.items()
        if value not in (None, [])
    ]


def _in_words(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_in_words, value[:20])) + (f" and {len(value) - 20:,} more" if len(value) > 20 else "")
    if isinstance(value, bool):
        return str(value).lower()
    return _without_folder(value) if isinstance(value, str) and not value.startswith("10.") else str(value)


def _without_folder(path: str) -> str:
    return re.split(r"[/\\]", path.rstrip("/\\"))[-1]
