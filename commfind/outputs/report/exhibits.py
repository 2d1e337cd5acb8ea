"""The paper's tables and figures as the report shows them, each with a title and a caption in plain words."""

import base64
import math
from collections.abc import Mapping
from typing import Any

import pandas as pd

from commfind.outputs import wording
from commfind.outputs.paper.evidence import Evidence
from commfind.outputs.report.grids import grid

_CONDUCTANCE = "Conductance is the share of a cluster's citation links that lead outside it."


def exhibits(
    evidence: Evidence, tables: Mapping[str, pd.DataFrame], figures: Mapping[str, bytes]
) -> list[dict[str, Any]]:
    """An exhibit has a figure, a table or both, under the name of its files in paper/."""
    if not evidence.clusters:
        return []
    return [
        {
            "name": name,
            "title": title,
            "caption": caption,
            "svg": base64.b64encode(figures[name]).decode() if name in figures else None,
            "grid": grid(tables[name]) if name in tables else None,
        }
        for name, (title, caption) in _captions(evidence).items()
        if name in figures or name in tables
    ]


def _captions(evidence: Evidence) -> dict[str, tuple[str, str]]:
    run = evidence.run
    sizes = f"{run.settings.selection.min_size} to {run.settings.selection.max_size} articles"
    everything = wording.counted(run.manifest["funnel"][0]["articles"], "article")
    splitting = " Clusters above the range were split afterwards, which Figure 3 includes." * bool(
        run.manifest["clusterings"].get("mcl", {}).get("split", {}).get("clusters")
    )
    return {
        "figure3_funnel": (
            "Figure 3. From articles to communities",
            f"What each step keeps, and the share of all {everything} that it covers.",
        ),
        "figure4_sizes": ("Figure 4. Cluster sizes", f"The sizes of each method's clusters of {sizes}."),
        "figure5_conductance": ("Figure 5. Conductance", f"{_CONDUCTANCE} Low values mark isolated niches."),
        "figure1_slices": (
            "Figure 1. The year-slice protocol",
            f"A cluster is kept if the citations of a single year give it too. {wording.slice_yield(run)}",
        ),
        "figure2_null_model": (
            "Figure 2. Real against shuffled citations",
            f"Sampled MCL clusters of {sizes}. Real communities have fewer links to the outside (conductance) and "
            "more words in common (coherence) than chance gives.",
        ),
        "inflation_probes": (
            "Choosing MCL's inflation",
            f"A higher inflation gives smaller clusters. The value is chosen by the share of all {everything} that "
            f"it puts into clusters of {sizes}.{splitting}",
        ),
        "resolution_probes": (
            "Choosing Leiden's resolution",
            "A higher resolution gives smaller clusters. The value whose cluster sizes come closest to the other "
            "method's is kept.",
        ),
        "table1_clusterings": (
            "Table 1. The graph and its clusterings",
            "Nodes are articles with a citation, seeds are the articles that passed the filters, and edges are pairs "
            f"of articles that a citation links. {_CONDUCTANCE}",
        ),
        "table2_size_range": (
            "Table 2. Clusters in the size range",
            f"Those of {sizes}, and those that fall outside. A singleton is a cluster of one article. Each cluster "
            "counts in one column.",
        ),
        "table3_convergence": (
            "Table 3. Convergent clusters",
            "The Jaccard index is the overlap of a cluster with its best match among the second method's clusters; "
            "1 means identical. A cluster is convergent if the two overlap enough.",
        ),
        "table4_coherence": (
            "Table 4. Textual coherence",
            "How much more vocabulary a cluster's articles share than random articles do. Chance gives 0.",
        ),
        "slices": (
            "Year slices",
            "The year whose own clusters match each cluster best, and how many clusters passed each test. The best "
            "match is the cluster's proxy.",
        ),
        "review_scores": (
            "Review scores",
            "Ratings of clusters from titles and abstracts alone, against their measures. IENR is the number of "
            "citation links inside a cluster, per article.",
        ),
        "table5_authors": (
            "Table 5. Clusters per author",
            "The number of clusters that an author writes in, and in how many they reach each tier. Tier 1 wrote a "
            "cluster's most cited articles, and Tier 3 only uncited ones. A cluster of under "
            f"{math.ceil(100 / run.settings.tiers.top_percent)} articles has no Tier 1.",
        ),
        "singletons": (
            "The most widely cited singletons",
            "Articles that form a cluster by themselves, often because so many communities cite them that they "
            "belong to none.",
        ),
    }
