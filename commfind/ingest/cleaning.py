"""Records and bylines from every source, in their declared types."""

import json
from functools import reduce
from operator import or_

import pyarrow as pa
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from commfind.ingest import languages
from commfind.ingest.columns import AFFILIATION_COLUMNS, ARTICLES
from commfind.ingest.linking import id_lists, identifiers, keys
from commfind.schema.fields import Field
from commfind.schema.record import ARTICLE_FIELDS, RECORD_FIELDS, Affiliation, Reference
from commfind.schema.table import arrow_type

_YEAR = r"(?<![\d.,])(1[5-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)"
_ORCID = r"(?i)^(?:(?:https?://)?(?:www\.)?orcid\.org/|orcid: ?)?((?:\d{4}-){3}\d{3}[\dX])$"
_REFERENCES = next(field.type for field in RECORD_FIELDS if field.name == "references")
_ADDRESS = r"[\w.%+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}"
_ADDRESS_WITH_LABEL = rf"[\s,;.]{{0,3}}(?i:(?:electronic address|e-?mail(?: address)?):? *)?{_ADDRESS}\.?"


def records_of_table(table: DataFrame, reading: int, has_references: bool) -> DataFrame:
    """A plain table of articles with the columns of exported records. Its lists are joined by `;`."""
    columns = {field.name: _as_list(field) for field in ARTICLE_FIELDS if field.type.startswith("array")}
    columns |= {"database": F.lit("table"), "reading": F.lit(reading)}
    records = table.select(*ARTICLES.columns).withColumnRenamed("id", "article_id")
    if not has_references:
        return records.drop("references").withColumns(columns)
    number = F.xxhash64("article_id", "references")
    return records.withColumns(columns | {"number": number, "references": listed_references(F.col("references"))})


def listed_references(cells: Column) -> Column:
    """The references that a cell lists by id or DOI."""

    def parse(lists: pa.Array) -> pa.Array:
        entries = (id_lists.split_references(cell or "") for cell in lists.to_pylist())
        references = [
            [
                Reference(cited, [keys.BY_ID + cited, keys.BY_DOI + cited], text if text != cited else None)
                for cited, text in entry
            ]
            for entry in entries
        ]
        return pa.array(references, arrow_type(_REFERENCES))

    return F.arrow_udf(parse, _REFERENCES)(cells)  # type: ignore[call-overload]


def typed_articles(articles: DataFrame) -> DataFrame:
    """Each field in its declared type, with blanks as null. `year_text` keeps what the year was read from."""
    # Most rows have a plain year and the language `en`, and are spared the regular expressions.
    year = _or_null(F.regexp_extract(F.regexp_replace("year", r"^([12])[,. ](\d{3})$", "$1$2"), _YEAR, 1))
    is_plain_year = (F.length("year") == 4) & F.col("year").between("1500", "2099")
    word = F.regexp_extract(F.lower("language"), languages.FIRST_WORD, 1)
    codes = F.from_json(F.lit(json.dumps(languages.CODES)), "map<string, string>")
    spelled = F.when(F.length(word) == 2, word).when(~word.isin(*languages.UNKNOWN), F.coalesce(codes[word], word))
    language = F.when(F.col("language") == "en", "en").otherwise(spelled)
    particular = {
        "year_text": _or_null(F.col("year")),
        "year": F.when(is_plain_year, F.col("year")).otherwise(year).try_cast("int"),
        "language": language,
        "subjects": _subjects(F.concat_ws(";", "subjects")),
        "abstract": _or_null(_without_addresses(F.col("abstract"))),
    }
    return articles.withColumns({field.name: _typed(field) for field in ARTICLE_FIELDS} | particular)


def bylines_of_table(table: DataFrame) -> DataFrame:
    """An authorships table with the columns of bylines.

    Its lists of addresses, institutions and countries belong together entry by entry only if they are equally long.
    """
    lists = {part: _entries(column) for column, part in AFFILIATION_COLUMNS.items()}
    longest = F.greatest(*map(F.size, lists.values()))
    aligned = reduce(Column.__and__, (F.size(entries).isin(F.lit(0), longest) for entries in lists.values()))

    def affiliations(*parts: str) -> Column:
        def one(entry: Column) -> Column:
            return F.struct(
                *((entry[part] if part in parts else _no_text()).alias(part) for part in Affiliation._fields)
            )

        return F.transform(F.arrays_zip(*(lists[part].alias(part) for part in parts)), one)

    # Most cells hold one entry, and are spared the splitting.
    cells = {part: F.col(column) for column, part in AFFILIATION_COLUMNS.items()}
    single = F.array(F.struct(*(cells.get(part, _no_text()).alias(part) for part in Affiliation._fields)))
    joined = F.when(~F.concat_ws("", *cells.values()).contains(";"), single)
    joined = joined.when(aligned, affiliations(*lists)).otherwise(F.concat(*map(affiliations, lists)))
    return table.withColumn("affiliations", F.when(F.coalesce(*AFFILIATION_COLUMNS).isNotNull(), joined))


