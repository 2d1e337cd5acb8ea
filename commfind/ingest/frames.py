"""Parquet files and the caller's DataFrames under our column names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql import types as T

from commfind.errors import CommfindError
from commfind.files import File, is_remote, spark_pattern, spark_uri
from commfind.ingest.columns import AFFILIATION_COLUMNS, ID_COLUMNS, Kind, require_columns
from commfind.ingest.decoding.streams import Source
from commfind.ingest.formats import plain
from commfind.ingest.linking import identifiers
from commfind.schema.record import RECORD_FIELDS
from commfind.settings.inputs import ColumnSettings

_LISTS = {*(field.name for field in RECORD_FIELDS if field.type.startswith("array")), *AFFILIATION_COLUMNS}


def is_parquet(file: File) -> bool:
    if file.name.lower().endswith((".parquet", ".parq", ".pq")):
        return True
    return not is_remote(file.path) and plain.is_parquet(Source(file.path))


def read_parquet(spark: SparkSession, files: Sequence[File]) -> Iterator[tuple[DataFrame, str]]:
    """A lazy frame, and a path to name it by, for each set of files with the same columns.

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
        yield reader.parquet(*map(spark_pattern, paths)), paths[0]


def conform(frame: DataFrame, kind: Kind, own: ColumnSettings, where: str) -> DataFrame:
    """The columns of `kind` as strings under our names, with ids canonical; those that it lacks are null."""
    places = require_columns(frame.columns, kind, own, where)
    fields, numbered = frame.schema.fields, frame.toDF(*(f"c{place}" for place in range(len(frame.columns))))

    def column(name: str) -> Column:
        if name not in places:
            return F.lit(None).cast("string")
        cell, datatype = F.col(f"c{places[name]}"), fields[places[name]].dataType
        if isinstance(datatype, T.IntegralType):
            return cell.cast("string")
        if name in _LISTS and isinstance(datatype, T.ArrayType):
            return F.array_join(cell.cast("array<string>"), ";")
        if isinstance(datatype, T.ArrayType | T.MapType | T.StructType):
            raise CommfindError(
                f"{where} has {datatype.simpleString()} in column {fields[places[name]].name}, which needs one value "
                "a row. Explode or flatten it first."
            )
        text = _number_text(cell, datatype) if isinstance(datatype, T.FractionalType) else cell.cast("string")
        return _canonical_id(text) if name in ID_COLUMNS else _present(F.trim(text))

    return numbered.select([column(name).alias(name) for name in kind.columns])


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


def _canonical_id(text: Column) -> Column:
    trimmed = _present(F.btrim(text, F.lit(" \t\r\n\u00a0")))
    bare = F.regexp_replace(trimmed, identifiers.SEVERAL_IDS, "$1$2")
    bare = F.regexp_replace(F.regexp_replace(bare, identifiers.DECORATION, ""), identifiers.WHOLE_NUMBER, "$1")
    irregular = text.contains("/") | text.contains(":") | text.contains(".0")
    return F.when(~irregular, trimmed).when(bare.rlike(identifiers.DOI), F.lower(bare)).otherwise(bare)
