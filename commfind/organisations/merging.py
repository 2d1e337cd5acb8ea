"""The work inside Spark's tasks: Arrow tables of distinct strings in, and the same with their names out."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import pyarrow as pa

from commfind.organisations.addresses import exact_form, plain_text
from commfind.organisations.aliases import with_aliases
from commfind.organisations.funders import funder_mention, identify_funders
from commfind.organisations.institutions import identify_institutions, mentions_in
from commfind.organisations.lookup import other_names, search_key
from commfind.organisations.naming import Mention, Named, Organisation, give_names
from commfind.schema.tables import Role

TOWN = "town"
"""The role of the rows that count how often a name is a town. They go with those of the institutions."""
USED_ALIAS = "alias"
"""The role of the rows that tell which aliases matched anything."""
_MENTION = pa.struct(dict.fromkeys(Mention._fields, pa.string()))
MENTION = f"struct<{', '.join(f'{name}: string' for name in Mention._fields)}>"
NAMED = f"role string, mention {MENTION}, spelling string, name string, country string, mentions bigint, key string"


def read_affiliations(distinct: pa.Table, aliases: Mapping[str, str]) -> pa.Table:
    """Repeat each row for each institution in its `affiliation`, with the `mention` and the `town`."""
    rows, mentions, towns = [], [], []
    for row, each in enumerate(distinct["affiliation"].to_pylist()):
        found = mentions_in(each["text"], each["institution"], each["institution_id"], each["country"], aliases)
        for mention, town in found:
            rows.append(row)
            mentions.append(tuple(mention))
            towns.append(town)
    repeated = distinct.take(pa.array(rows, pa.int64()))
    return repeated.append_column("mention", pa.array(mentions, _MENTION)).append_column(
        "town", pa.array(towns, pa.string())
    )


def name_mentions(counted: pa.Table, aliases: Mapping[str, str]) -> pa.Table:
    """The rows of `NAMED` for all the mentions of one role or more. Those without a mention only serve searches."""
    by_role = defaultdict[str, dict[Mention, int]](dict)
    for role, mention, count in zip(*(counted[name].to_pylist() for name in ("role", "mention", "count")), strict=True):
        by_role[role][Mention(**mention)] = count
    towns = {town.spelling: count for town, count in by_role.pop(TOWN, {}).items()}
    rows = [row for role, counts in by_role.items() for row in _rows(Role(role), counts, towns, aliases)]
    strings = dict.fromkeys(("spelling", "name", "country"), pa.string())
    columns = {"role": pa.string(), "mention": _MENTION, **strings, "mentions": pa.int64(), "key": pa.string()}
    return pa.Table.from_pylist(rows, pa.schema(columns))


def _names(role: Role, counts: Mapping[Mention, int], towns: Mapping[str, int]) -> dict[Mention, Named]:
    if role == Role.INSTITUTION:
        found = identify_institutions(counts, towns)
    elif role == Role.FUNDER:
        found = identify_funders(counts)
    else:
        found = {mention: Organisation(_journal_key(mention.spelling)) for mention in counts if mention.spelling}
    return give_names(counts, found)


def _journal_key(name: str) -> str:
    """Journals with like names are many, so only case, accents, punctuation and `and` for `&` are overlooked."""
    return exact_form(name).replace(" and ", " ")


def _rows(
    role: Role, written: Mapping[Mention, int], towns: Mapping[str, int], aliases: Mapping[str, str]
) -> Iterator[dict[str, Any]]:
    cleaned = {mention: _cleaned(role, mention) for mention in written}
    counts = Counter[Mention]()
    for mention, count in written.items():
        counts[cleaned[mention]] += count
    names, used = with_aliases(counts, _names(role, counts, towns), aliases)
    yield from ({"role": USED_ALIAS, "spelling": alias} for alias in used)
    spellings = defaultdict[Named, set[str]](set)

    def row(spelling: str, named: Named, mention: Mention | None = None) -> dict[str, Any]:
        found = {"mention": tuple(mention), "mentions": written[mention]} if mention else {"mentions": 0}
        return {"role": str(role), "spelling": spelling, "key": search_key(spelling), **named._asdict(), **found}

    for mention, clean in cleaned.items():
        if named := names.get(clean):
            # An address beside a source's name may be that of another institution, so it is no spelling of this one.
            spelling = clean.source_name if role == Role.INSTITUTION and clean.source_name else clean.spelling
            spellings[named].add(spelling)
            yield row(spelling, named, mention)
    for named, its in spellings.items():
        yield from (row(other, named) for other in other_names(named.name, its) - its)


def _cleaned(role: Role, mention: Mention) -> Mention:
    if role == Role.FUNDER:
        return funder_mention(mention.spelling, mention.source_id, mention.country)
    return mention if role == Role.INSTITUTION else Mention(plain_text(mention.spelling))