def bylines_of_records(records: DataFrame) -> DataFrame:
    """A row for each of the `bylines` of each `article_id`. One without a position takes its place in the list."""
    listed = records.select("article_id", F.posexplode("bylines").alias("index", "byline"))
    position = F.coalesce("position", (F.col("index") + 1).cast("string"))
    return listed.select("article_id", "index", "byline.*").withColumn("position", position)


def typed_bylines(bylines: DataFrame) -> DataFrame:
    """Positions as numbers, placeholders for authors as null, and e-mail addresses as hashes alone.

    A row whose id is a placeholder names nobody, whatever its name says.
    """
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
    written = F.concat_ws(" ", "email", "affiliations.text")
    address = F.when(written.contains("@"), _or_null(F.regexp_extract(written, _ADDRESS, 0)))
    public = F.transform("affiliations", lambda one: one.withField("text", _or_null(_without_addresses(one["text"]))))
    return bylines.select(
        "article_id",
        real(whole).alias("author_id"),
        real(_without_addresses(F.col("author_name"))).alias("author_name"),
        position.alias("position"),
        F.substring(F.sha2(F.lower(address), 256), 1, 16).alias("email_key"),
        F.when(written.contains("@"), public).otherwise(F.col("affiliations")).alias("affiliations"),
    )


def with_orcid_scheme(bylines: DataFrame) -> DataFrame:
    """A table's bylines with its ORCIDs spelled as exports spell them, so that the two agree on who is who."""
    orcid = _or_null(F.upper(F.regexp_extract("author_id", _ORCID, 1)))
    return bylines.withColumn("author_id", F.coalesce(F.concat(F.lit("orcid:"), orcid), "author_id"))


def worth_keeping(bylines: DataFrame) -> DataFrame:
    """The bylines that name an author or an affiliation. Only one that names an author has a position."""
    has_author = F.coalesce("author_id", "author_name").isNotNull()
    kept = bylines.where(has_author | (F.size("affiliations") > 0))
    return kept.withColumn("position", F.when(has_author, F.col("position")))


def _typed(field: Field) -> Column:
    value = F.col(field.name)
    if field.type == "int":
        return _or_null(F.regexp_replace(value, r"[,. ](?=\d{3}\b)", "")).try_cast("double").try_cast("int")
    return _or_null(value) if field.type == "string" else F.when(F.size(value) > 0, value)


def _as_list(field: Field) -> Column:
    """In a list of entries with several parts, such as funders, the text fills the first."""
    if field.type == "array<string>":
        return _entries(field.name)
    first, *others = arrow_type(field.type).value_type.names
    return F.transform(_entries(field.name), lambda text: F.struct(text.alias(first), *map(_no_text().alias, others)))


def _entries(column: str) -> Column:
    return F.array_remove(F.split(F.coalesce(column, F.lit("")), r"\s*;\s*"), "")


def _without_addresses(text: Column) -> Column:
    return F.when(text.contains("@"), F.regexp_replace(text, _ADDRESS_WITH_LABEL, "")).otherwise(text)


def _no_text() -> Column:
    return F.lit(None).cast("string")


def _subjects(text: Column) -> Column:
    """Split at `;` and `|`. Commas and spaces split only codes and quoted lists, as in `2403, 2723` or `['a', 'b']`."""
    listed = F.regexp_replace(text, r"""^\[['"]?|['"]?\]$|['"], ?['"]|(?<=\d)\.0\b""", ";")
    parts = F.when(listed.rlike(r"^[\d\s,;|]*$"), F.split(listed, r"\D+")).otherwise(F.split(listed, r"\s*[;|]\s*"))
    return F.array_remove(parts, "")


def _or_null(text: Column) -> Column:
    return F.when(text != "", text)
