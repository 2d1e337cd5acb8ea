"""A peer: two iterations of the parallel Leiden in `sc-cluster-libreville`. Arguments: EDGES RESOLUTION THREADS OUT.

It offers only modularity. That equals the Constant Potts Model on a graph in which all degrees are the same, so each
node gets a loop that brings its degree up to the highest.
"""

import sys

import numpy as np
import pyarrow as pa
import pyarrow.csv
from scipy.sparse import coo_array, csr_matrix, diags_array

if __name__ == "__main__":
    from cluster_libreville import leiden

    edges, resolution, threads, out = sys.argv[1:]
    names, tabs = pyarrow.csv.ReadOptions(autogenerate_column_names=True), pyarrow.csv.ParseOptions(delimiter="\t")
    ends = np.array([np.from_dlpack(end.combine_chunks()) for end in pyarrow.csv.read_csv(edges, names, tabs).columns])
    degrees = np.bincount(ends.ravel())
    nodes, highest = len(degrees), degrees.max()
    one_way = coo_array((np.ones(ends.shape[1]), tuple(ends)), shape=(nodes, nodes)).tocsr()
    regular = csr_matrix(one_way + one_way.T + diags_array(highest - degrees, dtype=float))
    found = leiden(
        regular, resolution=float(resolution) * nodes / highest, n_iterations=2, threads=int(threads), seed=0
    )
    rows = pa.table({"node": np.arange(nodes), "cluster": np.asarray(found)})
    pyarrow.csv.write_csv(rows, out, pyarrow.csv.WriteOptions(include_header=False, delimiter="\t"))
