"""The phrases that recur in each group's titles, keywords and abstracts. A phrase is a short run of words."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa

from commfind.text.label_words import Role
from commfind.text.lexicon import Lexicon
from commfind.text.passages import Passages, Vocabulary, read_passages

MAX_WORDS, CHARACTERS_PER_WORD = 4, 3
MIN_SHARE = 0.02
"""A phrase recurs in a group if this share of its articles hold it, and at least two."""
ABSTRACT_WEIGHT = 0.35
"""What an article counts for if it has a phrase in its abstract alone, and not in its title or keywords."""
LENGTH_BONUS = 1.1
"""The power of its length that favours a phrase: "tachyon condensation" beats "tachyon" with half of its uses."""
CLOSED_SHARE = 0.3
"""A noun ends its run of words in at least this share of its uses. An adjective hardly ever does."""
OPENING_SHARE = 0.4
"""A phrase that can stand alone also begins its run this often, which "Age" and "century" do not."""
CANDIDATES = 100
"""Only so many of a group's phrases can enter its label. The others just show that a phrase is widespread."""
CHUNK_ARTICLES = 10_000
"""About so many articles are read at once, which bounds the memory."""
_MIXER = np.uint64(0xD6E8FEB86659FD93)
PHRASES = (
    "cluster int, size bigint, articles bigint, phrase bigint, presence double, form double, spelling string, "
    "stems string, holders binary"
)


