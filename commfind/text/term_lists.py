"""The terms of titles and abstracts, in order, packed as 64-bit hashes. Hashes need no vocabulary shared by tasks."""

from functools import lru_cache

import pyarrow as pa
import pyarrow.compute as pc

from commfind.algorithms.packed import pack
from commfind.text.lexicon import Lexicon
from commfind.text.token_cache import TokenCache


def with_terms(texts: pa.Table, lexicon: Lexicon) -> pa.Table:
    """Replace the columns `title` and `abstract` by `terms`, which come from both, and `title_terms`."""
    both = pa.chunked_array([*texts["title"].chunks, *texts["abstract"].chunks], texts["title"].type).fill_null("")
    offsets, hashes = _terms_cache(lexicon).translate(both)
    packed = pack(offsets, hashes.to_numpy())
    title, abstract = packed[: len(texts)], packed[len(texts) :]
    others = texts.drop_columns(["title", "abstract"])
    return others.append_column("terms", _joined(title, abstract)).append_column("title_terms", title)


def with_title_twice(rows: pa.Table) -> pa.ChunkedArray:
    """The `terms` of these rows with those of the title once more, since it says most about the subject."""
    return _joined(rows["title_terms"], rows["terms"])


def _joined(first: pa.Array, second: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(first, second, b"")


@lru_cache(maxsize=1)
def _terms_cache(lexicon: Lexicon) -> TokenCache:
    """All the tasks of a worker share one cache."""
    return TokenCache(lexicon.terms, pa.uint64())
