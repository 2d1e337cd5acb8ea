"""The titles, keywords and abstracts of some articles, as one long row of words."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commfind.text.label_words import Role, label_words, read_word
from commfind.text.lexicon import Lexicon
from commfind.text.token_cache import MOST_REMEMBERED, TokenCache

_FACTS = np.dtype(
    [("role", "i1"), ("hash", "u8"), ("shift", "u8"), ("weight", "f4"), ("capital", "?"), ("punctuation", "?")]
)


class Vocabulary:
    """The spellings that one worker has met, each read only once. A spelling is known by its place here."""

    facts: np.ndarray
    _new_facts: list[tuple[object, ...]]
    _places: dict[str, int]
    _tokens: TokenCache

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._forget()

    def numbers(self, texts: pa.ChunkedArray) -> tuple[np.ndarray, np.ndarray]:
        """Offsets and numbers: text i has the words `numbers[offsets[i]:offsets[i + 1]]`."""
        if len(self.spellings) > MOST_REMEMBERED // 2:
            self._forget()
        offsets, numbers = self._tokens.translate(texts)
        self.facts, self._new_facts = np.append(self.facts, np.array(self._new_facts, _FACTS)), []
        return offsets, numbers.to_numpy()

    def _number(self, spelling: str) -> int:
        if spelling not in self._places:
            word, self._places[spelling] = read_word(spelling, self._lexicon), len(self.spellings)
            self.spellings.append(spelling)
            self.stems.append(word.stem)
            self._new_facts.append(
                (word.role, word.hash, word.shift, word.weight, spelling[:1].isupper(), not spelling)
            )
        return self._places[spelling]

    def _forget(self) -> None:
        self.spellings, self.stems, self.facts = list[str](), list[str](), np.empty(0, _FACTS)
        self._places, self._new_facts = {}, []
        self._tokens = TokenCache(lambda token: list(map(self._number, label_words(token))), pa.int32())


@dataclass(frozen=True)
class Passages:
    """Each array has an entry for each word. Every title, list of keywords and abstract ends in a break."""

    article: np.ndarray
    """The row of the word's article. It never falls."""
    in_abstract: np.ndarray
    vote: np.ndarray
    """How much its place says about the usual letter case of a phrase that starts here."""
    word: np.ndarray
    """Its number in the `vocabulary`."""
    vocabulary: Vocabulary

    def each(self, fact: str) -> np.ndarray:
        """One fact about each word of the row."""
        return self.vocabulary.facts[fact][self.word]


def read_passages(articles: pa.Table, lexicon: Lexicon) -> Passages:
    """`articles` has the columns `title`, `keywords` (as one text) and `abstract`."""
    fields = [articles[name].cast(pa.string()).fill_null("") for name in ("title", "keywords", "abstract")]
    by_article = np.arange(len(fields) * len(articles)).reshape(len(fields), -1).T.ravel()
    texts = pa.chunked_array([chunk for field in fields for chunk in field.chunks]).take(by_article)
    shouted = pc.invert(pc.match_substring_regex(texts, r"\p{Ll}{3}"))
    texts = pc.if_else(pc.and_(shouted, pc.match_substring_regex(texts, r"\p{Lu}{5}")), pc.utf8_lower(texts), texts)
    texts = pc.binary_join_element_wise(pc.replace_substring(texts, " = ", "="), ";", " ")

    vocabulary = _vocabulary(lexicon)
    offsets, word = vocabulary.numbers(texts)
    passage = np.repeat(np.arange(len(texts), dtype=np.int32), np.diff(offsets))

    # A capital means little at the start of a sentence or in Title Case, and nothing in a text that is all CAPITALS.
    capital, full = vocabulary.facts["capital"][word], vocabulary.facts["role"][word] == Role.FULL
    chosen_capital = capital & ~np.roll(vocabulary.facts["punctuation"][word], 1)
    small, large = (np.bincount(passage[full & case], minlength=len(texts)) for case in (~capital, chosen_capital))
    is_telling = (small > large)[passage] & (capital == chosen_capital)
    vote = np.select([shouted.to_numpy()[passage], is_telling], [1, 10_000], 100)
    return Passages(passage // len(fields), passage % len(fields) == len(fields) - 1, vote, word, vocabulary)


@lru_cache(maxsize=1)
def _vocabulary(lexicon: Lexicon) -> Vocabulary:
    """All the tasks of a worker share one."""
    return Vocabulary(lexicon)
