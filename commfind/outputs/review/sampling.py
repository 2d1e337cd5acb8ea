"""Which clusters are reviewed, and by whom."""

import hashlib
import re
from dataclasses import dataclass

import pandas as pd
import pyarrow.compute as pc

from commfind.errors import CommfindError
from commfind.outputs.review.rounds import Design, Item, Round, current_clustering
from commfind.outputs.wording import counted
from commfind.results.reader import Run
from commfind.schema import tables

_MEASURES = ("size", "conductance", "ienr", "jaccard", "coherence")
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""With no digit or vowel, a code is never a number, a date or a word to a spreadsheet."""


@dataclass(frozen=True)
class Stratum:
    name: str
    available: int
    drawn: list[int]


@dataclass(frozen=True)
class Sample:
    round: Round
    strata: list[Stratum]
    notes: list[str]


def draw_sample(run: Run, design: Design, number: int) -> Sample:
    """Draw round `number`. The same clustering and design always give the same clusters to the same reviewers."""
    in_range = run.rows(tables.COMMUNITIES).set_index("cluster")
    in_range["ienr_quartile"] = 1 + sum(in_range["ienr"] > in_range["ienr"].quantile(q) for q in (0.25, 0.5, 0.75))
    in_range = in_range.loc[sorted(in_range.index, key=lambda cluster: _hash(design.seed, cluster))]
    pool = _pool(run, in_range, design)
    strata, notes = _stratify(pool, design)
    drawn = [cluster for stratum in strata for cluster in stratum.drawn]
    practice = _practice(run, in_range.drop(drawn), design.practice)
    if len(practice) < design.practice:
        notes.append(f"That leaves {counted(len(practice), 'cluster')} for practice, not {design.practice}.")

    clustering, digest = current_clustering(run)
    measures = pd.concat([pool.loc[drawn].astype(object), practice.astype(object)])
    known = measures.where(measures.notna(), None).to_dict("index")
    items = []
    for reviewer, clusters in _deal(drawn, design).items():
        if not clusters:
            notes.append(f"No cluster is left for {reviewer}.")
            continue
        # Shuffled, so that a cluster's place says nothing of its stratum.
        shuffled = sorted(clusters, key=lambda cluster: _hash(design.seed, reviewer, cluster))
        for prefix, group in (("Practice", practice.index), ("Cluster", shuffled)):
            items += [
                Item(
                    code=_code(clustering, digest, number, reviewer, cluster),
                    reviewer=reviewer,
                    name=f"{prefix} {place}",
                    cluster=cluster,
                    practice=prefix == "Practice",
                    **known[cluster],
                )
                for place, cluster in enumerate(group, 1)
            ]
    return Sample(Round(number=number, clustering=clustering, digest=digest, design=design, items=items), strata, notes)


def _pool(run: Run, in_range: pd.DataFrame, design: Design) -> pd.DataFrame:
    """The clusters of the stage and band. As in the selection, percentiles are those of all clusters in range."""
    pool = in_range if design.stage == "in-range" else in_range[in_range[design.stage]]
    if pool.empty:
        fix = "Widen the size range, and run again." if in_range.empty else "Take an earlier --stage."
        raise CommfindError(f"This run has no {design.stage} cluster to review. {fix}")
    if design.band is None:
        return pool
    found = re.fullmatch(r"(\w+)[:=]p(\d+(?:\.\d+)?)[-–]p?(\d+(?:\.\d+)?)", design.band.lower().replace(" ", ""))
    if not found or found[1] not in _MEASURES or not float(found[2]) < float(found[3]) <= 100:
        raise CommfindError(
            f"--band {design.band} should be a measure ({', '.join(_MEASURES)}) and two rising percentiles, "
            "such as ienr:p90-p100."
        )
    coherence = run.rows(tables.COHERENCE, "cluster coherence", clustering=[run.clustering]).set_index("cluster")
    values = in_range.join(coherence)[found[1]].astype(float)
    low, high = values.quantile([float(found[2]) / 100, float(found[3]) / 100])
    pool = pool[values.loc[pool.index].between(low, high)]
    if pool.empty:
        fix = f"This run has no {found[1]}." if values.isna().all() else "Widen it."
        raise CommfindError(f"No {design.stage} cluster lies in --band {design.band}. {fix}")
    return pool


def _stratify(pool: pd.DataFrame, design: Design) -> tuple[list[Stratum], list[str]]:
    """Smaller and larger clusters of low conductance in equal numbers, and a few of high conductance.

    What one stratum lacks, the others make up. A stage or a band is a stratum already, and is sampled plainly.
    """
    wanted, notes = min(design.clusters, len(pool)), []
    if wanted < design.clusters:
        notes.append(f"The sample asks for {design.clusters} clusters, and takes the {wanted} that there are.")
    if design.band or design.stage != "in-range":
        name = ", ".join(filter(None, [design.stage, design.band]))
        return [Stratum(name, len(pool), list(pool.index[:wanted]))], notes

    is_high = pool["conductance"] > design.conductance
    split = design.size_split or int((pool["size"].min() * pool["size"].max()) ** 0.5)
    low = f"conductance ≤ {design.conductance:g}"
    groups = {
        f"{low}, up to {split} articles": pool.index[~is_high & (pool["size"] <= split)],
        f"{low}, over {split} articles": pool.index[~is_high & (pool["size"] > split)],
        f"conductance > {design.conductance:g}": pool.index[is_high],
    }
    small, large, _ = map(len, groups.values())
    planned = round(wanted * design.high_share)
    high = max(min(planned, is_high.sum()), wanted - small - large)
    larger = max(min((wanted - high) // 2, large), wanted - high - small)
    if not notes and (high, larger) != (planned, (wanted - planned) // 2):
        notes.append("A stratum has too few clusters for its share, so the others make up for it.")
    counts = (wanted - high - larger, larger, high)
    drawn = zip(groups.items(), counts, strict=True)
    return [Stratum(name, len(group), list(group[:count])) for (name, group), count in drawn], notes


def _practice(run: Run, unsampled: pd.DataFrame, count: int) -> pd.DataFrame:
    """Clusters outside the sample, across the range of conductance; failing those, the largest below the size range."""
    if len(unsampled) >= count:
        ordered = unsampled.sort_values("conductance", kind="stable")
        return ordered.iloc[[int((place + 0.5) * len(ordered) / count) for place in range(count)]]
    below = (pc.field("size") < run.settings.selection.min_size) & (pc.field("size") > 2)
    smaller = run.rows(tables.CLUSTERS, "cluster size conductance ienr", below, clustering=[run.clustering])
    spare = smaller.set_index("cluster").sort_index().head(count - len(unsampled))
    return pd.concat([unsampled.astype(object), spare.astype(object)])


def _deal(drawn: list[int], design: Design) -> dict[str, list[int]]:
    """Clusters come stratum by stratum, so taking them in turn gives the overlap and each reviewer an even share."""
    overlap = min(design.overlap, len(drawn))
    shared = [drawn[int((place + 0.5) * len(drawn) / overlap)] for place in range(overlap)]
    rest = [cluster for cluster in drawn if cluster not in shared]
    return {name: shared + rest[turn :: len(design.reviewers)] for turn, name in enumerate(design.reviewers)}


def _hash(*parts: object) -> bytes:
    return hashlib.sha256("\n".join(map(str, parts)).encode()).digest()


def _code(*parts: object) -> str:
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in _hash(*parts)[:10])
