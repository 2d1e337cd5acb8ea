import pytest
from hypothesis import given
from hypothesis import strategies as st

from commfind.errors import CommfindError
from commfind.organisations import known
from commfind.organisations.aliases import read_aliases
from commfind.organisations.naming import Mention
from commfind.schema.record import Affiliation
from tests.organisations.named import funders, institutions, names

ONE_INSTITUTION = [
    ["University of Eschenbrück, Germany", "Univ Eschenbruck, Germany", "Universität Eschenbrueck, Germany"],
    ["University of Thornwick, UK", "Thornwick University, England", "The University of Thornwick"],
    ["Ansel University, USA", "Ansel University School of Medicine, USA", "Roe College of Ansel University, USA"],
    ["Olkeri Antiquities Authority, Kenya", "Olkeri Antiqu Author, Dept Coins, Kenya"],
    ["Valmorin Marine Institute (VMI), France", "Team Kelp, VMI, France"],
    ["University of California, Los Angeles, USA", "UCLA, USA", "Univ Calif Los Angeles, Los Angeles, CA 90095 USA"],
    ["Latvian Academy of Sciences, Latvia", "Academy of Sciences of Latvia, Latvia"],
]  # fmt: skip
NAMESAKES = [
    ["University of Thornwick, UK", "Thornwick University, Canada"],
    ["University of Ansel, USA", "Ansel University, USA", "Ansel State University, USA"],
    ["Institute of Physics, Norrvika, Sweden", "Institute of Physics, Ekhamra, Sweden"],
    ["University of Texas, Austin, TX", "University of Texas, El Paso, TX"],
    ["Aozawa University, Japan", "Aozawa University of Technology School of Design, Japan"],
    ["Norrvika University, Sweden", "Norrvika University College, Sweden"],
]


@pytest.mark.parametrize("addresses", ONE_INSTITUTION)
def test_the_spellings_of_an_institution_merge(addresses):
    [name] = set(institutions(*addresses))
    assert name


@pytest.mark.parametrize("addresses", NAMESAKES)
def test_institutions_with_like_names_stay_apart(addresses):
    assert len(set(institutions(*addresses)) - {None}) == len(addresses)


def test_namesakes_are_named_with_their_countries():
    found = institutions("Trinity Hall College, Ireland", "Trinity Hall College, Canada")
    assert found == ["Trinity Hall College (Ireland)", "Trinity Hall College (Canada)"]


def test_the_sources_name_passes_to_addresses_that_lack_it():
    named = Affiliation("Univ Lindenfurt, Dept Hist, Germany", "Otto Roe University of Lindenfurt")
    assert set(institutions(named, "Univ Lindenfurt, Germany")) == {"Otto Roe University of Lindenfurt"}


def test_ids_overrule_names():
    first, renamed, other_source, second = institutions(
        Affiliation(None, "Mercy Hospital", "ror:01", "US"),
        Affiliation(None, "Mercy Hospital", "ror:01", "United States"),
        Affiliation(None, "Mercy Hospital", "grid:7", "US"),
        Affiliation(None, "Mercy Hospital", "ror:02", "US"),
    )
    assert first == renamed == other_source != second
    old, new = (Affiliation(None, name, "ror:03", "SE") for name in ("Ekhamra College", "Norrvika University"))
    assert len(set(institutions(old, new))) == 1


def test_a_town_is_no_institution():
    found = institutions("Ekhamra, Sweden", "Zymora, Sweden", *["Roe Museum, Ekhamra, Sweden"] * 2)
    assert found == [None, "Zymora", "Roe Museum", "Roe Museum"]


