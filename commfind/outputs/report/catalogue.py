"""The articles, people and organisations that the report can search and list, and how they belong together."""

from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from commfind.outputs.report import limits
from commfind.outputs.report.outline import Listed, leading_rows
from commfind.outputs.report.packing import Parts, columns, ordered, pack, places, with_column
from commfind.results.people import with_institutions
from commfind.results.reader import Run
from commfind.schema import tables

_PAGERANK_DIGITS = 2
"""As many as are shown. All digits for every article and person would cost megabytes."""
_MUCH_OF_THEIR_WORK = 0.2


@dataclass(frozen=True)
class Catalogue:
    article_ids: pa.ChunkedArray
    author_ids: pa.ChunkedArray
    """Other parts refer to an article or a person by their place in these two."""
    parts: Parts


def catalogue(run: Run, listed: Listed, ids: pa.ChunkedArray) -> Catalogue:
    """The articles with these `ids`, all their authors and organisations, and the leaders of every listed group."""
    articles = _articles(run, listed, ids)
    bylines = run.scan(tables.AUTHORSHIPS, article_id=ids)
    bylines = bylines.append_column("article", places(bylines["article_id"], articles["article_id"]))
    bylines = ordered(bylines, "article position author_id")
    people = _people(run, listed, bylines)
    bylines = bylines.append_column("person", places(bylines["author_id"], people["author_id"]))
    is_usual = pc.equal(bylines["printed_name"], people["author_name"].take(bylines["person"]))
    shortened = with_column(bylines, "printed_name", pc.if_else(is_usual, None, bylines["printed_name"]))
    organisations = _organisations(run, listed, articles["article_id"])
    standing = " ".join(f"{kind} {kind}_rank {kind}_tier {kind}_citations" for kind in listed)
    held = {
        "articles": columns(articles, f"article_id title year doi cited_by times_cited pagerank basis {standing}"),
        "people": columns(people, "author_id author_name articles citations pagerank"),
        "bylines": columns(shortened, "article person printed_name"),
        "organisations": {
            role: {"rows": columns(found, "name articles"), "ties": columns(ties, "article organisation")}
            for role, (found, ties) in organisations.items()
        },
        "posts": _posts(run, articles, bylines, organisations[tables.Role.INSTITUTION][0]),
    }
    parts = {"catalogue": pack(held)}
    for kind, numbers in listed.items():
        parts[f"roles-{kind}"] = pack(_roles(run.of_kind(kind), numbers, people, bylines, articles))
    return Catalogue(articles["article_id"], people["author_id"], parts)


def _articles(run: Run, listed: Listed, ids: pa.ChunkedArray) -> pa.Table:
    """Articles of one group stand together, so that their words and authors compress well."""
    found = run.scan(tables.ARTICLES, "article_id title year doi cited_by times_cited", article_id=ids)
    found = found.join(run.scan(tables.ARTICLE_TOPICS, "article_id basis", article_id=ids), "article_id")
    found = _with_pagerank(found, run.scan(tables.ARTICLE_PAGERANK, article_id=ids), "article_id")
    for kind in listed:
        seen = run.of_kind(kind)
        members = seen.scan(tables.MEMBERSHIPS, "article_id cluster", clustering=[seen.clustering], article_id=ids)
        tiers = seen.scan(tables.ARTICLE_TIERS, "article_id rank tier citations", article_id=ids)
        names = ["article_id", str(kind), f"{kind}_rank", f"{kind}_tier", f"{kind}_citations"]
        found = found.join(members.join(tiers, "article_id").rename_columns(names), "article_id")
    found = with_column(found, "doi", pc.if_else(pc.equal(found["doi"], found["article_id"]), None, found["doi"]))
    return ordered(found, " ".join([*listed, "article_id"]))


def _people(run: Run, listed: Listed, bylines: pa.Table) -> pa.Table:
    """People come in the order of their first byline, for the same reason."""
    named = bylines["author_id"].chunks
    for kind, numbers in listed.items():
        leading = pc.field("rank") <= limits.LEADERS
        named += run.of_kind(kind).scan(tables.AUTHOR_TIERS, "author_id", leading, cluster=numbers)[0].chunks
    ids = pc.unique(pa.chunked_array(named, pa.string()))
    people = pa.table({"author_id": ids}).join(run.scan(tables.AUTHORS, author_id=ids), "author_id")
    people = _with_pagerank(people, run.scan(tables.AUTHOR_PAGERANK, author_id=ids), "author_id")
    return ordered(people.append_column("first", places(people["author_id"], bylines["author_id"])), "first author_id")


def _with_pagerank(table: pa.Table, ranks: pa.Table, key: str) -> pa.Table:
    return table.join(with_column(ranks, "pagerank", pc.round(ranks["pagerank"], _PAGERANK_DIGITS)), key)


def _roles(run: Run, numbers: list[int], people: pa.Table, bylines: pa.Table, articles: pa.Table) -> dict[str, Any]:
    """A person's standing in the groups that they lead, or that hold much of their work or a held article of theirs."""
    found = run.scan(tables.AUTHOR_TIERS, cluster=numbers, author_id=people["author_id"])
    found = found.append_column("person", places(found["author_id"], people["author_id"]))
    signed = pa.table({"person": bylines["person"], "cluster": articles[str(run.kind)].take(bylines["article"])})
    keys = ["person", "cluster"]
    found = found.join(signed.group_by(keys).aggregate([([], "count_all")]), keys)
    found = found.append_column("much", pc.multiply(people["articles"].take(found["person"]), _MUCH_OF_THEIR_WORK))
    leads, is_much = pc.field("rank") <= limits.LEADERS, pc.field("articles") >= pc.field("much")
    kept = ordered(found.filter(pc.field("count_all").is_valid() | leads | is_much), "cluster rank")
    return columns(kept, "cluster person tier articles citations citations_from_others last_year")


def _organisations(run: Run, listed: Listed, ids: pa.ChunkedArray) -> dict[tables.Role, tuple[pa.Table, pa.Table]]:
    """For each role, the organisations that are on these articles or lead a group, and their ties to the articles."""
    named = run.scan(tables.ARTICLE_ORGANISATIONS, article_id=ids)
    found = {}
    for role in tables.Role:
        ties, known = named.filter(pc.field("role") == role), run.scan(tables.ORGANISATIONS, role=[role])
        wanted = ties["name"].chunks
        for kind, numbers in listed.items():
            wanted += leading_rows(run.of_kind(kind), numbers).filter(pc.field("role") == role)["name"].chunks
        kept = known.filter(pc.is_in(known["name"], pa.chunked_array(wanted, pa.string()).combine_chunks()))
        kept = ordered(kept, "-articles name")
        ties = pa.table(
            {"article": places(ties["article_id"], ids), "organisation": places(ties["name"], kept["name"])}
        )
        found[role] = kept, ordered(ties.drop_null(), "article organisation")
    return found


def _posts(run: Run, articles: pa.Table, bylines: pa.Table, institutions: pa.Table) -> dict[str, Any]:
    """Each person's years and articles at each institution."""
    found = with_institutions(run, bylines)
    found = with_column(found, "institution", places(found["institution"], institutions["name"]))
    found = found.append_column("year", articles["year"].take(found["article"])).filter(
        pc.field("institution").is_valid()
    )
    spans = [("year", "min"), ("year", "max"), ("article", "count_distinct")]
    names = "person institution first_year last_year articles"
    posts = found.group_by(["person", "institution"]).aggregate(spans).rename_columns(names.split())
    return columns(ordered(posts, "person institution"), names)
