"""The institutions, countries, funders and journals of a stored run. The groups are those of `run.kind`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import pandas as pd
import pyarrow.compute as pc

from commfind.errors import CommfindError
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.tables import Role

PLURALS = {
    Role.INSTITUTION: "institutions",
    Role.COUNTRY: "countries",
    Role.FUNDER: "funders",
    Role.JOURNAL: "journals",
}


def coverage(run: Run) -> pd.DataFrame:
    """Rows of (role, organisations, known, records): `known` of the `records` name any of the `organisations`.

    A role that no record names has no row.
    """
    rows = run.rows(tables.ORGANISATIONS, "role known records")
    found = rows.groupby("role").agg(
        organisations=("known", "size"), known=("known", "max"), records=("records", "max")
    )
    return found.loc[[str(role) for role in Role if role in found.index]].reset_index()


def require(run: Run, role: Role) -> None:
    """Raise an error that says why, if no record has an organisation in this role."""
    if run.scan(tables.ORGANISATIONS, "role", role=[str(role)]).num_rows:
        return
    if run.manifest["format_version"] == 1:
        reason = f"commfind {run.manifest['commfind']} stored it. Repeat its `commfind run` command to add them"
    elif not run.settings.organisations.enabled:
        reason = "organisations.enabled was false. Run it again with --set organisations.enabled=true"
    else:
        field = "affiliations" if role in (Role.INSTITUTION, Role.COUNTRY) else PLURALS[role]
        reason = f"its input names none. Export the records with their {field}"
    raise CommfindError(f"This run has no {PLURALS[role]}, since {reason}.")


def in_corpus(run: Run, role: Role, count: int) -> pd.DataFrame:
    """The `count` organisations with most records, as rows of (name, articles, known, records, share)."""
    rows = run.rows(tables.ORGANISATIONS, "name articles known records", role=[str(role)])
    top = rows.sort_values(["articles", "name"], ascending=[False, True], ignore_index=True).head(count)
    return top.assign(share=top["articles"] / top["known"])


def leading_organisations(run: Run, clusters: Sequence[int] | pd.Series, count: int) -> pd.DataFrame:
    """The first `count` rows of the table `leading_organisations` for each group and role, in order."""
    found = run.rows(tables.LEADING_ORGANISATIONS, where=pc.field("rank") <= count, cluster=clusters)
    place = found["role"].map({str(role): place for place, role in enumerate(Role)})
    return found.assign(place=place).sort_values(["cluster", "place", "rank"], ignore_index=True).drop(columns="place")


def organisation_columns(run: Run, clusters: Sequence[int] | pd.Series, count: int) -> pd.DataFrame:
    """A row for each `cluster`, for a spreadsheet.

    For each role it has a text such as `institutions`, and a count such as `with_institution` of the group's records
    that name any. Both are empty where the run has no organisations in that role.
    """
    table, found = pd.DataFrame({"cluster": pd.array(clusters, "Int64")}), leading_organisations(run, clusters, count)
    present = set(coverage(run)["role"])
    for role, plural in PLURALS.items():
        rows = found[found["role"] == role]
        texts = defaultdict[int, list[str]](list)
        for row in rows.itertuples():
            texts[row.cluster].append(f"{row.name} ({row.articles:,}; ×{row.lift:.1f})")
        table[plural] = table["cluster"].map({key: " | ".join(its) for key, its in texts.items()}).astype("str")
        known = table["cluster"].map(rows.groupby("cluster")["known"].max()).astype("Int64")
        table[f"with_{role}"] = known.fillna(0) if role in present else known
    return table


def articles_of(run: Run, role: Role, names: Iterable[str]) -> list[str]:
    """The records of any of these organisations, each once and in order."""
    found = run.scan(tables.ARTICLE_ORGANISATIONS, "article_id", role=[str(role)], name=list(names))
    return sorted(set(found["article_id"].to_pylist()))


def organisations_named(run: Run, role: Role, texts: Iterable[str]) -> dict[str, list[str]]:
    """For each text as a user types it, the names of all the run's organisations that it may mean.

    A text may be an acronym, an abbreviation, another spelling or a whole address. It can mean namesakes in several
    countries, or all campuses of a university. The list is empty for a text that the run does not know.
    """
    # These load the lists of countries, which most commands do not need.
    from commfind.organisations import countries, lookup
    from commfind.organisations.terms import start_key

    if role == Role.COUNTRY:
        present = set(run.scan(tables.ORGANISATIONS, "name", role=[str(role)])["name"].to_pylist())
        return {text: sorted(present & {text, countries.country_named(text)}) for text in texts}
    meanings = {text: lookup.readings(role, text) for text in texts}
    keys = {start_key(each.terms) for tiers in meanings.values() for tier in tiers for each in tier}
    by_key = defaultdict[str, list[dict[str, str]]](list)
    for row in run.scan(tables.SPELLINGS, "key spelling name country", role=[str(role)], key=sorted(keys)).to_pylist():
        by_key[row["key"]].append(row)

    def names(tier: list[lookup.Reading]) -> list[str]:
        rows = ((each, row) for each in tier for row in by_key[start_key(each.terms)])
        return sorted({row["name"] for each, row in rows if lookup.fits(each, row["spelling"], row["country"])})

    return {text: next(filter(None, map(names, tiers)), []) for text, tiers in meanings.items()}
