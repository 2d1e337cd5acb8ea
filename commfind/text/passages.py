"""The titles, keywords and abstracts of some articles, as one long row of words."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commfind.text.label_words import Role, Word, label_words, read_word
from commfind.text.lexicon import Lexicon
from commfind.text.token_cache import TokenCache


@dataclass(frozen=True)
class Passages:
    """Each array has an entry for each word. Every title, list of keywords and abstract ends in a break."""

    article: np.ndarray
    """The row of the word's article. It never falls."""
    in_abstract: np.ndarray
    vote: np.ndarray
    """How much its place says about the usual letter case of a phrase that starts here."""
    word: np.ndarray
    """Its number in `spellings` and `words`."""
    spellings: list[str]
    words: list[Word]

    def each(self, field: str, kind: type[np.generic]) -> np.ndarray:
        """One field of `Word`, for each word of the row."""
        return np.array([getattr(word, field) for word in self.words], kind)[self.word]


def read_passages(articles: pa.Table, lexicon: Lexicon) -> Passages:
    """`articles` has the columns `title`, `keywords` (as one text) and `abstract`."""
    fields = [articles[name].cast(pa.string()).fill_null("") for name in ("title", "keywords", "abstract")]
    by_article = np.arange(len(fields) * len(articles)).reshape(len(fields), -1).T.ravel()
    texts = pa.chunked_array([chunk for field in fields for chunk in field.chunks]).take(by_article)
    shouted = pc.invert(pc.match_substring_regex(texts, r"\p{Ll}{3}"))
    texts = pc.if_else(pc.and_(shouted, pc.match_substring_regex(texts, r"\p{Lu}{5}")), pc.utf8_lower(texts), texts)
    texts = pc.binary_join_element_wise(pc.replace_substring(texts, " = ", "="), ";", " ")

    offsets, written = TokenCache(label_words, pa.large_string()).translate(texts)
    coded = written.dictionary_encode()
    spellings, word = coded.dictionary.to_pylist(), coded.indices.to_numpy()
    words = [read_word(spelling, lexicon) for spelling in spellings]
    passage = np.repeat(np.arange(len(texts), dtype=np.int32), np.diff(offsets))

    # A capital means little at the start of a sentence or in Title Case, and nothing in a text that is all CAPITALS.
    capital = np.array([spelling[:1].isupper() for spelling in spellings], bool)[word]
    full = np.array([each.role == Role.FULL for each in words], bool)[word]
    after_punctuation = np.roll(np.array([not spelling for spelling in spellings], bool)[word], 1)
    chosen_capital = capital & ~after_punctuation
    small, large = (np.bincount(passage[full & case], minlength=len(texts)) for case in (~capital, chosen_capital))
    is_telling = (small > large)[passage] & (capital == chosen_capital)
    vote = np.select([shouted.to_numpy()[passage], is_telling], [1, 10_000], 100)
    return Passages(passage // len(fields), passage % len(fields) == len(fields) - 1, vote, word, spellings, words)