def test_the_spellings_of_a_funder_merge_and_its_namesakes_do_not():
    expected = {
        "National Science Foundation": [
            "NSF", "US National Science Foundation (NSF)", "U.S. National Science Foundation [BCS-123456]",
            "National Science Foundation Graduate Research Fellowship", "Division Of Tides Funding Source: NSF",
            "Division Of Tides",
        ],
        "Swiss National Science Foundation": ["Swiss National Science Foundation", "SNSF"],
        "National Natural Science Foundation of China": ["NSF of China", "Natural Science Foundation of China, NSFC"],
        "National Science Foundation of Sri Lanka": ["National Science Foundation of Sri Lanka"],
        "Australian Research Council": ["Australian Research Council (ARC)"],
        "Agricultural Research Council (ARC)": ["Agricultural Research Council (ARC)"],
        "Arts and Humanities Research Council": ["AHRC Funding Source: UKRI"],
        "Halden Trust": ["Halden Trust", "Halden Trust", "Halden Trust (HT)", "HT", "Grant from the Halden Trust"],
    }  # fmt: skip
    pairs = [(spelling, name) for name, spellings in expected.items() for spelling in spellings]
    assert funders(*(spelling for spelling, _ in pairs)) == [name for _, name in pairs]


def test_a_ministry_without_a_country_is_that_of_the_authors():
    written = [Mention("Ministry of Culture", country=country) for country in ("Peru", "Latvia")]
    in_peru, in_latvia, peruvian = funders(*written, Mention("Peruvian Ministry of Culture", country="France"))
    assert in_peru == peruvian != in_latvia


def test_a_rare_short_name_joins_its_trust():
    assert set(funders("Halden", "the Halden Trust", *["Halden Trust"] * 5)) == {"Halden Trust"}


def test_a_name_says_where_its_country_is_only_the_authors():
    written = [Mention("Ministry of Culture", country=country) for country in ("Peru", "Latvia")]
    assert funders(*written) == ["Ministry of Culture (authors in Peru)", "Ministry of Culture (authors in Latvia)"]


def test_every_spelling_of_a_well_known_organisation_leads_to_it():
    spellings = [(spelling, each.name) for each in known.all_known() for spelling in each.spellings]
    assert funders(*(spelling for spelling, _ in spellings)) == [name for _, name in spellings]


def test_journals_merge_only_by_case_and_punctuation():
    written = ["SOIL & WATER", "Soil and Water", "Soils and Water"]
    assert names("journal", list(map(Mention, written))) == ["Soil and Water", "Soil and Water", "Soils and Water"]


@given(st.permutations([address for group in (*ONE_INSTITUTION, *NAMESAKES) for address in group]))
def test_names_do_not_depend_on_order(addresses):
    in_order = sorted(addresses)
    assert dict(zip(addresses, institutions(*addresses), strict=True)) == dict(
        zip(in_order, institutions(*in_order), strict=True)
    )


def test_an_alias_merges_splits_and_leaves_out():
    aliases = [("nsf", "Norrvika Sports Fund"), ("Old Lantern Fund", "Lantern Trust"), ("Open Access Deal", "")]
    written = ["NSF", "National Science Foundation", "Old Lantern Fund", "Lantern Trust", "Open Access Deal"]
    expected = ["Norrvika Sports Fund", "National Science Foundation", "Lantern Trust", "Lantern Trust", None]
    assert funders(*written, aliases=aliases) == expected


def test_an_alias_for_a_name_moves_all_its_spellings():
    found = funders("NSF", "US National Science Foundation", aliases=[("National Science Foundation", "US NSF")])
    assert found == ["US NSF", "US NSF"]


def test_an_alias_chooses_the_part_of_an_address():
    address = "Roe Laboratory, Ansel University, USA"
    assert institutions(address) == ["Ansel University"]
    assert institutions(address, aliases=[("Roe Laboratory", "Roe Lab")]) == ["Roe Lab"]


def test_aliases_follow_each_other_and_must_not_contradict():
    assert read_aliases([("A", "B"), ("B", "C"), ("c", "C")]) == {"a": "C", "b": "C", "c": "C"}
    with pytest.raises(CommfindError, match="two names"):
        read_aliases([("A", "B"), ("a", "C")])
    with pytest.raises(CommfindError, match="back to itself"):
        read_aliases([("A", "B"), ("B", "A")])
