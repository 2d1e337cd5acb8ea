"""Author identity: from bylines as the sources write them to one id and one name for each person.

`by_evidence` or `by_names` gives each of the `written_bylines` an `author_id`, and `authorships` then names the people.
"""

from collections.abc import Callable, Sequence

import pandas as pd
import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.people.identity.aliases import apply_aliases
from commfind.people.identity.usual_names import with_usual_names
from commfind.people.numbering import numbered
from commfind.schema.tables import AUTHORSHIPS
from commfind.spark.partitions import map_groups


def written_bylines(bylines: DataFrame) -> DataFrame:
    """The bylines that have a `source_id`, a `written` name or both."""
    named = {"source_id": F.nullif("author_id", F.lit("")), "written": F.nullif(F.trim("author_name"), F.lit(""))}
    is_someone = F.col("source_id").isNotNull() | F.col("written").isNotNull()
    return bylines.withColumns(named).drop("author_id", "author_name").where(is_someone)


def with_aliases(
    identified: DataFrame,
    aliases: Sequence[tuple[str, str]],
    note: Callable[[str], None],
    keep: Callable[[DataFrame], DataFrame],
) -> DataFrame:
    """The same bylines after the (alias, author) pairs have had the last word. `note` is told of idle pairs."""
    if not aliases:
        return identified
    schema = f"{identified.schema.toDDL()}, author_name string"
    return apply_aliases(keep(map_groups(identified, "author_id", with_usual_names, schema)), aliases, note)


def authorships(identified: DataFrame) -> DataFrame:
    """One row for each author of each article, with their first place in its byline."""

    def once_each(bylines: pa.Table) -> pa.Table:
        named = bylines if "author_name" in bylines.column_names else with_usual_names(bylines)
        article, author = (numbered(named[name]) for name in ("article_id", "author_id"))
        is_repeated = pd.Index(article << 32 | author).duplicated(keep=False)
        grouped = named.filter(is_repeated).group_by(["article_id", "author_id", "author_name"], use_threads=False)
        once = grouped.aggregate([("position", "min"), ("written", "min")])
        once = once.rename_columns({"position_min": "position", "written_min": "written"})
        rows = pa.concat_tables([named.select(once.column_names).filter(~is_repeated), once], promote_options="default")
        return rows.rename_columns({"written": "printed_name"}).select(AUTHORSHIPS.names)

    used = {"article_id", "author_id", "author_name", "position", "written", "in_graph"}
    rows = identified.select([name for name in identified.columns if name in used])
    return map_groups(rows, "author_id", once_each, AUTHORSHIPS.ddl)
