"""What is known about one work. Readers, merging, settings, the stored tables and the manual all follow from this.

To add a field, declare it in `Record`, and fill it in the readers whose format has it. Absent text is empty.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from commfind.schema.fields import About, fields_of


class Affiliation(NamedTuple):
    text: str | None = None
    """The address as written."""
    institution: str | None = None
    """The source's own name for the institution, if it has one beside the address."""
    institution_id: str | None = None
    """A ROR id or the source's own id, without its URL."""
    country: str | None = None


class Byline(NamedTuple):
    """One author of one work. A byline without id and name holds the affiliations of no particular author."""

    author_id: Annotated[str | None, About("The author's id in the source.", "authorid auid orcid")] = None
    author_name: Annotated[
        str | None, About("The author's name as written.", "authorname author authordisplayname fullname name")
    ] = None
    position: Annotated[
        int | str | None,
        About(
            "The author's place in the byline.",
            "position authorposition authororder authorseq authorsequencenumber seq order",
        ),
    ] = None
    email: Annotated[
        str | None, About("The e-mail address, which serves only to tell who is who.", "email emailaddress authoremail")
    ] = None
    affiliations: Annotated[Sequence[Affiliation], About("The author's addresses and institutions.")] = ()


class Funder(NamedTuple):
    name: str | None = None
    id: str | None = None
    """A ROR id, a funder DOI or the source's own id, without its URL."""


class Reference(NamedTuple):
    name: str | None
    """The id that the cited work gets if it has no record. A placeholder for an unknown work has none."""
    keys: Sequence[str]
    """The keys by which it may find a record."""
    text: str | None = None
    """The reference as written."""
    likeness: str | None = None
    """What it shares with other spellings of the same reference."""


@dataclass(kw_only=True)
class Record:
    """A reader may give a number as text, as its format writes it."""

    id: Annotated[
        str,
        About(
            "The article's id.",
            "id articleid paperid workid documentid docid publicationid pubid "
            "pmid eid ut nodeid node article paper doi paperdoi articledoi",
        ),
    ]
    year: Annotated[
        int | str,
        About(
            "The year of publication.",
            "year publicationyear pubyear yearpublished py date publicationdate pubdate published",
        ),
    ] = ""
    title: Annotated[str, About("The title.", "title articletitle papertitle documenttitle displayname")] = ""
    abstract: Annotated[str, About("The abstract.", "abstract abstracttext summary")] = ""
    doi: Annotated[
        str, About("The DOI. It is stored in lower case and without a URL prefix.", "doi paperdoi articledoi")
    ] = ""
    type: Annotated[str, About("The document type.", "type documenttype doctype publicationtype")] = ""
    language: Annotated[str, About("The language. It is stored as a code such as `en`.", "language lang")] = ""
    subjects: Annotated[
        Sequence[str],
        About("The subject codes or names.", "subjects subject subjectcodes asjc categories category", pooled=True),
    ] = ()
    journal: Annotated[
        str, About("The journal or other source.", "journal journaltitle journalname sourcetitle venue")
    ] = ""
    keywords: Annotated[Sequence[str], About("The authors' keywords.", "keywords keyword authorkeywords")] = ()
    times_cited: Annotated[
        int | str, About("How often the source database has seen it cited.", "timescited citationcount citedbycount")
    ] = ""
    funders: Annotated[Sequence[Funder], About("The funders.", "funders funder fundingorganisations")] = ()
    references: Annotated[
        Sequence[Reference],
        About(
            "The works that it cites.", "references citedreferences referenceids referencedois referencelist refs cites"
        ),
    ] = ()
    bylines: Annotated[Sequence[Byline], About("Its authors, in order.")] = ()


RECORD_FIELDS = fields_of(Record)
BYLINE_FIELDS = fields_of(Byline)
ARTICLE_FIELDS = [field for field in RECORD_FIELDS if field.name not in ("id", "references", "bylines")]
"""The fields that are columns of the table `articles`. References and bylines have tables of their own."""
