"""What changed between two runs: which groups are new, grown, shrunk, split, merged or gone, and who leads them now."""

import json
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commfind.algorithms.succession import MOSTLY, relations
from commfind.errors import CommfindError
from commfind.files import MARKER
from commfind.results.descriptions import labels_of
from commfind.results.groups import kinds
from commfind.results.reader import Run, as_pandas
from commfind.schema import tables
from commfind.schema.table import GroupKind

CHANGES = ("new", "split", "merged", "grown", "shrunk", "gone", "steady")
NOTABLE = 1.2
"""A group has grown or shrunk if its size changed and its share of the corpus moved the same way by this factor."""
_CHANGE_COLUMNS = {
    "kind": "str", "old": "Int64", "new": "Int64", "change": "str", "old_label": "str", "new_label": "str",
    "old_size": "Int64", "new_size": "Int64", "shared": "Int64", "share_ratio": "float64", "entered_tier1": "str",
    "left_tier1": "str",
}  # fmt: skip
_LEADER_COLUMNS = {"kind": "str", "cluster": "Int64", "change": "str", "author_id": "str", "author_name": "str"}


@dataclass(frozen=True)
class Comparison:
    changes: pd.DataFrame
    """A row for each pair of related groups, and for each group that is new or gone."""
    leaders: pd.DataFrame
    """Who `entered` or `left` Tier 1. `cluster` is the newer run's number for the first, and the older's otherwise."""
    notes: list[str]
    """The first says which runs were compared. None of them names a folder."""


def compare(old: Run, new: Run) -> Comparison:
    same = _same_articles(old, new)
    if not len(same):
        raise CommfindError(
            f"{old.folder} and {new.folder} have no article in common, by id or DOI. Check the folders."
        )
    before, after = (run.count(tables.ARTICLES) for run in (old, new))
    notes = [
        f"The older run, finished on {old.manifest['finished'][:10]}, has {before:,} articles and the newer {after:,}. "
        f"They have {len(same):,} in common."
    ]
    changes, leaders = [_empty(_CHANGE_COLUMNS)], [_empty(_LEADER_COLUMNS)]
    for kind in GroupKind.AREA, GroupKind.TOPIC, GroupKind.COMMUNITY:
        if (kind in kinds(old)) != (kind in kinds(new)):
            side = "older" if kind in kinds(old) else "newer"
            notes.append(f"Only the {side} run has groups of the kind {kind}, so those are not compared.")
        elif kind in kinds(old):
            found = _changes(old.of_kind(kind), new.of_kind(kind), same, growth=after / before)
            moved = _leaders(old.of_kind(kind), new.of_kind(kind), same, found.dropna(subset=["old", "new"]))
            for change, side in (("entered", "new"), ("left", "old")):
                names = moved[moved["change"] == change].groupby("cluster")["author_name"].agg("; ".join)
                found[f"{change}_tier1"] = found[side].map(names)
            changes.append(found.assign(kind=str(kind)))
            leaders.append(moved.assign(kind=str(kind)))
    return Comparison(_joined(changes, _CHANGE_COLUMNS), _joined(leaders, _LEADER_COLUMNS), notes)


def remember(new: Run, comparison: Comparison) -> None:
    """Keep the comparison with the newer run, whose report then has a page for it."""
    rows = {name: json.loads(getattr(comparison, name).to_json(orient="records")) for name in ("changes", "leaders")}
    new.files.write(_path(new), json.dumps({"digest": new.digest, "notes": comparison.notes, **rows}).encode())


def remembered(run: Run) -> Comparison | None:
    """The last comparison of this run with an older one, unless the run's tables have changed since."""
    if not run.files.under(_path(run)):
        return None
    kept = json.loads(run.files.local(_path(run)).read_bytes())
    if kept["digest"] != run.digest:
        return None
    changes = _joined([pd.DataFrame(kept["changes"])], _CHANGE_COLUMNS)
    return Comparison(changes, _joined([pd.DataFrame(kept["leaders"])], _LEADER_COLUMNS), kept["notes"])


def _path(run: Run) -> str:
    return f"{run.folder}/{MARKER}/comparison.json"


def _same_articles(old: Run, new: Run) -> pa.Table:
    """Rows of (old_id, new_id). An article whose id has changed is known by a DOI that no other has."""
    before, after = (run.scan(tables.ARTICLES, "article_id doi") for run in (old, new))
    stays = pc.is_in(before["article_id"], after["article_id"].combine_chunks())
    kept = before["article_id"].filter(stays)
    lost = before.filter(pc.invert(stays)).to_pandas()
    fresh = after.filter(pc.invert(pc.is_in(after["article_id"], kept.combine_chunks()))).to_pandas()
    lost, fresh = (side.dropna().drop_duplicates("doi", keep=False) for side in (lost, fresh))
    renamed = pa.Table.from_pandas(lost.merge(fresh, on="doi")[["article_id_x", "article_id_y"]])
    names = ["old_id", "new_id"]
    same = pa.table([kept, kept], names)
    return pa.concat_tables([same, pa.table(renamed.columns[:2], names).cast(same.schema)])


