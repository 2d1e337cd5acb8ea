"""Translating text in bulk, token by token. Python code sees each distinct token only once."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from commfind.algorithms.packed import unpack

MOST_REMEMBERED = 2_000_000
"""Past this many tokens a cache starts afresh, which bounds its memory."""


class TokenCache:
    """What each token stands for: none, one or several items of one type."""

    _known: pd.Index
    """The hashes of the tokens seen so far."""
    _entries: pa.LargeListArray

    def __init__(self, items_of: Callable[[str], Sequence[object]], kind: pa.DataType) -> None:
        self._items_of, self._kind = items_of, pa.large_list(kind)
        self._forget()

    def translate(self, texts: pa.ChunkedArray) -> tuple[np.ndarray, pa.Array]:
        """Offsets and items: text i becomes `items[offsets[i]:offsets[i + 1]]`."""
        from commfind.algorithms.tokens import hash_tokens

        if len(self._known) > MOST_REMEMBERED:
            self._forget()
        offsets, data = unpack(texts, np.uint8)
        bounds, hashes, spans = hash_tokens(offsets, data)
        numbers = self._known.get_indexer(hashes)
        unseen = np.flatnonzero(numbers < 0)
        codes, new = pd.factorize(hashes[unseen])
        examples = np.empty(len(new), np.int64)
        examples[codes], numbers[unseen] = unseen, len(self._known) + codes
        tokens = (str(data.data[start:end], errors="replace") for start, end in spans[examples].tolist())
        self._entries = pa.concat_arrays([self._entries, pa.array(map(self._items_of, tokens), self._kind)])
        self._known = self._known.append(pd.Index(new))
        per_token = self._entries.take(numbers)
        return per_token.offsets.to_numpy()[bounds], per_token.values

    def _forget(self) -> None:
        self._known, self._entries = pd.Index([], np.uint64), pa.array([], self._kind)
