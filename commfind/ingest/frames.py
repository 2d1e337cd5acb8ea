"""Parquet files and the caller's DataFrames under our column names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql import types as T

from commfind.errors import CommfindError
from commfind.files import File, is_remote, spark_pattern, spark_uri
from commfind.ingest.columns import AFFILIATION_COLUMNS, ID_COLUMNS, Roles
from commfind.ingest.decoding.streams import Source
from commfind.ingest.formats import plain
from commfind.ingest.linking import identifiers
from commfind.schema.record import RECORD_FIELDS

_LISTS = {*(field.name for field in RECORD_FIELDS if field.type.startswith("array")), *AFFILIATION_COLUMNS}


def is_parquet(file: File) -> bool:
    if file.name.lower().endswith((".parquet", ".parq", ".pq")):
        return True
    return not is_remote(file.path) and plain.is_parquet(Source(file.path))


def read_parquet(spark: SparkSession, files: Sequence[File]) -> Iterator[tuple[DataFrame, list[str]]]:
    """A lazy frame, with its paths, for each set of files with the same columns.

    Remote files are taken to agree where they share a folder and differ in name only by numbers and UUIDs.
    """
    groups = defaultdict(list)
    for file in files:
        base = re.match(r"(.*?)(?:/[^/]+=[^/]*)*/[^/]+$", file.path)
        assert base  # every path is absolute
        layout = re.sub(r"[\da-f-]{36}|\d+", "", file.name) if is_remote(file.path) else _local_schema(file)
        groups[base[1], layout].append(file.path)
    for (folder, _), paths in groups.items():
        # With a base path, folders such as `year=1995` become columns.
        reader = spark.read.option("basePath", spark_uri(folder or "/"))
        yield reader.parquet(*map(spark_pattern, paths)), paths


def first_data(frame: DataFrame) -> list[list[str]]:
    return [["" if cell is None else str(cell) for cell in row] for row in frame.head(200)]


def conform(frame: DataFrame, roles: Roles, where: str) -> DataFrame:
    """The columns of the table's kind, and its rivals, as strings with ids canonical. Those that it lacks are null."""
    places = roles.places
    fields, numbered = frame.schema.fields, frame.toDF(*(f"c{place}" for place in range(len(frame.columns))))

    def column(name: str) -> Column:
        if name not in places:
            return F.lit(None).cast("string")
        cell, datatype = F.col(f"c{places[name]}"), fields[places[name]].dataType
        if isinstance(datatype, T.IntegralType):
            return cell.cast("string")
        if name in _LISTS and isinstance(datatype, T.ArrayType):
            return F.array_join(cell.cast("array<string>"), "; ")
        if isinstance(datatype, T.ArrayType | T.MapType | T.StructType):
            raise CommfindError(
                f"{where} has {datatype.simpleString()} in column {fields[places[name]].name}, which needs one value "
                "a row. Explode or flatten it first."
            )
        text = _number_text(cell, datatype) if isinstance(datatype, T.FractionalType) else cell.cast("string")
        return canonical_ids(text) if name in (*ID_COLUMNS, *roles.id_columns) else _present(F.trim(text))

    return numbered.select([column(name).alias(name) for name in dict.fromkeys([*roles.kind.columns, *places])])


def canonical_ids(text: Column) -> Column:
    """`identifiers.canonical_id` for a Spark column. A missing id is null."""
    cleaned = trimmed = F.btrim(text, F.lit(identifiers.SPACES))
    for pattern, replacement in identifiers.RULES:
        if replacement is None:
            cleaned = F.when(cleaned.rlike(pattern), F.lower(cleaned)).otherwise(cleaned)
        else:
            cleaned = F.regexp_replace(cleaned, pattern, replacement.replace("\\", "$"))
    has_marks = reduce(or_, map(text.contains, identifiers.MARKS))
    return _present(F.when(has_marks, cleaned).otherwise(trimmed))


def _local_schema(file: File) -> str:
    try:
        return str(pq.read_schema(file.path).remove_metadata())
    except pa.ArrowException, OSError:
        raise plain.damaged_parquet(file.path) from None


def _number_text(number: Column, datatype: T.FractionalType) -> Column:
    """`1001` for 1001.0. A float too large to be exact is written as a spreadsheet would, and so refused later."""
    exact = {T.FloatType(): 2.0**24, T.DoubleType(): 2.0**53}.get(datatype, float("inf"))
    whole = number.try_cast("decimal(38,0)")
    rounded = F.format_string("%E", number.cast("double"))
    text = F.when(F.abs(number) > exact, rounded).when(number == whole, whole.cast("string"))
    return F.when(~F.isnan(number), text.otherwise(number.cast("string")))


def _present(trimmed: Column) -> Column:
    return F.when((F.octet_length(trimmed) > 4) | ~trimmed.rlike(identifiers.NO_VALUE), trimmed)
