"""The paper's tables, for the user's own data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pandas as pd

from commfind.outputs.review.scales import SCORES
from commfind.outputs.wording import method
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.manifest import Purpose

STRICT_JACCARD = 0.9
"""The paper's stricter test of convergence, which its Tables 3 and 4 show beside the run's own."""
TOP_SINGLETONS = 20


@dataclass(frozen=True)
class Evidence:
    """What the tables and figures are made from."""

    run: Run
    clusters: Mapping[str, pd.DataFrame]
    """The size, conductance, coherence and `in_range` flag of every cluster, for each whole-graph clustering."""
    communities: pd.DataFrame
    scores: pd.DataFrame | None


def gather(run: Run, communities: pd.DataFrame, scores: pd.DataFrame | None) -> Evidence:
    whole = [name for name, facts in run.manifest["clusterings"].items() if facts["purpose"] == Purpose.WHOLE]
    leading = [run.clustering, run.settings.selection.secondary]
    clusters = {}
    for name in dict.fromkeys([*(name for name in leading if name in whole), *sorted(whole)]):
        found = run.rows(tables.CLUSTERS, "cluster size conductance", clustering=[name]).merge(
            run.rows(tables.COHERENCE, "cluster coherence", clustering=[name]), on="cluster", how="left"
        )
        in_range = found["size"].between(run.settings.selection.min_size, run.settings.selection.max_size)
        clusters[name] = found.assign(in_range=in_range.astype(bool)).sort_values("cluster", ignore_index=True)
    return Evidence(run, clusters, communities, scores)


def clusterings(evidence: Evidence) -> pd.DataFrame:
    counts = evidence.run.manifest["counts"]
    graph = {name: counts.get(name) for name in ("nodes", "seeds", "edges")}
    return pd.DataFrame(
        {
            "clustering": method(name),
            **graph,
            "clusters": len(found),
            "median conductance": _median(found["conductance"]),
        }
        for name, found in evidence.clusters.items()
    )


def size_range(evidence: Evidence) -> pd.DataFrame:
    """Each cluster counts in one column, so singletons are left out of those under the range."""
    low, high = evidence.run.settings.selection.min_size, evidence.run.settings.selection.max_size
    return pd.DataFrame(
        {
            "clustering": method(name),
            "clusters in range": found["in_range"].sum(),
            "median conductance": _median(found["conductance"][found["in_range"]]),
            **({"singletons": (found["size"] == 1).sum()} if low > 1 else {}),
            **({f"2 to {low - 1}": found["size"].between(2, low - 1).sum()} if low > 2 else {}),
            f"over {high}": (found["size"] > high).sum(),
        }
        for name, found in evidence.clusters.items()
    )


def convergence(evidence: Evidence) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "selection": name,
            "clusters": len(kept),
            "articles": kept["size"].sum(),
            "median size": _median(kept["size"]),
            "median conductance": _median(kept["conductance"]),
        }
        for name, kept in _selections(evidence).items()
    )


def coherence(evidence: Evidence) -> pd.DataFrame:
    in_range = {f"{method(name)} in range": found[found["in_range"]] for name, found in evidence.clusters.items()}
    scored = {name: kept["coherence"].dropna() for name, kept in (in_range | _selections(evidence)).items()}
    return pd.DataFrame(
        {"selection": name, "clusters scored": len(one), **one.agg(["min", "median", "max"]).add_suffix(" coherence")}
        for name, one in scored.items()
        if len(one)
    )


def authors(evidence: Evidence) -> pd.DataFrame:
    levels = {"all": "All clusters", "convergent": "Convergent", "selected": "Selected"}
    measures = {"clusters": "clusters", "tier1": "as Tier 1", "tier2": "as Tier 2", "tier3": "as Tier 3"}
    found = evidence.run.rows(tables.AUTHOR_SUMMARY)
    order = [*levels, *measures]
    found = found.sort_values(["level", "measure"], key=lambda column: column.map(order.index))
    found = found.assign(level=found["level"].map(levels), measure=found["measure"].map(measures))
    return found.rename(columns=lambda name: name.replace("share_", "share with ").replace("_", " "))


def singletons(evidence: Evidence) -> pd.DataFrame:
    found = evidence.run.rows(tables.SINGLETONS)
    top = found.sort_values(["clusters", "citations", "article_id"], ascending=[False, False, True])[:TOP_SINGLETONS]
    records = evidence.run.rows(tables.ARTICLES, "article_id title year", article_id=top["article_id"])
    top = top.merge(records, on="article_id", how="left").rename(columns={"clusters": "citing clusters"})
    return top[["article_id", "title", "year", "citations", "citing clusters"]].rename(columns={"article_id": "id"})


def slices(evidence: Evidence) -> pd.DataFrame:
    found = evidence.run.rows(tables.SLICE_MATCHES)
    close = found.assign(close=found["proxy_jaccard"] >= evidence.run.settings.slices.jaccard)
    counts = {"best matched here": ("cluster", "size"), "with a close proxy": ("close", "sum"), "kept": ("kept", "sum")}
    return close.groupby("year", as_index=False).agg(**counts)


def inflation_probes(evidence: Evidence) -> pd.DataFrame:
    """MCL sees only the articles with a citation. Its shares are restated as shares of all, like the funnel's."""
    tried, manifest = _probes(evidence, "mcl", "inflation"), evidence.run.manifest
    if len(tried):
        tried["share in range"] *= manifest["counts"]["nodes"] / manifest["funnel"][0]["articles"]
    return tried