def recurring_phrases(rows: pa.Table, lexicon: Lexicon) -> pa.Table:
    """The recurring phrases of whole groups, from rows of (cluster, size, article_id, title, keywords, abstract).

    Each row of the result has the columns of `PHRASES`: the group's `size` and its `articles` among the rows, a hash of
    the `phrase`, its `presence` as a share of those articles, and a score for its `form`. The candidates for the label
    also have their usual `spelling`, their words' `stems`, and a bit for each article among their `holders`.
    """
    rows = rows.sort_by([("cluster", "ascending"), ("article_id", "ascending")])
    starts = np.unique(rows["cluster"].to_numpy(), return_index=True)[1]
    cuts = starts[np.unique(starts // CHUNK_ARTICLES, return_index=True)[1]]
    return pa.concat_tables(_phrases(rows[start:end], lexicon) for start, end in pairwise([*cuts, len(rows)]))


def _phrases(rows: pa.Table, lexicon: Lexicon) -> pa.Table:
    text = read_passages(rows, lexicon)
    clusters, first, group, articles = np.unique(rows["cluster"].to_numpy(), True, True, True)
    least = np.maximum(2, np.ceil(MIN_SHARE * articles))
    uses = _uses(text, group[text.article], least)
    uses["article"] = text.article[uses["start"]]
    uses["strength"] = np.where(text.in_abstract[uses["start"]], ABSTRACT_WEIGHT, 1)

    # An article's title and keywords come before its abstract, so its first use of a phrase is its strongest.
    held = uses.sort_values("start", kind="stable").drop_duplicates(["number", "article"])
    phrases = uses.groupby("number").agg(
        group=("group", "first"), phrase=("phrase", "first"), weight=("weight", "max"), closed=("closed", "mean"),
        opening=("opening", "mean"), extended=("extended", "mean"),
    )  # fmt: skip
    phrases = phrases.join(held.groupby("number")["strength"].agg(holders="size", strength="sum"))
    phrases = phrases[phrases["holders"] >= least[phrases["group"]]]
    # The first article does not count, since any phrase stands in one.
    presence = phrases["strength"] * (1 - 1 / phrases["holders"]) / articles[phrases["group"]]
    is_noun = np.minimum(phrases["closed"] / CLOSED_SHARE, 1) ** 2
    stands_alone = np.clip(phrases["opening"] / OPENING_SHARE, 0.3, 1) ** 2
    is_whole = np.clip(2.5 * (1 - phrases["extended"]), 0, 1) ** 2
    form = np.minimum(phrases["weight"], 3) ** LENGTH_BONUS * np.maximum(is_noun * stands_alone * is_whole, 0.01)
    phrases = phrases.assign(presence=presence, form=form, promise=presence * form)

    best = phrases.sort_values(["promise", "phrase"], ascending=False).groupby("group").head(CANDIDATES).index
    held = held[held["number"].isin(best)]
    spelled = _usual_spellings(text, held)
    holders = _holders(held["number"], held["article"] - first[held["group"]])
    own, numbers = phrases["group"].to_numpy(), phrases.index.tolist()
    spellings = [spelled.get(number, (None, None)) for number in numbers]
    return pa.table(
        {
            "cluster": clusters[own].astype(np.int32),
            "size": rows["size"].to_numpy()[first][own].astype(np.int64),
            "articles": articles[own].astype(np.int64),
            "phrase": phrases["phrase"].to_numpy().view(np.int64),
            "presence": phrases["presence"].to_numpy(np.float64),
            "form": phrases["form"].to_numpy(np.float64),
            "spelling": pa.array([spelling for spelling, _ in spellings], pa.string()),
            "stems": pa.array([stems for _, stems in spellings], pa.string()),
            "holders": pa.array(map(holders.get, numbers), pa.binary()),
        }
    )


def _uses(text: Passages, group: np.ndarray, least: np.ndarray) -> pd.DataFrame:
    """Every use of a phrase that has at least `least` uses in its group. A `number` stands for a phrase in a group.

    A use is `opening` if no word comes before it, and `closed` if no word follows. `extended` is the share of the
    phrase's uses that lie in its commonest longer form.
    """
    role, weights = text.each("role"), text.each("weight").astype(np.float64)
    hashes, shifts = text.each("hash"), text.each("shift")
    is_character = role == Role.CHARACTER
    room = np.r_[0, np.cumsum(np.where(is_character, 1, CHARACTERS_PER_WORD))]
    content = np.r_[0, np.cumsum(2 * (role == Role.FULL) + is_character)]
    weight = np.r_[0, np.cumsum(weights)]

    start, length = np.flatnonzero(role != Role.BREAK), 1
    phrase, found = hashes[start], list[pd.DataFrame]()
    while len(start) or not found:
        code = pd.factorize(_in_group(phrase, group[start]))[0]
        count = np.bincount(code)[code]
        recurs = count >= least[group[start]]
        start, phrase, code, count = start[recurs], phrase[recurs], code[recurs], count[recurs]
        end = start + length
        is_phrase = (content[end] - content[start] >= 2) & (role[start] != Role.LINK) & (role[end - 1] != Role.LINK)
        level = {
            "group": group[start], "phrase": phrase, "code": code, "count": count, "start": start, "end": end,
            "weight": weight[end] - weight[start], "closed": (role[end] <= Role.LINK) | is_character[end - 1],
            "opening": (role[start - 1] <= Role.LINK) | is_character[start],
        }  # fmt: skip
        found.append(pd.DataFrame({name: values[is_phrase] for name, values in level.items()}))
        # A longer phrase can recur only where both of the shorter ones in it do.
        grows = np.r_[np.diff(start) == 1, False][: len(start)]
        grows[grows] = room[end[grows] + 1] - room[start[grows]] <= MAX_WORDS * CHARACTERS_PER_WORD
        start, phrase = start[grows], phrase[grows] * shifts[end[grows]] + hashes[end[grows]]
        length += 1

    for shorter, longer in pairwise([*found, found[0][:0]]):
        shorter["extended"] = _commonest_extension(shorter, longer, len(role)) / shorter["count"]
    uses = pd.concat(found, ignore_index=True)
    return uses.assign(number=pd.factorize(_in_group(uses["phrase"].to_numpy(), uses["group"].to_numpy()))[0])


def _in_group(phrase: np.ndarray, group: np.ndarray) -> np.ndarray:
    """A hash of the phrase and the group together."""
    return np.asarray(phrase ^ (group.astype(np.uint64) * _MIXER))


def _commonest_extension(shorter: pd.DataFrame, longer: pd.DataFrame, words: int) -> np.ndarray:
    """For each use in `shorter`, the count of the commonest phrase that adds one word before or after its phrase."""
    counts = np.zeros(words + 1, np.int64)
    counts[longer["start"] + 1] = longer["count"]
    around = np.maximum(counts[shorter["start"]], counts[shorter["start"] + 1])
    return np.asarray(pd.Series(around).groupby(shorter["code"].to_numpy()).transform("max"))


def _usual_spellings(text: Passages, uses: pd.DataFrame) -> dict[int, tuple[str, str]]:
    """By the number of each phrase: how it is mostly written, and the stems of those words."""
    start, end = uses["start"].to_numpy(), uses["end"].to_numpy()
    written = np.zeros(len(uses), np.uint64)
    for step in range((end - start).max(initial=0)):
        going_on = np.flatnonzero(start + step < end)
        written[going_on] = written[going_on] * _MIXER + text.word[start[going_on] + step].astype(np.uint64) + 1
    voted = uses[["number", "start", "end"]].assign(written=written, vote=text.vote[start])
    spellings = voted.groupby(["number", "written"], sort=False).agg({"start": "first", "end": "first", "vote": "sum"})
    usual = spellings.reset_index().sort_values("vote", ascending=False, kind="stable").drop_duplicates("number")
    rows, words, roles = usual[["number", "start", "end"]].to_numpy().tolist(), text.word, text.each("role")
    return {
        number: _spelled(text.vocabulary, words[first:last].tolist(), roles[first:last].tolist())
        for number, first, last in rows
    }


def _spelled(vocabulary: Vocabulary, run: list[int], roles: list[int]) -> tuple[str, str]:
    gap = "" if Role.CHARACTER in roles else " "
    stems = " ".join([vocabulary.stems[word] for word, role in zip(run, roles, strict=True) if role != Role.LINK])
    return gap.join([vocabulary.spellings[word] for word in run]).removesuffix("'s").removesuffix("’s"), stems


def _holders(numbers: pd.Series, places: pd.Series) -> dict[int, bytes]:
    """By the number of each phrase: a bit for each of its group's articles, set at the `places` of those with it."""
    row, distinct = pd.factorize(numbers)
    place = places.to_numpy()
    bits = np.zeros((len(distinct), place.max(initial=0) // 8 + 1), np.uint8)
    np.bitwise_or.at(bits, (row, place // 8), (1 << place % 8).astype(np.uint8))
    return {number: own.tobytes().rstrip(b"\0") for number, own in zip(distinct.tolist(), bits, strict=True)}
