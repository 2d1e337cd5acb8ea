"""Invented corpora, and who is who in them by the functions that Spark's tasks call."""

import random
from collections import defaultdict
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from commfind.people.identity import blocks, linking
from commfind.people.identity.clues import Articles, Rarity, hashes, with_words


@dataclass
class Paper:
    """`authors` are joined by `;`. One may be followed by `=id`, and all have the affiliation `at`."""

    id: str
    authors: str
    about: str = ""
    at: str | None = None
    cites: str = ""
    year: int = 2010
    email: str | None = None
    """The first author's."""

    def bylines(self):
        for position, author in enumerate(self.authors.split(";"), 1):
            name, _, id_ = author.strip().partition("=")
            yield position, id_ or None, name or None


def unrelated(count=40):
    """Papers that have nothing to do with any test, beside which its clues are rare."""
    pick = random.Random(count)

    def word():
        return "".join(pick.choices("bcdfglmnprstv", k=7)).title()

    return [
        Paper(f"other{n}", f"{word()}, Una", f"Study with {word()} {word()}", f"Dept {word()}, Univ {word()}", word())
        for n in range(count)
    ]


def identified(papers, seed=0):
    """The row of `linking.IDENTIFIED` for each byline. The seed shuffles the input."""
    rows = []
    for paper in papers:
        article = hashes([paper.id])[0]
        rows.append({"article": article, "year": paper.year, "text": paper.about, "cited": hashes(paper.cites.split())})
        rows += [
            {
                "article": article,
                "byline": hashes([f"{paper.id} {position}"])[0],
                "article_id": paper.id,
                "position": position,
                "source_id": id_,
                "written": name,
                "email_key": paper.email if position == 1 else None,
                "affiliation": paper.at,
            }
            for position, id_, name in paper.bylines()
        ]
    random.Random(seed).shuffle(rows)
    texts = dict.fromkeys(("article_id", "source_id", "written", "email_key", "affiliation", "text"), pa.string())
    numbers = dict.fromkeys(("article", "byline", "year", "position"), pa.int64())
    table = pa.Table.from_pylist(rows, pa.schema(texts | numbers | {"cited": pa.list_(pa.int64())}))
    rarity = Rarity.counted(Articles(with_words(table)).clue_counts(), len(papers))
    decisions = blocks.decide(Articles(with_words(table, rarity)).clue_rows(rarity), rarity)
    found = decisions.select(linking.IDENTIFIED_NAMES)
    if not len(links := decisions.select(["link", "person"]).drop_null()):
        return found
    linked = linking.linked(decisions.join(linking.families(links), "person", join_type="inner"))
    others = found.filter(~pc.field("byline").isin(linked["byline"].to_pylist()))
    return pa.concat_tables([others, linked], promote_options="permissive")


def people(papers, surname, seed=0):
    """The articles of each person whose name holds the surname, as a sorted list of texts such as `a b c`."""
    found = defaultdict(list)
    for row in identified(papers, seed).to_pylist():
        if surname in (row["written"] or ""):
            found[row["author_id"]].append(row["article_id"])
    return sorted(" ".join(sorted(articles)) for articles in found.values())
