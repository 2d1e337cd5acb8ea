"""Where a portfolio of articles lies among the areas, topics and communities, and whom it has supported."""

from dataclasses import dataclass

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commfind.errors import CommfindError
from commfind.results import communities, groups
from commfind.results.descriptions import joined, named, with_profiles
from commfind.results.reader import Run, as_pandas
from commfind.results.selection import Articles, Names, Selection, select_articles
from commfind.schema import tables
from commfind.schema.table import GroupKind

NAMED_LEADERS = 5
"""How many supported leaders, and how many others, a group's row names."""
_LEADER_COLUMNS = ["kind", "number", "label", "rank", "author_id", "author_name", "supported", "portfolio_articles"]


@dataclass(frozen=True, eq=False, repr=False)
class Portfolio:
    """A share is the part of a group's records that are in the portfolio, and a lift is that over the overall share."""

    selection: Selection
    records: int
    """All records in the corpus."""
    known: int | None
    """Those that name any funder, institution or country, whichever chose the portfolio; None for a list."""
    groups: dict[GroupKind, pd.DataFrame]
    """A row for each group of each kind that the run has, with most of the portfolio first."""
    leaders: pd.DataFrame
    """Each group's Tier 1 authors. One is `supported` who wrote any article of the portfolio, in any group."""
    articles: pd.DataFrame
    """The portfolio's records, with their groups."""
    notes: list[str]

    @property
    def share(self) -> float:
        """The portfolio's overall share of the corpus."""
        return len(self.articles) / self.records

    @property
    def areas(self) -> pd.DataFrame:
        return self.groups.get(GroupKind.AREA, pd.DataFrame())

    @property
    def topics(self) -> pd.DataFrame:
        return self.groups.get(GroupKind.TOPIC, pd.DataFrame())

    @property
    def communities(self) -> pd.DataFrame:
        return self.groups.get(GroupKind.COMMUNITY, pd.DataFrame())

    @property
    def gaps(self) -> pd.DataFrame:
        """The emerging topics without an article of the portfolio, largest first."""
        return self.topics[self.topics["gap"]] if len(self.topics) else self.topics

    @property
    def not_found(self) -> pd.DataFrame:
        return pd.DataFrame(map(vars, self.selection.not_found), columns=["line", "entry", "reason"])

    @property
    def main_kind(self) -> GroupKind:
        """Topics, or communities in a run that has none."""
        return GroupKind.TOPIC if GroupKind.TOPIC in self.groups else GroupKind.COMMUNITY

    def __repr__(self) -> str:
        return f"<commfind portfolio of {self.selection.name}: {len(self.articles):,} of {self.records:,} records>"


def portfolio(
    run: Run, *, articles: Articles | None = None, funder: Names = (), institution: Names = (), country: Names = ()
) -> Portfolio:
    """Lay the articles of a funder, an institution, a country or a list over the run's groups."""
    selection = select_articles(run, articles=articles, funder=funder, institution=institution, country=country)
    if not (kinds := groups.kinds(run)):
        raise CommfindError("This run has neither topics nor communities. `commfind show` gives the reasons.")
    records = _records(run, selection)
    written = run.scan(tables.AUTHORSHIPS, "author_id", article_id=selection.article_ids)
    written = as_pandas(written.group_by("author_id").aggregate([([], "count_all")]))
    mine = run.scan(tables.ARTICLES, "article_id doi title year", article_id=selection.article_ids)
    known, by_kind, leaders = pc.sum(records["known"]).as_py() if selection.role else None, {}, []
    for kind in kinds:
        view = run.of_kind(kind)
        listed = communities.listed_clusters(view) if kind == GroupKind.COMMUNITY else groups.outline(view)
        members = run.scan(
            tables.MEMBERSHIPS, "article_id cluster", clustering=[view.clustering], cluster=listed["cluster"]
        )
        members = members.join(records, "article_id", join_type="inner")
        counted = as_pandas(members.drop_columns("article_id"))
        table = _counted(with_profiles(view, listed), counted, len(mine), len(records), known)
        leaders.append(its := _leaders(view, table, written))
        by_kind[kind] = _with_leaders(table, its).rename(columns={"cluster": str(kind)})
        placed = members.filter(members["chosen"]).select(["article_id", "cluster"])
        mine = mine.join(placed.rename_columns({"cluster": str(kind)}), "article_id")
    found = as_pandas(mine.sort_by("article_id"))
    return Portfolio(
        selection=selection,
        records=len(records),
        known=known,
        groups=by_kind,
        leaders=pd.concat(leaders, ignore_index=True).rename(columns={"cluster": "number"})[_LEADER_COLUMNS],
        articles=found,
        notes=[*selection.notes, *_left_out(run, found)],
    )


