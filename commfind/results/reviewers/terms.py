"""The packed terms of proposals and records. A record's are made anew only where the run has stored none to use."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np
import pyarrow as pa

from commfind.results.groups import IS_RECORD
from commfind.results.reader import Run
from commfind.results.reviewers.proposals import Proposal
from commfind.schema import tables
from commfind.text.lexicon import Lexicon, build_lexicon
from commfind.text.term_lists import with_terms, with_title_twice

_RECORDS_AT_ONCE = 20_000


def proposal_terms(run: Run, proposals: Sequence[Proposal]) -> pa.ChunkedArray:
    """The terms of each proposal, in which the title counts twice. So little text is not worth loading numba for."""
    terms_of = cache(_lexicon(run).terms)
    tokens = (f"{one.title} {one.title} {one.abstract}".split() for one in proposals)
    packed = [np.fromiter(chain.from_iterable(map(terms_of, its)), np.uint64).tobytes() for its in tokens]
    return pa.chunked_array([packed], pa.binary())


def record_terms(run: Run, ids: pa.Array) -> pa.Table:
    """The `article_id` and `terms` of these records, in which the title counts twice."""
    if _has_terms(run):
        found = run.scan(tables.TERMS, "article_id terms title_terms", article_id=ids)
    else:
        found = _made(run, run.scan(tables.ARTICLES, "article_id title abstract", article_id=ids))
    return pa.table({"article_id": found["article_id"], "terms": with_title_twice(found)})


def title_terms(run: Run) -> pa.Table:
    """The `article_id` and `title_terms` of every record."""
    if _has_terms(run):
        return run.scan(tables.TERMS, "article_id title_terms")
    titles = run.scan(tables.ARTICLES, "article_id title", IS_RECORD)
    return _made(run, titles.append_column("abstract", pa.nulls(len(titles), pa.string())))


def _has_terms(run: Run) -> bool:
    """Format 1 has the terms of only some records, and Spark NLP's cannot be had for a proposal without Java."""
    is_whole = run.has(tables.TERMS) and not run.count_missing(tables.TERMS, "for_coherence")
    return is_whole and run.settings.text.lemmatizer != "spark-nlp"


def _made(run: Run, texts: pa.Table) -> pa.Table:
    lexicon, starts = _lexicon(run), range(0, max(len(texts), 1), _RECORDS_AT_ONCE)
    return pa.concat_tables(with_terms(texts[start : start + _RECORDS_AT_ONCE], lexicon) for start in starts)


def _lexicon(run: Run) -> Lexicon:
    settings = run.settings.text
    return build_lexicon(settings.stop_words, "none" if settings.lemmatizer == "none" else "simplemma")
