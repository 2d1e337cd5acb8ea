"""The one spelling by which a person is shown."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commfind.people.numbering import numbered

_WRITTEN_OUT = r",.*\p{Ll}{2}|^[^\s,]*\p{Ll}{2}\s[^,]*\p{Ll}[^,]*$"
"""`Doe, John` or `John Doe`."""


def with_usual_names(bylines: pa.Table) -> pa.Table:
    """Add `author_name` to all the bylines of some authors. An author without a name goes by their id.

    Where the bylines have the column `in_graph`, those outside the graph name only the people who have no others.
    """
    person = numbered(bylines["author_id"])
    in_graph = bylines["in_graph"].to_numpy() if "in_graph" in bylines.column_names else None
    usual = bylines["written"].take(usual_rows(person, bylines["written"], in_graph)).take(person)
    return bylines.append_column("author_name", pc.coalesce(usual, bylines["author_id"]))


def usual_rows(person: np.ndarray, written: pa.ChunkedArray, preferred: np.ndarray | None = None) -> np.ndarray:
    """For each person, a row with their commonest spelling that writes out a given name, or else their commonest.

    People are numbered from 0. Where any `preferred` row of theirs has a name, only those rows count.
    """
    found = np.empty(person.max() + 1, np.int64)
    found[person] = np.arange(len(person))
    # Most people have only one spelling.
    differs = pc.not_equal(written, written.take(found[person])).fill_null(True).to_numpy()
    rows = np.flatnonzero((np.bincount(person, differs) > 0)[person] & pc.is_valid(written).to_numpy())
    first = np.ones(len(rows), bool) if preferred is None else preferred[rows]
    signed = pa.table({"person": person[rows], "first": first, "written": written.take(rows), "row": rows})
    spellings = signed.group_by(["person", "first", "written"], use_threads=False).aggregate(
        [("row", "count"), ("row", "min")]
    )
    spellings = spellings.append_column("written_out", pc.match_substring_regex(spellings["written"], _WRITTEN_OUT))
    falling = [(name, "descending") for name in ("first", "written_out", "row_count")]
    spellings = spellings.sort_by([("person", "ascending"), *falling, ("written", "ascending")])
    people, best = np.unique(spellings["person"].to_numpy(), return_index=True)
    found[people] = spellings["row_min"].to_numpy()[best]
    return found
