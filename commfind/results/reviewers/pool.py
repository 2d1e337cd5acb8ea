"""The articles that proposals are compared with, and the words and references of both."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from commfind.algorithms.relevance import Space
from commfind.results.groups import IS_RECORD
from commfind.results.reader import Run
from commfind.results.reviewers.proposals import Proposal
from commfind.schema import tables
from commfind.text.lexicon import Lexicon, stop_words, words

WHOLE_CORPUS = 40_000
"""Up to this many records, every one is compared with every proposal."""
PER_PROPOSAL = 3_000
"""In a larger corpus, each proposal brings this many: those closest to it by title and by citation."""
MOST_ARTICLES = 150_000
_REFERENCE_TABLES = (tables.CITATIONS, tables.OUTSIDE_CITATIONS, tables.OUTSIDE_REFERENCES)
_TITLES_AT_ONCE = 20_000
_PUNCTUATION = ".,:;!?()[]\"'"


@dataclass(frozen=True)
class Pool:
    articles: pa.Table
    """Their id, year and title, in the order of the space's documents."""
    space: Space
    known_references: int
    """How many of the proposals' references name an article of the corpus, or a work that one of the pool cites."""


def pool_of(run: Run, proposals: Sequence[Proposal], required: pa.Array | None) -> Pool:
    """The `required` articles, those of a panel, are in the pool however large the corpus is."""
    cited = _as_stored(run, [proposal.references for proposal in proposals])
    texts = pa.array([f"{one.title} {one.title} {one.abstract}" for one in proposals], pa.large_string())
    chosen = {}
    if run.count(tables.ARTICLES) > WHOLE_CORPUS:
        closest = _closest(run, texts, cited)
        chosen["article_id"] = closest if required is None else pc.unique(pa.concat_arrays([closest, required]))
    articles = run.scan(tables.ARTICLES, "article_id year title abstract", IS_RECORD, **chosen).sort_by("article_id")
    ids = articles["article_id"].combine_chunks()
    title, abstract = (articles[part].fill_null("").cast(pa.large_string()) for part in ("title", "abstract"))
    written = pc.binary_join_element_wise(title, title, abstract, pa.scalar(" ", pa.large_string()))
    terms = _term_counts(pa.concat_arrays([written.combine_chunks(), texts]), run)

    links = pa.concat_tables(run.scan(table, "citing cited", citing=ids) for table in _REFERENCE_TABLES)
    # An article counts as one of its own references, so that citing it brings a proposal close to it.
    rows = [pc.index_in(links["citing"], ids), np.arange(len(ids)), len(ids) + pc.list_parent_indices(cited).to_numpy()]
    works = pa.concat_arrays([*links["cited"].chunks, ids, cited.flatten()]).dictionary_encode()
    references = _counts(np.concatenate(rows), works, len(ids) + len(proposals))
    known = np.isin(references[len(ids) :].indices, references[: len(ids)].indices).sum()
    return Pool(articles.drop_columns("abstract"), Space(terms, references, len(ids)), int(known))


def _as_stored(run: Run, references: list[list[str]]) -> pa.ListArray:
    """Each proposal's references, with the article's own id in place of a DOI or the id of a merged record."""
    names = sorted({name for listed in references for name in listed})
    by_doi = run.scan(tables.ARTICLES, "doi article_id", doi=names)
    by_record = run.scan(tables.MERGED_IDS, "record_id article_id", record_id=names)
    stored = {name: id_ for found in (by_doi, by_record) for name, id_ in zip(*found.to_pydict().values(), strict=True)}
    return pa.array(
        [sorted({stored.get(name, name) for name in listed}) for listed in references], pa.list_(pa.string())
    )


