"""Choosing each group's keywords and label among its phrases."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, count, groupby
from operator import itemgetter, or_

import numpy as np
import pyarrow as pa

from commfind.schema.tables import LABELS

LABEL_PHRASES, KEYWORDS = 3, 10
SHORTLIST = 40
UNSEEN = 0.002
"""What is added to a phrase's presence elsewhere, which is counted only in the groups where it recurs."""
WEAKEST = 0.12
"""A phrase stays out of the label if it has less than this part of the first one's score."""
KEYWORD_ROWS = "cluster int, size bigint, articles bigint, place int, score double, spelling string, holders binary"
_KEYWORD_SCHEMA = pa.schema(
    {"cluster": pa.int32(), "size": pa.int64(), "articles": pa.int64(), "place": pa.int32(), "score": pa.float64(),
     "spelling": pa.string(), "holders": pa.binary()}
)  # fmt: skip


@dataclass
class _Phrase:
    spelling: str
    stems: list[str]
    score: float
    holders: int
    """A bit for each article that holds it."""

    def __post_init__(self) -> None:
        self.words, self._joined = frozenset(self.stems), "".join(self.stems)
        initials = "".join(word[:1] for word in self.spelling.lower().replace("-", " ").split())
        self._acronyms = initials, initials.removesuffix("s")

    def repeats(self, other: _Phrase) -> bool:
        """Whether it says nothing more than the other, as with "duality" and "T-duality", or an abbreviation."""
        return self._lies_in(other) or other._lies_in(self)

    def _lies_in(self, other: _Phrase) -> bool:
        own = self._joined
        is_part = own in other._joined and (len(own) > 3 or not own.isascii())
        shortens = len(self.stems) > 1 and self.stems == [other.stems[0][:1], *other.stems[1:]]
        return is_part or shortens or self.words <= other.words or own in other._acronyms


def fair_share(size: int) -> float:
    """The share of a group's articles that must hold a phrase of its label, unless no phrase reaches it.

    It is a tenth for up to 200 articles. A larger group is broader, so the share falls, to 4% at 1,250 articles.
    """
    return float(np.clip(0.1 * np.sqrt(200 / size), 0.04, 0.1))


def choose_keywords(phrases: pa.Table) -> pa.Table:
    """The keywords of whole groups in order, from their candidates' presence there and `elsewhere`.

    A phrase scores p log(p / q)^1.5 times its form, where p is its presence in the group and q that in the others.
    """
    p, q, form = (phrases[name].to_numpy() for name in ("presence", "elsewhere", "form"))
    # Rounding hides the order in which Spark added up the presence elsewhere.
    scored = phrases.append_column("score", [np.round(p * np.log(np.maximum(p / (q + UNSEEN), 1.1)) ** 1.5 * form, 8)])
    scored = scored.sort_by([("cluster", "ascending"), ("score", "descending"), ("spelling", "ascending")])
    cluster = scored["cluster"].to_numpy()
    scored = scored.filter(np.arange(len(cluster)) - np.searchsorted(cluster, cluster) < SHORTLIST)
    found = []
    for _, grouped in groupby(scored.to_pylist(), itemgetter("cluster")):
        rows = list(grouped)
        candidates = [_Phrase(row["spelling"], row["stems"].split(), row["score"], _bits(row)) for row in rows]
        for place, phrase in enumerate(_varied(candidates, _fewest_holders(rows[0]))):
            holders = phrase.holders.to_bytes(phrase.holders.bit_length() // 8 + 1, "little")
            found.append(
                rows[0] | {"spelling": phrase.spelling, "score": phrase.score, "place": place, "holders": holders}
            )
    return pa.Table.from_pylist(found, _KEYWORD_SCHEMA)


def _varied(candidates: list[_Phrase], fewest_holders: float) -> Iterator[_Phrase]:
    """The best phrases, one by one. A phrase loses by sharing a word, or its articles, with those before it."""
    used, covered = set[str](), 0

    def worth(phrase: _Phrase) -> tuple[bool, float]:
        held = phrase.holders.bit_count()
        fresh = (phrase.holders & ~covered).bit_count() / held
        return held >= fewest_holders, phrase.score * (0.6 + 0.4 * fresh) * (
            1 if used.isdisjoint(phrase.words) else 0.5
        )

    for _ in range(KEYWORDS):
        if not candidates:
            return
        best = max(candidates, key=worth)
        yield best
        used, covered = used | best.words, covered | best.holders
        candidates = [phrase for phrase in candidates if not phrase.repeats(best)]


def choose_labels(keywords: pa.Table) -> pa.Table:
    """A label for each group of one kind, no two with the same phrases. The larger group chooses first."""
    keywords = keywords.sort_by([("size", "descending"), ("cluster", "ascending"), ("place", "ascending")])
    every_row = (row for batch in keywords.to_batches(10_000) for row in batch.to_pylist())
    taken, found = set[frozenset[str]](), []
    for cluster, grouped in groupby(every_row, itemgetter("cluster")):
        rows = list(grouped)
        label, chosen = next(option for option in _options(rows) if _key(option[0]) not in taken)
        taken.add(_key(label))
        share = reduce(or_, map(_bits, chosen)).bit_count() / rows[0]["articles"]
        found.append((cluster, label, _joined(rows), share))
    return pa.Table.from_pylist([dict(zip(LABELS.names, row, strict=True)) for row in found], LABELS.arrow)


def _options(rows: list[dict]) -> Iterator[tuple[str, list[dict]]]:
    """Possible labels with their keywords, from the best down. A number tells apart groups with nothing else to."""
    fair = [row for row in rows if _bits(row).bit_count() >= _fewest_holders(row)] or rows
    best = [row for row in fair[:LABEL_PHRASES] if row["score"] >= WEAKEST * fair[0]["score"]]
    yield _joined(best), best
    for others in combinations(rows[1:], min(len(best), LABEL_PHRASES - 1)):
        yield _joined([rows[0], *others]), [rows[0], *others]
    for number in count(2):
        yield f"{_joined(best)} ({number})", best


def _fewest_holders(row: dict) -> float:
    return float(fair_share(row["size"]) * row["articles"])


def _joined(rows: list[dict]) -> str:
    return "; ".join(row["spelling"] for row in rows)


def _key(label: str) -> frozenset[str]:
    """Labels count as the same if they differ only in order, letter case, hyphens, spaces or a plural."""
    return frozenset(phrase.replace("-", "").replace(" ", "").removesuffix("s") for phrase in label.lower().split(";"))


def _bits(row: dict) -> int:
    return int.from_bytes(row["holders"], "little")
