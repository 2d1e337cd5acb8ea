"""The one spelling by which a person is shown."""

import pyarrow as pa
import pyarrow.compute as pc

_WRITTEN_OUT = r",.*\p{Ll}{2}|^[^\s,]*\p{Ll}{2}\s[^,]*\p{Ll}[^,]*$"
"""`Doe, John` or `John Doe`."""


def with_usual_names(bylines: pa.Table) -> pa.Table:
    """Add `author_name` to all the bylines of some authors. An author without a name goes by their id."""
    return bylines.append_column("author_name", pc.coalesce(usual_names(bylines, "author_id"), bylines["author_id"]))


def usual_names(bylines: pa.Table, person: str) -> pa.ChunkedArray:
    """For each byline, its person's commonest spelling that writes out a given name, or else their commonest of all.

    Where the bylines have the column `in_graph`, those outside the graph name only the people who have no others.
    """
    first = ["in_graph"] if "in_graph" in bylines.column_names else []
    spellings = bylines.group_by([person, "written", *first], use_threads=False).aggregate([([], "count_all")])
    spellings = spellings.drop_null()
    spellings = spellings.append_column("written_out", pc.match_substring_regex(spellings["written"], _WRITTEN_OUT))
    falling = [(name, "descending") for name in (*first, "written_out", "count_all")]
    best_first = spellings.sort_by([*falling, ("written", "ascending")])
    usual = best_first.group_by(person, use_threads=False).aggregate([("written", "first")])
    return usual["written_first"].take(pc.index_in(bylines[person], usual[person]))
