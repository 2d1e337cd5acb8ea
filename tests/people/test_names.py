"""Names and who they belong to, without Spark. All names and ids here are invented."""

from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commfind.people.identity.spellings import Spelling, find_people
from commfind.people.names import parse_name


def people(*bylines):
    """The author id of each name, or of each (id, name), of one surname."""
    pairs = [(None, byline) if isinstance(byline, str) else byline for byline in bylines]
    return find_people("doe", [Spelling(id_, name, parse_name(name).given) for id_, name in pairs])


@pytest.mark.parametrize(
    "ways",
    [
        ["Doe, John", "DOE, JOHN", "John Doe", "JOHN DOE", "John Doe, Jr.", "Doe Jr., John", " Doe ,John (Jack)"],
        ["Doe, J.-B.", "J. -B. Doe", "Doe J.B.", "Doe JB", "DOE, JB", "JB Doe", "J.B.Doe", "J.~B.~Doe"],
        ["Röll, D", 'D. R\\"oll', 'D. R{\\"o}ll', "Roell D.", "Roll, D.", "Ro\u0308ll, D"],
        ["Šoe, Ł.", "{\\L}. \\v{S}oe", "L. \\v Soe"],
        ["de la Roe, M", "M. de la Roe", "De La Roe M.", "Delaroe, M"],
        ["O'Roe, Yu. F.", "Y. F. O’Roe"],
        ["王伟", "王, 伟", "王 伟"],
    ],
)
def test_ways_to_write_one_name(ways):
    (name,) = {parse_name(way) for way in ways}
    assert name is not None


@pytest.mark.parametrize("written", ["[Anonymous]", "[No author name available]", "et al.", ", .", "-"])
def test_stand_ins_are_nobody(written):
    assert parse_name(written) is None


@pytest.mark.parametrize(
    "expected",
    [
        [["Doe, John", "DOE, JOHN"], ["Doe, Jack"], ["Doe, J"]],
        [["Doe, AB", "Doe, A. Ben", "Doe, A. Ben, I", "Doe, A"]],
        [["Doe, John", "Doe, JA", "Doe, J"]],
        [["Doe, John"], ["Doe, JA"], ["Doe, JB"]],
        [["Doe, John A.", "Doe, JA"], ["Doe, John B."], ["Doe, John"]],
        [["Doe, Jian-Hua", "Doe, Jianhua", "Doe, Jian Hua", "Doe, JH"], ["Doe, Jun"]],
        [["Doe, Jian-Hua"], ["Doe, Jian"]],
        [["Doe, Paul"], ["Doe, Paula"]],
        [["Doe, Ian", "DOE, IAN"], ["Doe, Ida"]],
    ],
)
def test_spellings_merge_where_that_is_unambiguous(expected):
    names, found = [name for person in expected for name in person], defaultdict(list)
    for name, person in zip(names, people(*names), strict=True):
        found[person].append(name)
    assert list(found.values()) == expected


def test_an_id_carries_over_unless_two_claim_the_name():
    assert people(("1", "Doe, J."), "Doe, John") == ["1", "1"]
    assert people(("1", "Doe, John"), ("2", "Doe, John"), "Doe, John") == ["1", "2", "name:doe.john"]
    assert people(("1", "Doe, John"), ("2", "Doe, J"), "DOE, JOHN") == ["1", "2", "1"]


def test_ids_of_different_schemes_are_one_person_only_without_a_rival():
    assert people(("scopus:1", "Doe, J"), ("orcid:7", "Doe, John")) == ["orcid:7", "orcid:7"]
    rivals = ["scopus:1", "scopus:2", "orcid:7"]
    assert people(*((id_, "Doe, John") for id_ in rivals)) == rivals


NAMES = st.lists(st.sampled_from(["J.", "John", "Jack", "JA", "Jo-Al", "Jo", "Al"]), min_size=1, max_size=2).map(
    lambda given: f"Doe, {' '.join(given)}"
)


@given(st.lists(st.tuples(st.sampled_from([None, None, "1", "2", "orcid:3"]), NAMES), max_size=8))
def test_order_does_not_matter_and_ids_of_one_scheme_stay_apart(bylines):
    found = people(*bylines)
    assert people(*bylines[::-1]) == found[::-1]
    assert all(who in (id_, "orcid:3") for (id_, _), who in zip(bylines, found, strict=True) if id_)


@given(st.text(alphabet="aB -.,\\{}(é王'", max_size=12))
def test_any_text_is_somebody_or_nobody(written):
    name = parse_name(written)
    assert name is None or people(written)[0].startswith("name:")
