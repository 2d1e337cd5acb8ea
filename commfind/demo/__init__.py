"""A seeded synthetic corpus with planted communities. Every article, author and organisation in it is invented."""

import csv
import io
import os
import random
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from commfind.demo.backing import describe, invent_backing
from commfind.errors import CommfindError
from commfind.files import LocalFiles, absolute, is_remote
from commfind.store.folder import claim
from commfind.written import Writer

_TITLES = (
    "{0} and {1}",
    "The role of {1} in {0}",
    "{0}: new evidence from {1}",
    "From {1} to {0}",
    "{1} and {2}, with a note on {3}",
    "{3} in studies of {0}",
    "Is {1} related to {2}?",
)
_SENTENCES = (
    "We study {} in relation to {}.",
    "Previous work on {} did not consider {}.",
    "Our results show that {} is associated with {}.",
    "We also compare {} with {}.",
)
_SYLLABLES = (
    "al",
    "ber",
    "cor",
    "dan",
    "el",
    "fen",
    "gar",
    "hol",
    "is",
    "jor",
    "kel",
    "lin",
    "mor",
    "nov",
    "or",
    "pel",
)
_ENDINGS = ("ane", "ec", "ford", "ini", "mann", "ova", "sen", "ton", "uez", "wick")


@dataclass
class Article:
    id: str
    year: int
    title: str
    abstract: str
    authors: list[str]
    subject: str
    planted: str | None
    """The theme of its community; None for an article of the background."""
    head: str
    """The head of the laboratory that wrote it."""
    phrases: list[str]
    """Those that its keywords are taken from."""
    references: set[str] = field(default_factory=set)


def make_corpus(seed: int = 2021) -> list[Article]:
    """24 communities of 40 to 130 articles in four fields, and loosely linked articles around them."""
    rng, articles = random.Random(seed), list[Article]()
    surnames = [(a + b + end).title() for a in _SYLLABLES for b in _SYLLABLES for end in _ENDINGS if a != b]
    names = (f"{surname}, {rng.choice('ABCDEFGHJKLMNPRST')}." for surname in rng.sample(surnames, len(surnames)))

    def write(count: int, subject: str, theme: str | None, phrases: list[str], general: list[str]) -> list[Article]:
        labs = [[next(names) for _ in range(rng.randint(6, 12))] for _ in range(max(2, count // 18))]
        start, written = rng.randint(1992, 2006), list[Article]()
        for year in sorted(round(rng.triangular(start, start + 18)) for _ in range(count)):
            title = rng.choice(_TITLES).format(
                theme or rng.choice(general), *rng.sample(phrases, 2), rng.choice(general)
            )
            pool = [*phrases, *general, *([theme] * 3 if theme else [])]
            abstract = " ".join(sentence.format(*rng.sample(pool, 2)) for sentence in _SENTENCES)
            lab = rng.choice(labs)
            team = [*rng.sample(lab[1:], rng.randint(1, 3)), lab[0]]
            guest = [rng.choice(rng.choice(articles).authors)] if articles and rng.random() < 0.06 else []
            number = f"D{len(articles) + len(written) + 1:05}"
            title, keywords = title[0].upper() + title[1:], [theme, *phrases, *general[:2]] if theme else general
            written.append(Article(number, year, title, abstract, team + guest, subject, theme, lab[0], keywords))
        articles.extend(written)
        return written

    for subject, words in tomllib.loads(Path(__file__).with_name("topics.toml").read_text(encoding="utf-8")).items():
        for theme, *phrases in words["topics"]:
            _cite_within(write(rng.randint(40, 130), subject, theme, phrases, words["general"]), rng.randint(4, 9), rng)
        for _ in range(10):
            _cite_within(write(rng.randint(4, 16), subject, None, words["general"], words["general"]), 2, rng)
    for article in articles:
        for other in rng.sample(articles, 10):
            if other.year < article.year and rng.random() < (0.5 if other.subject == article.subject else 0.02):
                article.references.add(other.id)
    return articles


def _cite_within(group: list[Article], references: int, rng: random.Random) -> None:
    """Each article cites earlier ones, and the much cited most of all."""
    cited = group[:1] * 4
    for article in group[1:]:
        chosen = rng.choices(cited, k=references)
        article.references |= {other.id for other in chosen}
        cited += [*chosen, article]


def write_corpus(out: str | os.PathLike[str], say: Callable[[str], None]) -> dict[str, str]:
    """Put the corpus into the run's folder as three CSV files, and return their paths by role."""
    folder, files, corpus = absolute(out), LocalFiles(), make_corpus()
    if is_remote(folder):
        raise CommfindError(f"The demo writes to this machine, and {folder} is remote. Choose a local --out folder.")
    claim(folder, files)
    backings = {a.head: invent_backing(a.subject, a.planted, a.head) for a in corpus}
    # An author's first article is from their own laboratory, whose address they keep as a guest of others.
    addresses = {author: backings[a.head].address for a in reversed(corpus) for author in a.authors}
    tables: dict[str, list[tuple[object, ...]]] = {
        "citations": [("citing", "cited"), *((a.id, cited) for a in corpus for cited in sorted(a.references))],
        "articles": [
            ("id", "year", "title", "abstract", "subjects", "journal", "keywords", "funders"),
            *(
                (a.id, a.year, a.title, a.abstract, a.subject, *describe(a.id, a.subject, backings[a.head], a.phrases))
                for a in corpus
            ),
        ],
        "authorships": [
            ("article_id", "position", "author_name", "affiliation"),
            *((a.id, place, name, addresses[name]) for a in corpus for place, name in enumerate(a.authors, 1)),
        ],
    }
    paths = {role: f"{folder}/corpus/synthetic-{role}.csv" for role in tables}
    for role, rows in tables.items():
        csv.writer(text := io.StringIO()).writerows(rows)
        Writer(files, say).write(paths[role], text.getvalue().encode(), is_result=False)
    return paths
