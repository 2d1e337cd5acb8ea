import pyarrow as pa
import pytest

from commfind.organisations import frames, leading
from commfind.schema import tables
from tests.frames import frame, rows


def test_organisations_are_counted_once_a_record_and_against_those_that_name_any(spark):
    def byline(article, position, *addresses):
        return {"article_id": article, "position": position, "affiliations": [{"text": text} for text in addresses]}

    ansel, olkeri = "Dept of Law, Ansel University, USA", "Olkeri Museum, Kenya"
    bylines = [
        byline("a", 1, ansel, "Ansel Univ, Dept Art, USA"),
        byline("a", 2, ansel, olkeri) | {"author_name": "Poe, Bo"},
        byline("b", None, ansel),
        byline("d", None, olkeri) | {"author_name": "Roe, Ann"},
        byline("e", 1, "Department of Art, Kenya"),
    ]
    articles = [
        {"article_id": "a", "funders": [{"name": "NSF"}, {"name": "National Science Foundation"}], "journal": "Soil"},
        *({"article_id": article} for article in "bcde"),
    ]
    records = spark.createDataFrame(pa.Table.from_pylist(articles, tables.ARTICLES.arrow))
    addresses = frames.addresses_of(spark.createDataFrame(pa.Table.from_pylist(bylines, tables.BYLINES.arrow)))
    read = frames.read_addresses(addresses, {}).localCheckpoint()
    located = addresses.join(read, on="affiliation")
    of_articles = frames.mentions_of_articles(records, located)
    named = frames.name_mentions(read, of_articles, {}).localCheckpoint()
    affiliations = frames.affiliations(located, named).localCheckpoint()
    assert rows(affiliations.dropna(subset="signed_as").select("article_id", "signed_as")) == [("d", "Roe, Ann")]
    assert set(rows(affiliations.drop("signed_as"))) == {
        ("a", 1, "Ansel University", "United States"),
        ("a", 2, "Ansel University", "United States"),
        ("a", 2, "Olkeri Museum", "Kenya"),
        ("b", None, "Ansel University", "United States"),
        ("d", None, "Olkeri Museum", "Kenya"),
        ("e", 1, None, "Kenya"),
    }

    found = frames.article_organisations(affiliations, of_articles, named, records).localCheckpoint()
    members = frame(spark, "article_id string, cluster int", ("a", 1), ("b", 1), ("c", 1))
    numbers = leading.numbered(leading.corpus_counts(found, records)).localCheckpoint()
    lists = leading.organisation_lists(found, numbers, records)
    leaders = leading.leading_organisations(lists, numbers, members, leaders=1)
    assert rows(leaders.select("role", "name", "articles", "known", "records", "lift")) == [
        ("country", "United States", 2, 2, 3, pytest.approx(1 / (2 / 4))),
        ("funder", "National Science Foundation", 1, 1, 3, 1),
        ("institution", "Ansel University", 2, 2, 3, pytest.approx(1 / (2 / 3))),
        ("journal", "Soil", 1, 1, 3, 1),
    ]
