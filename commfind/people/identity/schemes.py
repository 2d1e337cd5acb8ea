"""The schemes of author ids. One person may hold an id of each scheme, and is known by the first of them."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

SCHEMES = ("orcid", "openalex", "scopus")
"""All other ids form one more scheme."""
NO_ID = "no id"


def precedence(id_: str) -> tuple[int, str]:
    """The rank of the id's scheme, and the id."""
    return next((rank for rank, scheme in enumerate(SCHEMES) if id_.startswith(f"{scheme}:")), len(SCHEMES)), id_


def schemes_of(written: DataFrame) -> set[str]:
    """The schemes that these bylines use, and `NO_ID` if some have no id."""
    starts = (F.when(F.col("source_id").startswith(f"{scheme}:"), scheme) for scheme in SCHEMES)
    scheme = F.coalesce(*starts, F.when(F.col("source_id").isNull(), NO_ID).otherwise("other"))
    return {row[0] for row in written.select(scheme).distinct().collect()}
