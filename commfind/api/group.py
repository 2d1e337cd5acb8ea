"""One area, topic or community of a stored run, for Python and notebooks."""

from functools import cached_property

import pandas as pd

from commfind.api.notebook import notebook_html
from commfind.outputs import wording
from commfind.results import descriptions
from commfind.results.groups import articles_by_year, group_table
from commfind.results.neighbours import neighbours
from commfind.results.organisations import leading_organisations
from commfind.results.reader import Run

_ALL = 2**31 - 1
_SHOWN = 10


class Group:
    """What `commfind show` prints of a group, as pandas tables. Each is read on first use."""

    def __init__(self, run: Run, number: int) -> None:
        self._run, self.number = run, number
        self.facts: pd.Series = group_table(run, [number]).iloc[0].drop("cluster")
        """Its row in the table of its kind."""

    @property
    def label(self) -> str:
        return str(self.facts["label"])

    @cached_property
    def articles(self) -> pd.DataFrame:
        """Its articles by rank. A cluster without an internal citation has no ranks, and so no rows."""
        return _own(descriptions.leading_articles(self._run, [self.number], _ALL))

    @cached_property
    def authors(self) -> pd.DataFrame:
        """Its authors by rank."""
        return _own(descriptions.leading_authors(self._run, [self.number], _ALL))

    @cached_property
    def outside_works(self) -> pd.DataFrame:
        """The works without a record that it cites most."""
        return _own(descriptions.outside_works(self._run, [self.number], _ALL))

    @cached_property
    def organisations(self) -> pd.DataFrame:
        """Its leading institutions, countries, funders and journals."""
        return _own(leading_organisations(self._run, [self.number], _ALL))

    @cached_property
    def neighbours(self) -> pd.DataFrame:
        """The other groups of its kind, by their citations with it."""
        found = _own(neighbours(self._run, [self.number], _ALL))
        return found.assign(label=descriptions.labels(self._run, found["other"]))

    @cached_property
    def years(self) -> pd.DataFrame:
        """Its articles in each year, and their share of that year's records."""
        return _own(articles_by_year(self._run, [self.number]))

    def __repr__(self) -> str:
        return f"<{self._run.kind} {self.number}: {self.label} ({wording.counted(self.facts['size'], 'article')})>"

    def _repr_html_(self) -> str:
        facts = self.facts.dropna()
        return notebook_html(
            f"{self._run.kind.title()} {self.number}: {self.label}",
            f"{wording.counted(facts['size'], 'article')}. {facts.get('keywords', '')}",
            f"{wording.growth(facts)}: {wording.growth_figures(facts)}" if "growth" in facts else "",
            self.articles.head(_SHOWN)[["tier", "citations", "year", "title"]],
            self.outside_works[["citations", "work"]],
            self.authors.head(_SHOWN)[["tier", "articles", "author_name"]],
        )


def _own(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.drop(columns="cluster").reset_index(drop=True)
