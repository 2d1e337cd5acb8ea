import pytest

from commfind.results.organisations import coverage, organisation_columns, organisations_named
from commfind.schema.table import GroupKind
from commfind.schema.tables import Role
from tests.tiny_run import tiny_run

_CAMPUSES = ["University of California, Los Angeles", "University of California, Merced"]


@pytest.mark.parametrize(
    ("role", "typed", "names"),
    [
        (Role.INSTITUTION, "thornwick university", ["Univ Thornwick"]),
        (Role.INSTITUTION, "Dept. of Law, University of Thornwick, Thornwick, UK", ["Univ Thornwick"]),
        (Role.INSTITUTION, "University of Thornwick, Canada", []),
        (Role.INSTITUTION, "Roe School of Law at Ansel University", ["Ansel University"]),
        (Role.INSTITUTION, "Olkeri Antiquities Authority", ["Olkeri Antiqu Author"]),
        (Role.INSTITUTION, "University of California at Los Angeles", _CAMPUSES[:1]),
        (Role.INSTITUTION, "University of California", _CAMPUSES),
        (Role.INSTITUTION, "Trinity Hall College", ["Trinity Hall College (Canada)", "Trinity Hall College (Ireland)"]),
        (Role.INSTITUTION, "Trinity Hall College (Ireland)", ["Trinity Hall College (Ireland)"]),
        (Role.INSTITUTION, "", []),
        (Role.FUNDER, "nsf", ["National Science Foundation"]),
        (Role.FUNDER, "SNSF", ["Swiss National Science Foundation"]),
        (Role.FUNDER, "National Science Foundation of China", []),
        (Role.FUNDER, "HMT", ["Halden Medical Trust (HMT)"]),
        (Role.COUNTRY, "uk", ["United Kingdom"]),
        (Role.COUNTRY, "Peru", []),
    ],
)
def test_a_typed_name_finds_what_it_may_mean(run, role, typed, names):
    assert organisations_named(run, role, [typed]) == {typed: names}


def test_a_groups_columns_say_how_many_records_have_the_field(run):
    table = organisation_columns(run.of_kind(GroupKind.TOPIC), [2, 4], 5)
    assert table["funders"][0] == "National Science Foundation (2; ×1.3) | Halden Medical Trust (HMT) (1; ×2.0)"
    assert table["with_funder"].tolist() == [3, 0]
    assert table["with_journal"].isna().all()
    assert coverage(run).set_index("role").loc["funder"].tolist() == [5, 6, 15]


def test_a_run_without_organisations_gives_empty_results(tmp_path):
    old = tiny_run(tmp_path)
    assert coverage(old).empty
    assert organisation_columns(old, [1], 3).drop(columns="cluster").isna().all(axis=None)
    assert organisations_named(old, Role.INSTITUTION, ["UCLA"]) == {"UCLA": []}
