"""Parquet files and the caller's DataFrames under our column names, and the clean-up that all sources share."""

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
from commfind.ingest import languages
from commfind.ingest.columns import ID_COLUMNS, Kind, require_columns
from commfind.ingest.decoding.streams import Source
from commfind.ingest.formats import plain
from commfind.ingest.linking import identifiers
from commfind.settings.inputs import ColumnSettings

_YEAR = r"(?<![\d.,])(1[5-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)"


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
        if name == "subjects" and isinstance(datatype, T.ArrayType):
            return F.array_join(cell.cast("array<string>"), ";")
        if isinstance(datatype, T.ArrayType | T.MapType | T.StructType):
            raise CommfindError(
                f"{where} has {datatype.simpleString()} in column {fields[places[name]].name}, which needs one value "
                "a row. Explode or flatten it first."
            )
        text = _number_text(cell, datatype) if isinstance(datatype, T.FractionalType) else cell.cast("string")
        return _canonical_id(text) if name in ID_COLUMNS else _present(F.trim(text))

    return numbered.select([column(name).alias(name) for name in kind.columns])


def typed_articles(articles: DataFrame) -> DataFrame:
    """Year, language and subjects from their text; blanks as null. `year_text` keeps what the year came from."""
    # Most rows have a plain year and the language `en`, and are spared the regular expressions.
    year = _or_null(F.regexp_extract(F.regexp_replace("year", r"^([12])[,. ](\d{3})$", "$1$2"), _YEAR, 1))
    is_plain_year = (F.length("year") == 4) & F.col("year").between("1500", "2099")
    word = F.regexp_extract(F.lower("language"), languages.FIRST_WORD, 1)
    codes = F.str_to_map(F.lit(",".join(f"{spelling}:{code}" for spelling, code in languages.CODES.items())))
    spelled = F.when(F.length(word) == 2, word).when(~word.isin(*languages.UNKNOWN), F.coalesce(codes[word], word))
    language = F.when(F.col("language") == "en", "en").otherwise(spelled)
    return articles.withColumns(
        {
            "year_text": _or_null(F.col("year")),
            "year": F.when(is_plain_year, F.col("year")).otherwise(year).try_cast("int"),
            "language": language,
            "subjects": _subjects(F.coalesce("subjects", F.lit(""))),
            **{name: _or_null(F.col(name)) for name in ("title", "abstract", "doi", "type")},
        }
    )


def named_authors(bylines: DataFrame) -> DataFrame:
    """Positions as numbers, and placeholders as null. A row whose id is one names nobody, whatever its name says."""
    # Regular expressions run only where a cheap test calls for them: these columns have tens of millions of rows.
    given = F.col("author_id")
    whole = F.when(given.endswith(".0"), F.regexp_replace(given, identifiers.WHOLE_NUMBER, "$1")).otherwise(given)
    nobody = F.coalesce(reduce(or_, map(given.endswith, identifiers.NO_AUTHOR_IDS)), F.lit(False))
    placeholders = [form.format(text) for text in identifiers.NO_AUTHOR_TEXTS for form in ("{}", "[{}]", "{}.")]

    def real(text: Column) -> Column:
        return F.when(~nobody & ~F.lower(text).isin(*placeholders), text)

    # OpenAlex's tables give a position in words, and a cast that fails is slow.
    place = F.col("position")
    position = F.when(place == "first", 1).when(~place.isin("middle", "last"), place.try_cast("double").try_cast("int"))
    return bylines.select(
        "article_id",
        real(whole).alias("author_id"),
        real(F.col("author_name")).alias("author_name"),
        position.alias("position"),
    )


def bylines_of(lists: DataFrame) -> DataFrame:
    """A row for each of the `authors` of each `article_id`."""
    listed = lists.select("article_id", F.posexplode("authors").alias("index", "author"))
    return listed.select("article_id", "author.*", (F.col("index") + 1).cast("string").alias("position"))


def with_author(bylines: DataFrame) -> DataFrame:
    return bylines.dropna(how="all", subset=["author_id", "author_name"])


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


def _subjects(text: Column) -> Column:
    """Split at `;` and `|`. Commas and spaces split only codes and quoted lists, as in `2403, 2723` or `['a', 'b']`."""
    listed = F.regexp_replace(text, r"""^\[['"]?|['"]?\]$|['"], ?['"]|(?<=\d)\.0\b""", ";")
    parts = F.when(listed.rlike(r"^[\d\s,;|]*$"), F.split(listed, r"\D+")).otherwise(F.split(listed, r"\s*[;|]\s*"))
    return F.array_remove(parts, "")


def _or_null(text: Column) -> Column:
    return F.when(text != "", text)