def _closest(run: Run, texts: pa.Array, cited: pa.ListArray) -> pa.Array:
    """The articles whose titles have most of a proposal's rarer words, or that it cites, or that cite what it does."""
    records = run.scan(tables.ARTICLES, "article_id title", IS_RECORD)
    ids, (asking, asked) = records["article_id"].combine_chunks(), _plain_words(texts)
    works = cited.flatten()
    links = pa.concat_tables(run.scan(table, "citing cited", cited=works) for table in _REFERENCE_TABLES)
    links = pa.concat_tables([links, pa.table({"citing": works, "cited": works})])
    linked = pc.unique(links["citing"].combine_chunks())
    # Looking the few linked ids up among millions is far quicker the other way round.
    hits = pc.index_in(ids, linked)
    row_of = np.full(len(linked), -1)
    row_of[hits.drop_null().to_numpy()] = pc.indices_nonzero(hits.is_valid()).to_numpy()
    citing = row_of[pc.index_in(links["citing"], linked).to_numpy()]
    sides = (
        (_uses_of(asked, records["title"]), (asking, asked)),
        ((citing[citing >= 0], links["cited"].filter(citing >= 0)), (pc.list_parent_indices(cited).to_numpy(), works)),
    )
    factors = [_rare_features(theirs, ours, len(ids), len(texts)) for theirs, ours in sides]
    count, chosen = min(PER_PROPOSAL, MOST_ARTICLES // len(texts) + 1), []
    for proposal in range(len(texts)):
        scores = np.add(*(held @ wanted[[proposal]].toarray()[0] for held, wanted in factors))
        bound = max(np.partition(scores, -count)[-count], 1e-9)
        reaching = np.flatnonzero(scores >= bound)
        ranked = pa.table({"score": scores[reaching], "id": ids.take(reaching)})
        chosen.append(ranked.sort_by([("score", "descending"), ("id", "ascending")])["id"][:count].combine_chunks())
    return pc.unique(pa.concat_arrays(chosen))


Occurrences = tuple[np.ndarray, pa.Array]
"""For each occurrence of a word or a reference, its row and the feature itself."""


def _rare_features(
    theirs: Occurrences, ours: Occurrences, articles: int, proposals: int
) -> tuple[csr_array, csr_array]:
    """Which articles have each feature of the proposals, and each proposal's features weighted by their rarity."""
    features = ours[1].dictionary_encode()
    place = pc.index_in(theirs[1], features.dictionary).fill_null(-1).to_numpy()
    marks = np.ones((place >= 0).sum(), bool), (theirs[0][place >= 0], place[place >= 0])
    held = csr_array(marks, (articles, len(features.dictionary))).astype(np.float32)
    rarity = np.log((articles + 1) / (held.sum(axis=0) + 1))
    return held, _counts(ours[0], features, proposals).log1p().multiply(rarity**2).tocsr()


def _uses_of(wanted: pa.Array, titles: pa.ChunkedArray) -> Occurrences:
    """Where the titles have these words. Pieces of them are searched side by side, and stay in the cache."""

    def search(start: int) -> Occurrences:
        piece = titles[start : start + _TITLES_AT_ONCE].fill_null("").cast(pa.large_string()).combine_chunks()
        rows, found = _plain_words(piece)
        places = pc.indices_nonzero(pc.is_in(found, distinct))
        return start + rows[places.to_numpy()], found.take(places)

    distinct = pc.unique(wanted)
    with ThreadPoolExecutor(pa.cpu_count()) as threads:
        rows, found = zip(*threads.map(search, range(0, len(titles), _TITLES_AT_ONCE)), strict=True)
    return np.concatenate(rows), pa.concat_arrays(found)


def _plain_words(texts: pa.Array) -> Occurrences:
    tokens = pc.ascii_split_whitespace(pc.ascii_lower(texts))
    return pc.list_parent_indices(tokens).to_numpy(), pc.ascii_trim(tokens.flatten(), _PUNCTUATION)


def _term_counts(texts: pa.Array, run: Run) -> csr_array:
    """How often each text has each term. Python code sees each distinct token only once."""
    lexicon = Lexicon(
        stop_words(run.settings.text.stop_words), "none" if run.settings.text.lemmatizer == "none" else "simplemma"
    )
    tokens = pc.utf8_split_whitespace(texts)
    distinct = tokens.flatten().dictionary_encode()
    meanings = (list(filter(None, map(lexicon.term, words(token)))) for token in distinct.dictionary.to_pylist())
    terms = pa.array(meanings, pa.list_(pa.uint64()))
    of_tokens = _counts(pc.list_parent_indices(terms).to_numpy(), terms.flatten().dictionary_encode(), len(terms))
    return _counts(pc.list_parent_indices(tokens).to_numpy(), distinct, len(texts)) @ of_tokens


def _counts(rows: np.ndarray, features: pa.DictionaryArray, count: int) -> csr_array:
    marks = np.ones(len(rows), np.float32), (rows, features.indices.to_numpy())
    return csr_array(marks, (count, len(features.dictionary)))
