"""One author in the terminal."""

import pandas as pd
from rich.console import Console

from commfind.outputs.terminal.printing import pagerank_line, plain, print_heading, print_table
from commfind.outputs.wording import counted, years
from commfind.results import people
from commfind.results.author_search import Match, find_authors, namesakes
from commfind.results.communities import pick
from commfind.results.groups import kinds
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.table import GroupKind

_COUNTS = {"articles": "article", "citations": "citation", "coauthors": "co-author"}


def print_author(run: Run, query: str, limit: int, console: Console) -> None:
    """An author's profile, or the authors that the query may mean."""
    found = find_authors(run, query)
    match = found["match"].iloc[0]
    if len(found) > 1 or match == Match.WORDS:
        verb = "matches" if len(found) == 1 else "match"
        _print_authors(run, f"{counted(len(found), 'author')} {verb}. Name one by id.", found, limit, console)
        return
    author = found.iloc[0]
    who = [author["author_id"]]
    if match == Match.FITS:
        console.print(plain(f"This is the only author whose name fits {query!r}."))
    _print_heading(run, author, console)

    def section(title: str, rows: pd.DataFrame, columns: dict[str, str]) -> None:
        _print_first(title, _with_years(rows), columns, limit, console)

    section(
        "Institutions",
        people.institutions_of(run, who),
        {"years": "years", "articles": ">articles", "institution": "~institution", "country": "~country"},
    )
    standing = {"tier": ">tier", "rank": ">rank", "articles": ">articles"}
    for kind in kinds(run):
        groups = people.groups_of(run.of_kind(kind), who)
        if kind == GroupKind.COMMUNITY:
            columns = standing | {"cluster": ">cluster", "stage": "stage", "label": "~label"}
            section("Clusters", _communities_first(run.of_kind(kind), groups), columns)
        else:
            section(f"{kind.title()}s", groups, standing | {"cluster": f">{kind}", "label": "~label"})
    section(
        "Articles",
        people.articles_of(run, who),
        {"cited_by": ">cited", "year": "year", "article_id": "~id", "title": "~title"},
    )
    section(
        "Co-authors",
        people.coauthors_of(run, who),
        {"articles": ">articles", "years": "years", "coauthor_name": "~name", "coauthor_id": "~id"},
    )
    _print_authors(run, "Namesakes who were kept apart", namesakes(run, who[0]), limit, console)


def _print_heading(run: Run, author: pd.Series, console: Console) -> None:
    who = [author["author_id"]]
    spellings = people.spellings_of(run, who)
    signed = "; ".join(f"{row.printed_name} ({row.articles:,})" for row in spellings.itertuples())
    counts = ", ".join(counted(author[key], noun) for key, noun in _COUNTS.items())
    tiers = f"Tier 1 in {author['tier1']:,}, Tier 2 in {author['tier2']:,} and Tier 3 in {author['tier3']:,}"
    print_heading(
        console,
        author["author_name"],
        f"Author {who[0]}",
        f"Signs as {signed}" if len(spellings) > 1 else "",
        counts + (f", {years(author['first_year'], author['last_year'])}" if pd.notna(author["first_year"]) else ""),
        f"The source database counts {counted(author['times_cited'], 'citation')}."
        if pd.notna(author["times_cited"])
        else "",
        f"{tiers} of {counted(author['clusters'], 'cluster')}" if author["clusters"] else "",
        pagerank_line(run.rows(tables.AUTHOR_PAGERANK, author_id=who)),
    )


def _print_authors(run: Run, title: str, authors: pd.DataFrame, limit: int, console: Console) -> None:
    """A list of authors, with what tells them apart: their latest institution, or else their most cited title."""
    ids = authors["author_id"].head(limit)
    known_by = pd.concat([people.institutions_of(run, ids), people.articles_of(run, ids)])
    first = known_by.assign(text=known_by["institution"].fillna(known_by["title"])).groupby("author_id")["text"].first()
    columns = {"articles": ">articles", "citations": ">citations", "years": "years", "author_name": "~name"}
    columns |= {"author_id": "id", "known_by": "~institution or title"}
    _print_first(title, _with_years(authors).assign(known_by=authors["author_id"].map(first)), columns, limit, console)


def _communities_first(run: Run, clusters: pd.DataFrame) -> pd.DataFrame:
    """Add each cluster's stage, and put those in the size range first, by the author's tier and articles."""
    places = pick(run, clusters["cluster"].tolist())[["cluster", "stage", "rank"]]
    found = clusters.merge(places.rename(columns={"rank": "place"}), on="cluster", how="left")
    order = ["unranked", "tier", "articles", "place", "cluster"]
    return found.assign(unranked=found["place"].isna()).sort_values(order, ascending=[True, True, False, True, True])


def _with_years(rows: pd.DataFrame) -> pd.DataFrame:
    if "first_year" not in rows:
        return rows
    return rows.assign(years=list(map(years, rows["first_year"], rows["last_year"], strict=True)))


def _print_first(title: str, rows: pd.DataFrame, columns: dict[str, str], limit: int, console: Console) -> None:
    """The first rows of a table. `columns` gives the header of each column that is shown."""
    if len(rows) > limit:
        title += f" (the first {limit:,} of {len(rows):,}; see --limit)"
    print_table(console, title, list(columns.values()), rows.head(limit)[list(columns)].itertuples(index=False))
