"""The schemes of author ids. One person may hold an id of each scheme, and is known by the first of them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

SCHEMES = ("orcid", "openalex", "scopus")
"""All other ids form one more scheme."""
NO_ID = "no id"


def precedence(id_: str) -> tuple[int, str]:
    """The rank of the id's scheme, and the id."""
    return next((rank for rank, scheme in enumerate(SCHEMES) if id_.startswith(f"{scheme}:")), len(SCHEMES)), id_


def scheme_ranks(ids: pa.Array) -> np.ndarray:
    """The rank of each id's scheme."""
    starts = [pc.starts_with(ids, f"{scheme}:").fill_null(False).to_numpy(zero_copy_only=False) for scheme in SCHEMES]
    return np.select(starts, range(len(SCHEMES)), len(SCHEMES))


def schemes_of(written: DataFrame) -> dict[str, int]:
    """How many of these bylines use each scheme, and under `NO_ID` how many have no id, if any."""
    starts = (F.when(F.col("source_id").startswith(f"{scheme}:"), scheme) for scheme in SCHEMES)
    scheme = F.coalesce(*starts, F.when(F.col("source_id").isNull(), NO_ID).otherwise("other"))
    return dict(map(tuple, written.groupBy(scheme).count().collect()))
