"""Choosing a portfolio's articles: those of a funder, an institution or a country, or those on a list."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process

from commfind.errors import CommfindError
from commfind.folding import folded
from commfind.ingest.id_lists import Entry, read_entries
from commfind.ingest.linking.identifiers import ROUNDED, canonical_id
from commfind.organisations.addresses import exact_form
from commfind.organisations.lookup import means_all_campuses
from commfind.results import organisations
from commfind.results.groups import IS_RECORD
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.tables import Role

type Names = str | Sequence[str]
type Articles = str | os.PathLike[str] | Iterable[str]

_SUGGESTIONS = 5
_SEARCHED_FOR_SUGGESTIONS = 20_000
_DOI = re.compile(r"10\.\d{4,9}/\S*[^\s.,;]")


@dataclass(frozen=True)
class Missing:
    """An entry of the list that is not in the portfolio."""

    line: int
    entry: str
    reason: str


@dataclass(frozen=True)
class Selection:
    name: str
    """What to call the portfolio. It never holds a folder's name."""
    article_ids: list[str]
    """Its records, each once and in order."""
    role: Role | None = None
    """The role of the organisations that it was chosen by; None for a list."""
    entries: int = 0
    """How many entries the list has."""
    not_found: list[Missing] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def select_articles(
    run: Run, *, articles: Articles | None = None, funder: Names = (), institution: Names = (), country: Names = ()
) -> Selection:
    """The records that one of the arguments stands for. `articles` is a file, or the DOIs and ids themselves."""
    by_role = {Role.FUNDER: funder, Role.INSTITUTION: institution, Role.COUNTRY: country}
    given = {role: [names] if isinstance(names, str) else list(names) for role, names in by_role.items() if names}
    if len(given) + (articles is not None) != 1:
        raise CommfindError("Choose the portfolio in one way: by articles, by funder, by institution or by country.")
    if articles is None:
        return _of_organisations(run, *given.popitem())
    if isinstance(articles, str | os.PathLike):
        return _of_list(run, os.path.basename(articles), read_entries(os.fspath(articles)))
    texts = map(str, articles)
    return _of_list(run, "the listed articles", [Entry(line, [text], text) for line, text in enumerate(texts, 1)])


def _of_organisations(run: Run, role: Role, typed: list[str]) -> Selection:
    organisations.require(run, role)
    chosen, alike = list[str](), list[str]()
    for text, names in organisations.organisations_named(run, role, typed).items():
        exact = [name for name in names if exact_form(name) == exact_form(text)]
        meant = names if role == Role.INSTITUTION and means_all_campuses(text) else exact or names[:1]
        if not names:
            raise CommfindError(f"This run has no {role} {text!r}. {_suggestions(run, role, text)}")
        if not exact and len(meant) < len(names):
            raise CommfindError(f"{text!r} may be {_listed(names)}. Give one of these names, or several.")
        chosen += meant
        alike += names
    chosen = list(dict.fromkeys(chosen))
    notes = [] if role == Role.COUNTRY else _left_out(run, role, typed, set(alike), set(chosen))
    return Selection("; ".join(chosen), organisations.articles_of(run, role, chosen), role, notes=notes)


def _left_out(run: Run, role: Role, typed: list[str], alike: set[str], chosen: set[str]) -> list[str]:
    """A note on the namesakes, and on the longer names that hold a typed one. The user may want them too."""
    found = organisations.in_corpus(run, role, _SEARCHED_FOR_SUGGESTIONS)
    padded = " " + found["name"].map(exact_form) + " "
    holds = padded.str.contains("|".join(f" {re.escape(exact_form(text))} " for text in typed))
    others = found[(holds | found["name"].isin(alike)) & ~found["name"].isin(chosen)]
    listed = [f"{row.name} ({row.articles:,})" for row in others.head(_SUGGESTIONS).itertuples()]
    more = f"; and {len(others) - len(listed):,} more" if len(others) > len(listed) else ""
    return [f"Not included, though named alike: {'; '.join(listed)}{more}."] if listed else []


def _suggestions(run: Run, role: Role, text: str) -> str:
    names = organisations.in_corpus(run, role, _SEARCHED_FOR_SUGGESTIONS)["name"].tolist()
    close = process.extract(text, names, scorer=fuzz.WRatio, processor=folded, limit=_SUGGESTIONS, score_cutoff=87)
    if close:
        return f"Did you mean {_listed([name for name, _, _ in close])}?"
    return f"Those with most records are {'; '.join(names[:_SUGGESTIONS])}."


def _listed(names: Sequence[str]) -> str:
    return " or ".join(map(repr, names))


def _of_list(run: Run, name: str, entries: Sequence[Entry]) -> Selection:
    keys = [[key for text in entry.ids for key in _keys(text)] for entry in entries]
    wanted = sorted({key for its in keys for key in its})
    merged = run.rows(tables.MERGED_IDS, record_id=wanted)
    by_doi = run.rows(tables.ARTICLES, "article_id doi", IS_RECORD, doi=wanted).sort_values("article_id")
    same_as = dict(zip(merged["record_id"], merged["article_id"], strict=True))
    same_as |= zip(by_doi["doi"], by_doi["article_id"], strict=True)
    stored = run.rows(tables.ARTICLES, "article_id has_record", article_id=sorted({*wanted, *same_as.values()}))
    records = set(stored["article_id"][stored["has_record"].ne(False)])
    only_cited = set(stored["article_id"]) - records

    found, missing = set[str](), list[Missing]()
    for entry, its in zip(entries, keys, strict=True):
        if article := next((each for key in its for each in (key, same_as.get(key)) if each in records), None):
            found.add(article)
        else:
            missing.append(Missing(entry.line, entry.text, _reason(its, only_cited)))
    repeated = len(entries) - len(missing) - len(found)
    notes = [f"Entries that repeat an article, which counts once: {repeated:,}."] if repeated else []
    return Selection(name, sorted(found), None, len(entries), missing, notes)


def _keys(text: str) -> list[str]:
    """The text as an id, and any DOI inside it, as in a publisher's link or a whole reference."""
    return [canonical_id(text), *_DOI.findall(text.lower())] if text.strip() else []


def _reason(keys: Sequence[str], only_cited: set[str]) -> str:
    if not keys:
        return "the row has no DOI or id"
    if only_cited.intersection(keys):
        return "the corpus cites it, but has no record of it"
    if any(re.match(ROUNDED, key) for key in keys):
        return "a spreadsheet has rounded this id"
    return "not in the corpus"
