"""The tables that a run ends in, as CSV files and as one workbook."""

from collections.abc import Callable

import pandas as pd

from commfind.outputs import wording
from commfind.outputs.spreadsheet import EXCEL_ROWS, SHEET_ROWS
from commfind.results import descriptions
from commfind.results.articles import article_table, record_count
from commfind.results.doubtful_authors import doubtful_authors
from commfind.results.groups import articles_by_year, group_table, kinds
from commfind.results.organisations import leading_organisations
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.table import GroupKind

WORKBOOK = "results.xlsx"
TABLE_FILES = ("areas.csv", "topics.csv", "communities.csv", "articles.csv", "doubtful_authors.csv", WORKBOOK)
LEADERS = 10
"""The articles, authors, outside works and organisations that the workbook lists for each group."""
_PLURALS = {GroupKind.AREA: "areas", GroupKind.TOPIC: "topics", GroupKind.COMMUNITY: "communities"}
_ABOUT = {
    "Areas": "The broad areas of the field. `growth` compares a group's recent share of the records with its earlier.",
    "Topics": "The topics, each in one area.",
    "Communities": "The tightly knit citation communities, best first, each with the topic that it mostly lies in.",
    "Articles": "Every record, with its area, topic and community.",
    "Doubtful authors": "Authors who may be several people, or the same person as another.",
    "Organisations": "Each group's leading institutions, countries, funders and journals. `share` is of the `known` "
    "records, which name any, and `lift` is that share over the corpus's.",
    "Leading articles": "The articles that each group cites most among its own.",
    "Leading authors": "The best-ranked authors of each group.",
    "Outside works": "The works that each group cites most, among those without a record in the input.",
    "Years": "The articles of each area and topic in each year, and their share of that year's records.",
}


def numbered_table(run: Run) -> pd.DataFrame:
    """The table of the groups of `run.kind`, with their numbers under the name that its CSV file has for them."""
    return _with_own_name(run.kind, group_table(run))


def main_tables(run: Run) -> tuple[dict[str, pd.DataFrame], dict[str, pd.DataFrame]]:
    """The table of each CSV file that the run has data for, and of each sheet. communities.csv is always there."""
    groups = {kind: group_table(run.of_kind(kind)) for kind in dict.fromkeys([*kinds(run), GroupKind.COMMUNITY])}
    main = {_PLURALS[kind]: _with_own_name(kind, table) for kind, table in groups.items()}
    main["articles"] = article_table(run, EXCEL_ROWS)
    if run.has(tables.AUTHORS):
        main["doubtful_authors"] = doubtful_authors(run)
    sheets = {name.replace("_", " ").capitalize(): table for name, table in main.items()} | _details(run, groups)
    filled = {name: table.dropna(axis="columns", how="all") for name, table in sheets.items() if len(table)}
    fitting = {name: table for name, table in filled.items() if len(table) <= SHEET_ROWS}
    about = [
        (name, _ABOUT[name] if name in fitting else f"Left out, since it has over {SHEET_ROWS:,} rows. {_where(name)}")
        for name in filled
    ]
    remarks = [wording.SYNTHETIC if run.manifest["synthetic"] else "", wording.placement(run), cut_articles(run)]
    about += [("Note", remark) for remark in remarks if remark]
    files = {f"{name}.csv": table for name, table in main.items()}
    return files, fitting | {"About": pd.DataFrame(about, columns=["sheet", "content"])}


def cut_articles(run: Run) -> str:
    """A sentence on the records that articles.csv lacks, if it lacks any."""
    if (records := record_count(run)) <= EXCEL_ROWS:
        return ""
    return (
        f"articles.csv holds {EXCEL_ROWS:,} of the {records:,} records, as many as Excel opens. "
        "`commfind export DIR --table articles` writes them all."
    )


def _where(sheet: str) -> str:
    name = f"{sheet.lower().replace(' ', '_')}.csv"
    return f"See {name}." if name in TABLE_FILES else "Read the stored tables from Python."


def _with_own_name(kind: GroupKind, table: pd.DataFrame) -> pd.DataFrame:
    return table if kind == GroupKind.COMMUNITY else table.rename(columns={"cluster": str(kind)})


def _details(run: Run, groups: dict[GroupKind, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """The sheets that have several rows for each group."""

    def of_every_kind(
        rows: Callable[[Run, pd.Series], pd.DataFrame], columns: str, *skipped: GroupKind
    ) -> pd.DataFrame:
        parts = [
            table[["cluster", "label"]].merge(rows(run.of_kind(kind), table["cluster"])).assign(kind=str(kind))
            for kind, table in groups.items()
            if kind not in skipped and len(table)
        ]
        names = ["kind", "cluster", "label", *columns.split()]
        return pd.concat(parts)[names].rename(columns={"cluster": "number"}) if parts else pd.DataFrame()

    def leaders(rows: Callable[[Run, pd.Series, int], pd.DataFrame], columns: str) -> pd.DataFrame:
        return of_every_kind(lambda groups_run, clusters: rows(groups_run, clusters, LEADERS), columns)

    return {
        "Leading articles": leaders(descriptions.leading_articles, "rank tier citations year title article_id doi"),
        "Leading authors": leaders(
            descriptions.leading_authors,
            "rank tier author_name articles citations_from_others fractional_citations last_year author_id",
        ),
        "Outside works": leaders(descriptions.outside_works, "rank citations work"),
        "Organisations": leaders(leading_organisations, "role rank name articles known share lift"),
        "Years": of_every_kind(articles_by_year, "year articles share", GroupKind.COMMUNITY),
    }
