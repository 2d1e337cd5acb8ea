"""The institutions, countries and funders behind the articles."""

from enum import StrEnum

from commfind.schema.table import declare
from commfind.schema.tables.columns import ARTICLE, GROUP


class Role(StrEnum):
    """The ways in which an organisation stands behind an article. Countries and journals are counted like them."""

    INSTITUTION = "institution"
    COUNTRY = "country"
    FUNDER = "funder"
    JOURNAL = "journal"


_ROLE = ("role", "string", "`institution`, `country`, `funder` or `journal`.")
_NAME = ("name", "string", "Its name, as in `affiliations` and `fundings`. No two of one role have the same.")

AFFILIATIONS = declare(
    "affiliations", "institution of an author on an article", "article_id position signed_as institution country",
    ARTICLE,
    ("position", "int", "The author's place in the byline; null where the source gives none, or names no author."),
    ("institution", "string", "The institution; null where the address gives only a country."),
    ("country", "string", "The country's usual English name; null where the address gives none."),
    ("signed_as", "string", "For an author without a position: their printed name, or else their id."),
)  # fmt: skip
FUNDINGS = declare(
    "fundings", "funder of an article", "article_id funder", ARTICLE, ("funder", "string", "The funder.")
)
ARTICLE_ORGANISATIONS = declare(
    "article_organisations", "institution, country, funder or journal of a record", "article_id role name",
    ARTICLE, _ROLE, _NAME,
)  # fmt: skip
ORGANISATIONS = declare(
    "organisations", "institution, country, funder or journal", "role name",
    _ROLE,
    _NAME,
    ("articles", "int", "Its records in the corpus."),
    ("known", "int", "Records in the corpus that name any organisation in this role."),
    ("records", "int", "All records in the corpus."),
)  # fmt: skip
SPELLINGS = declare(
    "spellings", "way in which the input writes an institution, funder or journal", "role spelling name country",
    _ROLE,
    ("spelling", "string", "The name as written, without the rest of the address."),
    _NAME,
    ("country", "string", "The organisation's country, if known."),
    ("mentions", "bigint", "How often it is written so; 0 for a name that is only there to be searched for."),
    ("key", "string", "The starts of its words in alphabetical order, by which a name is looked up."),
)  # fmt: skip
LEADING_ORGANISATIONS = declare(
    "leading_organisations", "leading institution, country, funder or journal of a group", "cluster role rank",
    GROUP,
    _ROLE,
    ("rank", "int", "Its place in the group, from 1: by articles, then lift and name."),
    _NAME,
    ("articles", "int", "Its records in the group. A record counts once for each organisation that it names."),
    ("known", "int", "The group's records that name any organisation in this role."),
    ("records", "int", "All the group's records."),
    ("share", "double", "articles / known."),
    ("corpus_share", "double", "The same share in the whole corpus."),
    ("lift", "double", "share / corpus_share. At 2, it is twice as common in the group as in the corpus."),
    per_kind=True,
)  # fmt: skip
