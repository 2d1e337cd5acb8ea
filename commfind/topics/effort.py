"""The bounds that keep the work on each record constant, and the memory that follows from them."""

from dataclasses import dataclass

LARGE_CORPUS = 100_000
_PROCESS_BYTES = 450_000_000


@dataclass(frozen=True)
class Effort:
    neighbours: int
    """The nearest records that each record keeps, once by references and once by text."""
    features: int
    """The heaviest references, and the heaviest terms, that stand for a record."""
    holders: int
    """The records that are listed under a reference or a term."""
    phrases: bool
    """Whether two terms in a row are a term too."""

    @staticmethod
    def for_corpus(records: int) -> Effort:
        if records <= LARGE_CORPUS:
            return Effort(neighbours=20, features=128, holders=600, phrases=True)
        return Effort(neighbours=10, features=32, holders=100, phrases=False)


def placing_bytes(records: int, ties: int) -> int:
    """The peak memory of the task that finds the topics, for this many entries of `related_articles`."""
    return _PROCESS_BYTES + 400 * records + 55 * ties