def _records(run: Run, selection: Selection) -> pa.Table:
    """Every record, with whether it is `chosen`, and whether it is `known` to have the field that chose them."""
    ids = run.scan(tables.ARTICLES, "article_id", groups.IS_RECORD)["article_id"]
    with_field = run.scan(tables.ARTICLE_ORGANISATIONS, "article_id", role=[selection.role] if selection.role else [])
    known = pc.is_in(ids, with_field["article_id"].combine_chunks())
    return pa.table(
        {"article_id": ids, "known": known, "chosen": pc.is_in(ids, pa.array(selection.article_ids, pa.string()))}
    )


def _counted(
    described: pd.DataFrame, members: pd.DataFrame, chosen: int, records: int, known: int | None
) -> pd.DataFrame:
    """The three numbers are those of the whole corpus."""
    counts = members.groupby("cluster").agg(
        articles=("chosen", "sum"), records=("chosen", "size"), known=("known", "sum")
    )
    counts = counts.reindex(described["cluster"], fill_value=0).reset_index(drop=True)
    articles, total = counts["articles"], chosen or float("nan")
    share, overall = articles / counts["records"], total / records
    table = described[[name for name in ("cluster", "area", "label", "stage") if name in described]].assign(
        articles=articles,
        records=counts["records"],
        share=share,
        lift=share / overall,
        expected=counts["records"] * overall,
        share_of_portfolio=articles / total,
        growth=described["growth"],
        gap=described["growth"].eq("emerging").fillna(False).astype(bool) & (articles == 0),
    )
    if known is not None:
        table["known"] = counts["known"]
        table["lift_among_known"] = articles / counts["known"] / (total / known)
    return table.sort_values(["articles", "records", "cluster"], ascending=[False, False, True], ignore_index=True)


def _leaders(run: Run, table: pd.DataFrame, written: pd.DataFrame) -> pd.DataFrame:
    """`written` counts each author's articles in the portfolio."""
    columns = "cluster rank author_id author_name"
    found = named(run.rows(tables.AUTHOR_TIERS, columns, pc.field("tier") == 1, cluster=table["cluster"]))
    found = table[["cluster", "label"]].merge(found.sort_values("rank"), on="cluster", how="inner")
    articles = found.merge(written, on="author_id", how="left")["count_all"].fillna(0).astype(int)
    return found.assign(kind=str(run.kind), supported=articles > 0, portfolio_articles=articles)


def _with_leaders(table: pd.DataFrame, leaders: pd.DataFrame) -> pd.DataFrame:
    for name, these in (("supported", leaders[leaders["supported"]]), ("other", leaders[~leaders["supported"]])):
        first = these.groupby("cluster").head(NAMED_LEADERS)
        table[f"{name}_leaders"] = table["cluster"].map(these["cluster"].value_counts()).fillna(0).astype(int)
        table[f"{name}_names"] = joined(table, first["cluster"], first["author_name"], "; ")
    return table


def _left_out(run: Run, articles: pd.DataFrame) -> list[str]:
    """What the run lacks the data for."""
    notes = []
    try:
        groups.require(run.of_kind(GroupKind.TOPIC))
    except CommfindError as no_topics:
        notes.append(str(no_topics))
    if "topic" in articles and (unplaced := articles["topic"].isna().sum()):
        notes.append(f"Articles of the portfolio that have no topic: {unplaced:,}.")
    if not communities.has_communities(run):
        notes.append(communities.NO_COMMUNITIES)
    if not run.has(tables.AUTHOR_TIERS):
        notes.append("This run ranks no authors, so no leaders are named.")
    return notes
