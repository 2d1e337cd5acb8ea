"""From the decisions of the name blocks to people with ids. A person with several surnames is in several blocks."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from commfind.people.identity.persons import Persons
from commfind.people.identity.schemes import precedence
from commfind.people.identity.usual_names import usual_names
from commfind.people.names import parse_name

IDENTIFIED = (
    "byline bigint, article_id string, position int, source_id string, written string, "
    "part bigint, part_odds double, rival bigint, rival_odds double, author_id string, mark bigint"
)
"""A byline with its author. Where the id is made from the name, `mark` tells the author from their namesakes."""
_MARKS = 36**8


def families(links: pa.Table) -> pa.Table:
    """Give one `family` to all the values of `person` that a chain of links from `anchor` to `person` connects."""
    ends = np.concatenate([links["anchor"].to_numpy(), links["person"].to_numpy()])
    nodes, number = np.unique(ends, return_inverse=True)
    graph = coo_array((np.ones(len(links), bool), tuple(np.split(number, 2))), shape=(len(nodes), len(nodes)))
    _, component = connected_components(graph, directed=False)
    return pa.table({"person": nodes, "family": nodes[np.unique(component, return_index=True)[1]][component]})


def identified(decisions: pa.Table) -> pa.Table:
    """The `IDENTIFIED` rows for all the decisions about some people, and about the rest of their families."""
    in_family = pc.is_valid(decisions["family"])
    rows = pa.concat_tables([decisions.filter(pc.invert(in_family)), _linked(decisions.filter(in_family))])
    # The mark comes from a person's earliest byline, so that it stays when later years are added to the corpus.
    rows = rows.sort_by([("year", "ascending"), ("byline", "ascending")])
    _, earliest, person = np.unique(rows["person"].to_numpy(), return_index=True, return_inverse=True)

    source_ids = sorted(rows["source_id"].drop_null().unique().to_pylist(), key=precedence)
    rank = pc.index_in(rows["source_id"], pa.array(source_ids, pa.string())).fill_null(len(source_ids)).to_numpy()
    best = pd.Series(rank).groupby(person).min().to_numpy()
    ids = [
        source_ids[place] if place < len(source_ids) else _id_from_name(name)
        for place, name in zip(best.tolist(), usual_names(rows, "person").take(earliest).to_pylist(), strict=True)
    ]
    marks = pa.array(rows["byline"].to_numpy()[earliest] % _MARKS, mask=best < len(source_ids))
    rows = rows.append_column("author_id", pa.array(ids, pa.string()).take(person))
    return rows.append_column("mark", marks.take(person)).select([each.split()[0] for each in IDENTIFIED.split(",")])


def _id_from_name(written: str) -> str:
    name = parse_name(written)
    assert name, "A byline without an id is in a block only if it has a name."
    return name.id


def _linked(decisions: pa.Table) -> pa.Table:
    """One row for each byline, in which `person` holds across blocks.

    What was decided under a whole surname comes first. What was decided under a word of it then joins those people,
    unless they share an article or have two ids of one scheme.
    """
    rows = decisions.sort_by([(name, "ascending") for name in ("block", "person", "byline")])
    anchors, is_home = rows["anchor"].to_pylist(), rows["is_home"].to_numpy()
    persons = Persons(anchors, rows["article"].to_pylist(), rows["source_id"].to_pylist())
    decided = list(zip(rows["block"].to_pylist(), rows["person"].to_pylist(), strict=True))
    first: dict[tuple[str, int], int] = {}
    for row in np.argsort(~is_home, kind="stable").tolist():
        one, other = persons.of_row[first.setdefault(decided[row], row)], persons.of_row[row]
        if one.may_be(other):
            persons.merge(one, other)
    person = pa.array([anchors[each.rows[0]] for each in persons.of_row], pa.int64())
    rows = rows.set_column(rows.schema.get_field_index("person"), rows.schema.field("person"), person)
    # Of a byline's rows, one that names a rival is kept, and otherwise that of its whole surname.
    preferred = np.lexsort((~is_home, pc.is_null(rows["rival"]).to_numpy()))
    return rows.take(preferred[np.unique(rows["byline"].to_numpy()[preferred], return_index=True)[1]])
