"""The naming of a few affiliations or funders, through the functions that Spark's tasks call."""

from collections import Counter

import pyarrow as pa

from commfind.organisations import merging
from commfind.organisations.aliases import read_aliases
from commfind.organisations.institutions import mentions_in
from commfind.organisations.naming import Mention
from commfind.schema.record import Affiliation


def named_rows(counts, aliases=()):
    """The rows for `counts` of (role, mention)."""
    rows = [{"role": role, "mention": mention._asdict(), "count": count} for (role, mention), count in counts.items()]
    return merging.name_mentions(pa.Table.from_pylist(rows), read_aliases(aliases)).to_pylist()


def names(role, mentions, aliases=(), towns=()):
    counts = Counter((role, mention) for mention in mentions) + Counter((merging.TOWN, Mention(town)) for town in towns)
    found = {Mention(**row["mention"]): row["name"] for row in named_rows(counts, aliases) if row["mention"]}
    return [found.get(mention) for mention in mentions]


def institutions(*affiliations, aliases=()):
    """The name for each address or `Affiliation`."""
    fields = [Affiliation(each) if isinstance(each, str) else each for each in affiliations]
    mentions, towns = zip(*(pair for each in fields for pair in mentions_in(*each, read_aliases(aliases))), strict=True)
    return names("institution", mentions, aliases, filter(None, towns))


def funders(*written, aliases=()):
    """The name for each spelling or `Mention`."""
    return names("funder", [Mention(each) if isinstance(each, str) else each for each in written], aliases)
