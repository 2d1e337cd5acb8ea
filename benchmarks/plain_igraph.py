"""A peer: igraph's Leiden as its manual shows it. Arguments: EDGES RESOLUTION OUT, with nodes numbered from 0."""

import random
import sys
from pathlib import Path

if __name__ == "__main__":
    # As if commfind's matplotlib were not installed, which igraph would take time to load.
    sys.modules["matplotlib"] = None
    import igraph

    edges, resolution, out = sys.argv[1:]
    random.seed(2020)
    graph = igraph.Graph.Read_Edgelist(edges, directed=False)
    found = graph.community_leiden("CPM", resolution=float(resolution), beta=0.01, n_iterations=10)
    Path(out).write_text("".join(f"{node}\t{cluster}\n" for node, cluster in enumerate(found.membership)))