def _changes(old: Run, new: Run, same: pa.Table, growth: float) -> pd.DataFrame:
    """A community is also compared with the clusters outside the size range, which it may have grown into."""
    pairs = same.join(_members(old, "old"), "old_id", join_type="inner")
    pairs = pairs.join(_members(new, "new"), "new_id", join_type="inner")
    overlaps = pairs.group_by(["old", "new"]).aggregate([([], "count_all")]).rename_columns({"count_all": "shared"})
    shared, runs = overlaps.to_pandas(), {"old": old, "new": new}
    listed = {side: _listed(run) for side, run in runs.items()}
    sizes = {
        side: run.rows(tables.CLUSTERS, "cluster size", clustering=[run.clustering]).set_index("cluster")["size"]
        for side, run in runs.items()
    }
    related = relations(shared)
    parts = [related[related["old"].isin(listed["old"]) | related["new"].isin(listed["new"])]]
    for side, absorbed, alone in (("old", "merged", "gone"), ("new", "split", "new")):
        # A small group may lie inside a group of the other run that is too large to be its match.
        others = shared[shared[side].isin(np.setdiff1d(listed[side], related[side]))]
        inside = others[others["shared"] > MOSTLY * others[side].map(sizes[side])]
        unrelated = np.setdiff1d(listed[side], [*related[side], *inside[side]])
        parts += [inside.assign(change=absorbed), pd.DataFrame({side: unrelated, "change": alone})]
    found = pd.concat(parts, ignore_index=True).astype({"old": "Int64", "new": "Int64"})
    for side, run in runs.items():
        found[f"{side}_size"] = found[side].map(sizes[side]).astype(float)
        found[f"{side}_label"] = labels_of(run, found[side])
    continued, ratio = found["change"] == "continued", found["new_size"] / found["old_size"]
    found["share_ratio"] = (ratio / growth).where(continued)
    grown, shrunk = (ratio > 1) & (ratio / growth >= NOTABLE), (ratio < 1) & (ratio / growth <= 1 / NOTABLE)
    found["change"] = found["change"].mask(continued, np.select([grown, shrunk], ["grown", "shrunk"], "steady"))
    return found.assign(place=found["change"].map(CHANGES.index)).sort_values(["place", "old", "new"])


def _members(run: Run, side: str) -> pa.Table:
    members = run.scan(tables.MEMBERSHIPS, "article_id cluster", clustering=[run.clustering])
    return members.rename_columns([f"{side}_id", side])


def _listed(run: Run) -> np.ndarray:
    if run.kind == GroupKind.COMMUNITY:
        return run.scan(tables.COMMUNITIES, "cluster")["cluster"].to_numpy()
    return run.scan(tables.CLUSTERS, "cluster", clustering=[run.clustering])["cluster"].to_numpy()


def _leaders(old: Run, new: Run, same: pa.Table, related: pd.DataFrame) -> pd.DataFrame:
    """Who is in a group's Tier 1 and was in that of none of its forerunners, and the other way round."""
    if not (old.has(tables.AUTHOR_TIERS) and new.has(tables.AUTHOR_TIERS)):
        return _empty(_LEADER_COLUMNS)
    before, after = (
        run.rows(tables.AUTHOR_TIERS, "cluster rank author_id author_name", cluster=related[side].unique(), tier=[1])
        for side, run in (("old", old), ("new", new))
    )
    stayed = (
        _same_people(old, new, same, before["author_id"], after["author_id"])
        .merge(before[["cluster", "author_id"]].set_axis(["old", "old_author"], axis=1))
        .merge(after[["cluster", "author_id"]].set_axis(["new", "new_author"], axis=1))
        .merge(related[["old", "new"]])
    )
    moved = []
    for change, side, tier in (("entered", "new", after), ("left", "old", before)):
        staying = pd.MultiIndex.from_frame(stayed[[side, f"{side}_author"]])
        moved.append(
            tier[~pd.MultiIndex.from_frame(tier[["cluster", "author_id"]]).isin(staying)].assign(change=change)
        )
    found = pd.concat(moved).sort_values(["change", "cluster", "rank"])
    return found.assign(author_name=found["author_name"].fillna(found["author_id"]))


def _same_people(old: Run, new: Run, same: pa.Table, before: pd.Series, after: pd.Series) -> pd.DataFrame:
    """Rows of (old_author, new_author). Ids made from names can change, so a person is known by their bylines."""
    bylines = [
        run.scan(tables.AUTHORSHIPS, "article_id position author_id", author_id=ids.unique())
        for run, ids in ((old, before), (new, after))
    ]
    older = as_pandas(bylines[0].join(same, "article_id", "old_id", join_type="inner"))
    older = older[["new_id", "position", "author_id"]].set_axis(["article_id", "position", "old_author"], axis=1)
    newer = as_pandas(bylines[1]).rename(columns={"author_id": "new_author"})
    by_place = older.dropna().merge(newer, on=["article_id", "position"])
    by_id = older.merge(newer, left_on=["article_id", "old_author"], right_on=["article_id", "new_author"])
    return pd.concat([by_place, by_id])[["old_author", "new_author"]].drop_duplicates()


def _empty(columns: dict[str, str]) -> pd.DataFrame:
    return pd.DataFrame(columns=list(columns)).astype(columns)


def _joined(parts: list[pd.DataFrame], columns: dict[str, str]) -> pd.DataFrame:
    return pd.concat([part.reindex(columns=list(columns)).astype(columns) for part in parts], ignore_index=True)
