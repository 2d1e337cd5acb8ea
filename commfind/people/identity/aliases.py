"""The user's last word on who is who."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.errors import CommfindError
from commfind.people.identity.names import parse_name


def apply_aliases(named: DataFrame, aliases: Sequence[tuple[str, str]], note: Callable[[str], None]) -> DataFrame:
    """Give the bylines of each alias to its author. Both may be names or ids, and aliases may form chains.

    `named` has article_id, author_id, author_name, and the position, source_id and written name of each byline. An id
    or a usual name stands for the whole author; any other spelling stands for its own bylines only.
    """
    terms = {term.strip() for pair in aliases for term in pair}
    keys = sorted(terms | {_key(term) for term in terms})
    key = F.arrow_udf(_keys, "string")  # type: ignore[call-overload]
    spellings = named.groupBy("author_id", "author_name", "source_id", "written").count()
    keyed = spellings.withColumns({"usual": key("author_name"), "key": key("written")})
    mentioned = F.col("author_id").isin(keys) | F.col("source_id").isin(keys)
    rows = keyed.where(mentioned | F.col("usual").isin(keys) | F.col("key").isin(keys)).collect()

    meanings: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for row in rows:
        for term in {row.author_id, row.source_id, row.key}:
            meanings[term][row.author_id, row.author_name] += row["count"]
    ids = {id_ for row in rows for id_ in (row.author_id, row.source_id)}
    term_keys = {term: term if term in ids else _key(term) for term in terms}
    ends = _chain_ends([(alias.strip(), author.strip()) for alias, author in aliases], term_keys)
    met = {*meanings, *(row.usual for row in rows), *(term_keys[author.strip()] for _, author in aliases)}
    if idle := sorted({alias for alias, _ in aliases if term_keys[alias.strip()] not in met}):
        note(f"{len(idle):,} alias(es) in authors.aliases match no author, such as {idle[0]!r}. Check their spelling.")
    source_ids = {row.source_id for row in rows}
    renamed_ids = {term_keys[ends[alias]]: alias for alias in sorted(ends.keys() & source_ids, reverse=True)}

    def author(term: str) -> tuple[str, str]:
        known = meanings[term_keys[term]]
        # A name that no byline has renames its alias, and an alias that is an id stays that id.
        new = (renamed_ids.get(term_keys[term], term_keys[term]), term)
        id_, usual = min(known, key=lambda found: (-known[found], found), default=new)
        return id_, usual if term in ids else term

    authors = {alias: author(term) for alias, term in ends.items()}
    # An author whom the file calls by name is shown by that name, on all their bylines.
    shown = dict(sorted((author(term) for term in ends.values() if term not in ids), reverse=True))
    whole = {row.author_id: authors[row.source_id] for row in rows if row.source_id in authors}
    moves = []
    for row in rows:
        found = authors.get(row.key) or authors.get(row.author_id) or authors.get(row.usual)
        if found := found or whole.get(row.author_id):
            moves.append((row.source_id, row.written, *found))
    spark = named.sparkSession
    moved = spark.createDataFrame(moves, "old_id string, old_name string, new_id string, new_name string")
    renamed = spark.createDataFrame(list(shown.items()), "author_id string, shown string")
    same_byline = F.col("source_id").eqNullSafe(F.col("old_id")) & F.col("written").eqNullSafe(F.col("old_name"))
    return (
        named.join(F.broadcast(moved), on=same_byline, how="left")
        .withColumn("author_id", F.coalesce("new_id", "author_id"))
        .join(F.broadcast(renamed), on="author_id", how="left")
        .groupBy("article_id", "author_id", F.coalesce("shown", "new_name", "author_name").alias("author_name"))
        .agg(F.min("position").alias("position"))
    )


def _keys(terms: pa.Array) -> pa.Array:
    return pa.array(map(_key, terms.to_pylist()), pa.string())


def _key(term: str | None) -> str:
    """What all ways to write one name have in common. An id with a scheme is its own key."""
    name = parse_name(term) if term and ":" not in term else None
    return name.id if name else term or ""


def _chain_ends(aliases: list[tuple[str, str]], keys: dict[str, str]) -> dict[str, str]:
    """For the key of each alias, the author at the end of its chain."""
    following: dict[str, str] = {}
    for alias, author in sorted(aliases):
        if keys[other := following.setdefault(keys[alias], author)] != keys[author]:
            raise CommfindError(f"authors.aliases gives {alias!r} to both {other!r} and {author!r}. Keep one row.")
    ends = {}
    for start, author in following.items():
        seen = {start}
        while keys[further := following.get(keys[author], author)] != keys[author]:
            if keys[author] in seen:
                raise CommfindError(f"authors.aliases leads from {author!r} back to itself. Remove one of those rows.")
            seen.add(keys[author])
            author = further
        ends[start] = further
    return ends
