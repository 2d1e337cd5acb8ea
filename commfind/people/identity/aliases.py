"""The user's last word on who is who."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

import pyarrow as pa
from pyspark.sql import DataFrame, Row
from pyspark.sql import functions as F

from commfind.errors import CommfindError
from commfind.people.names import parse_name, split_alias

type Author = tuple[str, str]
"""An id, and the name that is shown for it."""

_BYLINE = ("author_id", "source_id", "written", "on_article")


def apply_aliases(named: DataFrame, aliases: Sequence[tuple[str, str]], note: Callable[[str], None]) -> DataFrame:
    """Give the bylines of each alias to its author. Both may be names or ids, and aliases may form chains.

    `named` has article_id, author_id, author_name, and the source_id and written name of each byline. An id or a usual
    name stands for the whole author, and any other spelling for its own bylines only. An alias such as
    `Doe, J @ 17; 23` stands for that author's bylines on those articles, and overrides the other aliases.
    """
    rules = [(*split_alias(alias), author.strip()) for alias, author in aliases]
    listed = sorted({article for _, articles, _ in rules for article in articles})
    marked = named.withColumn("on_article", F.when(F.col("article_id").isin(listed), F.col("article_id")))
    corrections = _Corrections(rules, _mentioned(marked, {term for alias, _, to in rules for term in (alias, to)}))
    if idle := sorted(alias for (alias, _), rule in zip(aliases, rules, strict=True) if corrections.is_idle(*rule[:2])):
        note(f"{len(idle):,} alias(es) in authors.aliases match no author, such as {idle[0]!r}. Check their spelling.")

    def frame(rows: Sequence[Sequence[str | None]], *names: str) -> DataFrame:
        columns = {name: pa.array([row[place] for row in rows], pa.string()) for place, name in enumerate(names)}
        return F.broadcast(named.sparkSession.createDataFrame(pa.table(columns)))

    moved = frame(corrections.moves(), *(f"old_{name}" for name in _BYLINE), "new_id", "new_name")
    same_byline = [F.col(name).eqNullSafe(F.col(f"old_{name}")) for name in _BYLINE]
    corrected = (
        marked.join(moved, on=same_byline, how="left")
        .withColumn("author_id", F.coalesce("new_id", "author_id"))
        .join(frame(corrections.shown_names(), "author_id", "shown"), on="author_id", how="left")
        .withColumn("author_name", F.coalesce("shown", "new_name", "author_name"))
    )
    if "part" in named.columns:
        # A byline that the user has placed is no longer in doubt.
        is_open = F.col("old_on_article").isNull()
        corrected = corrected.withColumns({name: F.when(is_open, F.col(name)) for name in ("part", "rival")})
    return corrected.select(named.columns)


def _mentioned(bylines: DataFrame, terms: set[str]) -> list[Row]:
    """The spellings of which any id or name is among the terms, each with its `count` of bylines."""
    keys = sorted(terms | {_key(term) for term in terms})
    key = F.arrow_udf(_keys, "string")  # type: ignore[call-overload]
    spellings = bylines.groupBy("author_name", *_BYLINE).count()
    keyed = spellings.withColumns({"usual": key("author_name"), "key": key("written")})
    known_by = F.array("author_id", "source_id", "usual", "key")
    return keyed.where(F.arrays_overlap(known_by, F.lit(keys))).collect()


class _Corrections:
    """What the rules, each an alias with its articles and its author, mean for the spellings that they mention."""

    def __init__(self, rules: list[tuple[str, list[str], str]], rows: list[Row]) -> None:
        self._rows = rows
        self._ids = {id_ for row in rows for id_ in (row.author_id, row.source_id)}
        self._bearers: dict[str, Counter[Author]] = defaultdict(Counter)
        for row in rows:
            for term in {row.author_id, row.source_id, row.key}:
                self._bearers[term][row.author_id, row.author_name] += row["count"]
        terms = {term for alias, _, author in rules for term in (alias, author)}
        self._keys = {term: term if term in self._ids else _key(term) for term in terms}
        general = [(alias, author) for alias, articles, author in rules if not articles]
        self._ends = _chain_ends(general, self._keys)
        self._by_name = {self._keys[alias] for alias, _, _ in rules if alias not in self._ids}
        self._met = {(term, None) for row in rows for term in _terms(row)}
        self._met |= {(term, row.on_article) for row in rows for term in _terms(row)}
        self._met |= {(self._keys[author], None) for _, _, author in rules}
        source_ids = sorted(self._ends.keys() & {row.source_id for row in rows}, reverse=True)
        self._renamed_ids = {self._keys[self._ends[alias]]: alias for alias in source_ids}

        self._on_articles: dict[tuple[str, str], str] = {}
        for alias, articles, author in sorted(rules):
            for article in articles:
                other = self._on_articles.setdefault((self._keys[alias], article), author)
                _require_one(f"{alias} @ {article}", other, author, self._keys)

    def is_idle(self, alias: str, articles: list[str]) -> bool:
        """Whether the alias matches no byline, or none on one of its articles."""
        key = self._keys[alias]
        return (key, None) not in self._met or any((key, article) not in self._met for article in articles)

    def moves(self) -> list[tuple[str | None, ...]]:
        """The `_BYLINE` of each spelling that moves, followed by its new author."""
        authors = {alias: self._author(term) for alias, term in self._ends.items()}
        by_name = {alias: author for alias, author in authors.items() if alias in self._by_name}
        whole = {row.author_id: authors[row.source_id] for row in self._rows if row.source_id in authors}
        moves, new_names = [], dict[str, str]()
        # A new author whom the file gives only an id is shown by the commonest spelling that moves there.
        for row in sorted(self._rows, key=lambda row: (-row["count"], -len(row.written or ""), row.written or "")):
            placed = (self._on_articles.get((term, row.on_article)) for term in _terms(row))
            if term := next(filter(None, placed), None):
                found = authors.get(self._keys[term]) or self._author(term)
                if found[0] == found[1] and found[0] not in self._ids:
                    found = found[0], new_names.setdefault(found[0], row.written or row.author_name)
                moves.append((*(row[name] for name in _BYLINE), *found))
            elif author := (
                by_name.get(row.key) or authors.get(row.author_id) or by_name.get(row.usual) or whole.get(row.author_id)
            ):
                moves.append((*(row[name] for name in _BYLINE), *author))
        return moves

    def shown_names(self) -> list[Author]:
        """An author whom the file calls by name is shown by that name, on all their bylines."""
        called = (self._author(term) for term in self._ends.values() if term not in self._ids)
        return list(dict(sorted(called, reverse=True)).items())

    def _author(self, term: str) -> Author:
        """The author whom a term means. Of several with one name, that is the one with most bylines."""
        key = self._keys[term]
        known = self._bearers[key]
        if term in self._ids:
            # An id made from a name means its holder, although others may sign with that name too.
            known = Counter({author: count for author, count in known.items() if author[0] == term}) or known
        # A name that no byline has renames its alias, and an alias that is an id stays that id.
        new = (self._renamed_ids.get(key, key), term)
        id_, usual = min(known, key=lambda found: (-known[found], found), default=new)
        return id_, usual if term in self._ids else term


def _terms(row: Row) -> list[str]:
    return [row.author_id, row.source_id, row.key, row.usual]


def _keys(terms: pa.Array) -> pa.Array:
    return pa.array(map(_key, terms.to_pylist()), pa.string())


def _key(term: str | None) -> str:
    """What all ways to write one name have in common. An id with a scheme is its own key."""
    name = parse_name(term) if term and ":" not in term else None
    return name.id if name else term or ""


def _require_one(alias: str, author: str, other: str, keys: dict[str, str]) -> None:
    if keys[author] != keys[other]:
        raise CommfindError(f"authors.aliases gives {alias!r} to both {author!r} and {other!r}. Keep one row.")


def _chain_ends(aliases: list[tuple[str, str]], keys: dict[str, str]) -> dict[str, str]:
    """For the key of each alias, the author at the end of its chain."""
    following: dict[str, str] = {}
    for alias, author in sorted(aliases):
        _require_one(alias, following.setdefault(keys[alias], author), author, keys)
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