def resolution_probes(evidence: Evidence) -> pd.DataFrame:
    return _probes(evidence, "leiden", "resolution")


def review(evidence: Evidence) -> pd.DataFrame:
    if evidence.scores is None:
        return pd.DataFrame()
    rated = evidence.scores[["cluster", "score"]].dropna().merge(evidence.communities, on="cluster", how="inner")
    return pd.DataFrame(
        {
            "score": f"{score}: {SCORES[score]}",
            "ratings": len(group),
            "of convergent clusters": group["convergent"].sum(),
            "median conductance": _median(group["conductance"]),
            "median IENR": _median(group["ienr"]),
        }
        for score, group in rated.groupby("score")
    )


def _selections(evidence: Evidence) -> dict[str, pd.DataFrame]:
    found = evidence.communities
    strict = {f"Jaccard ≥ {STRICT_JACCARD}": found[found["jaccard"] >= STRICT_JACCARD]}
    own = {"Convergent": found[found["convergent"]], "Selected": found[found["selected"]]}
    return own if evidence.run.settings.selection.secondary == "none" else strict | own


def _probes(evidence: Evidence, clustering: str, parameter: str) -> pd.DataFrame:
    facts = evidence.run.manifest["clusterings"].get(clustering, {})
    if not facts.get("probes"):
        return pd.DataFrame()
    tried = pd.DataFrame(facts["probes"]).sort_values(parameter).rename(columns=lambda name: name.replace("_", " "))
    return tried.assign(chosen=tried[parameter] == facts[parameter])


def _median(values: pd.Series) -> float:
    return float(values.dropna().median()) if values.notna().any() else float("nan")


TABLES: dict[str, Callable[[Evidence], pd.DataFrame]] = {
    "table1_clusterings": clusterings,
    "table2_size_range": size_range,
    "table3_convergence": convergence,
    "table4_coherence": coherence,
    "table5_authors": authors,
    "singletons": singletons,
    "slices": slices,
    "inflation_probes": inflation_probes,
    "resolution_probes": resolution_probes,
    "review_scores": review,
}


def paper_tables(evidence: Evidence) -> dict[str, pd.DataFrame]:
    """The tables for which the run has rows, by file name."""
    if not evidence.clusters:
        return {}
    return {name: table for name, make in TABLES.items() if len(table := make(evidence))}
