"""What a run knows of people. `author_search.find_authors` finds their ids.

Each function takes any number of authors, and gives rows that begin with `author_id`. A run without the data gives
the columns and no rows.
"""

from collections.abc import Sequence

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commfind.algorithms.author_pairs import coauthor_rows
from commfind.results.descriptions import labels_of, named
from commfind.results.reader import Run, as_pandas
from commfind.schema import tables

type Ids = Sequence[str] | pd.Series

_CAREER = {"articles": ("article_id", "nunique"), "first_year": ("year", "min"), "last_year": ("year", "max")}
_DATED = pa.schema(
    dict.fromkeys(["author_id", "article_id", "printed_name"], pa.string())
    | dict.fromkeys(["position", "year"], pa.int32())
)


def byline(run: Run, article_id: str) -> list[str]:
    """An article's authors as it prints them, in order. Where the input gives no order, they come by name."""
    # A run stored in format 1 may have only the authors' usual names.
    table = tables.BYLINES if run.has(tables.BYLINES) else tables.AUTHORSHIPS
    found = named(run.rows(table, "position author_id author_name", article_id=[article_id]))
    names = found.dropna(subset="author_name").drop_duplicates().sort_values(["position", "author_name"])
    return names["author_name"].tolist()


def articles_of(run: Run, authors: Ids) -> pd.DataFrame:
    """Their articles, most cited first, with position, printed_name, year, title, doi, cited_by and times_cited."""
    written = run.rows(tables.AUTHORSHIPS, "author_id article_id position printed_name", author_id=authors)
    columns = "article_id year title doi cited_by times_cited"
    found = written.merge(
        run.rows(tables.ARTICLES, columns, article_id=written["article_id"].unique()), on="article_id"
    )
    return _sorted(found, ["cited_by", "times_cited", "year"], "article_id")


def dated_bylines(run: Run, authors: Ids) -> pd.DataFrame:
    """The article_id, position, printed_name and year of all that they wrote."""
    written = run.scan(tables.AUTHORSHIPS, "author_id article_id position printed_name", author_id=authors)
    years = run.scan(tables.ARTICLES, "article_id year", article_id=written["article_id"].unique())
    return as_pandas(written.join(years, "article_id", join_type="inner"))


def spellings_of(run: Run, authors: Ids) -> pd.DataFrame:
    """Each `printed_name` of the authors with its number of `articles`, commonest first."""
    written = run.rows(tables.AUTHORSHIPS, "author_id printed_name", author_id=authors)
    found = written.groupby(["author_id", "printed_name"]).size().reset_index(name="articles")
    return _sorted(found, ["articles"], "printed_name")


def coauthors_of(run: Run, authors: Ids, max_team: int | None = None) -> pd.DataFrame:
    """Each coauthor_id and coauthor_name, with articles, first_year and last_year, closest first.

    Articles with more than `max_team` authors are left out, which by default is the run's `authors.max_team`.
    """
    return coauthors_on(run, dated_bylines(run, authors), max_team or run.settings.authors.max_team)


def coauthors_on(run: Run, bylines: pd.DataFrame, max_team: int) -> pd.DataFrame:
    """`coauthors_of` the authors whose `dated_bylines` these are."""
    written = bylines[["article_id", "year"]].drop_duplicates()
    teams = named(run.rows(tables.AUTHORSHIPS, "article_id author_id author_name", article_id=written["article_id"]))
    dated = teams[["article_id", "author_id"]].merge(written, on="article_id")
    pairs = coauthor_rows(dated, max_team, of=list(bylines["author_id"].unique()))
    found = pairs.groupby(["author_id", "coauthor_id"], as_index=False).agg(**_CAREER)
    names = teams.drop_duplicates("author_id").set_index("author_id")["author_name"]
    found.insert(2, "coauthor_name", found["coauthor_id"].map(names))
    return _sorted(found, ["articles", "last_year"], "coauthor_id")


def institutions_of(run: Run, authors: Ids) -> pd.DataFrame:
    """Each institution and country, with articles, first_year and last_year, latest first."""
    return institutions_on(run, dated_bylines(run, authors))


def institutions_on(run: Run, bylines: pd.DataFrame) -> pd.DataFrame:
    """`institutions_of` the authors whose `dated_bylines` these are."""
    theirs = as_pandas(with_institutions(run, pa.Table.from_pandas(bylines, _DATED, preserve_index=False)))
    found = theirs.groupby(["author_id", "institution", "country"], as_index=False, dropna=False).agg(**_CAREER)
    return _sorted(found, ["last_year", "articles"], "institution")


def with_institutions(run: Run, bylines: pa.Table) -> pa.Table:
    """These rows of `authorships`, once for each `institution` that they give, with its `country`.

    An address belongs to the author at its position, or else to the one who signs it. One that the source ties to
    nobody counts only on an article with a single author.
    """
    places = run.scan(tables.AFFILIATIONS, article_id=bylines["article_id"].unique())
    places = places.filter(pc.field("institution").is_valid())
    untied = places.filter(pc.field("position").is_null() & pc.field("signed_as").is_null())
    teams = run.rows(tables.AUTHORSHIPS, "article_id", article_id=untied["article_id"].unique())["article_id"]
    alone = untied.filter(pc.is_in(untied["article_id"], pa.array(teams.drop_duplicates(keep=False), pa.string())))
    signed = bylines.append_column("signed_as", pc.coalesce(bylines["printed_name"], bylines["author_id"]))
    return pa.concat_tables(
        signed.join(these.select([*keys, "institution", "country"]), keys, join_type="inner")
        for these, keys in (
            (places, ["article_id", "position"]),
            (places, ["article_id", "signed_as"]),
            (alone, ["article_id"]),
        )
    )


def groups_of(run: Run, authors: Ids) -> pd.DataFrame:
    """The authors' rows of `author_tiers` in the groups of `run.kind`, with each `label`, most articles first."""
    found = run.rows(tables.AUTHOR_TIERS, author_id=authors).drop(columns="author_name")
    return _sorted(found.assign(label=labels_of(run, found["cluster"])), ["articles", "citations"], "cluster")


def _sorted(rows: pd.DataFrame, falling: list[str], last: str) -> pd.DataFrame:
    rising = [True, *[False] * len(falling), True]
    return rows.sort_values(["author_id", *falling, last], ascending=rising, ignore_index=True)
