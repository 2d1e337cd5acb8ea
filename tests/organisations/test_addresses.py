import pytest
from hypothesis import given
from hypothesis import strategies as st

from commfind.organisations.addresses import read_addresses
from commfind.organisations.countries import country_named


def read(text):
    [address] = read_addresses(text)
    return list(address.institutions), address.country


@pytest.mark.parametrize(
    ("text", "institutions", "country"),
    [
        ("Univ Thornwick, Dept Hist, Thornwick TW1 2AB, England.", ["Univ Thornwick"], "United Kingdom"),
        ("ANSEL STATE UNIV,DEPT PHYS,PORT ANSEL,PA 19104.", ["ANSEL STATE UNIV"], "United States"),
        ("Ansel Univ, Dept Phys, University Pk, PA 16802 USA", ["Ansel Univ"], "United States"),
        ("Hist Thornwick, Ctr Archaeol, Thornwick, Wales", ["Hist Thornwick"], "United Kingdom"),
        ("Inst Archaeol, Latvian Acad Sci, Riga, Latvia", ["Latvian Acad Sci"], "Latvia"),
        ("Ecology, Valmorin University, 12 rue Haute, 75005 Paris, France", ["Valmorin University"], "France"),
        ("Aozawa University, Faculty of Law, Aozawa, Japan", ["Aozawa University"], "Japan"),
        ("Université de Valmorin, CNRS UMR 5199, Valmorin, France", ["Université de Valmorin", "CNRS"], "France"),
        ("Ansel University and Larkspur University, USA", ["Ansel University", "Larkspur University"], "United States"),
        ("Ansel Health and Science University, Portland, OR", ["Ansel Health and Science University"], "United States"),
        ("Department of Law, Society and Media, Roe Business School, Sweden", ["Roe Business School"], "Sweden"),
        ("Ansel University School of Medicine, Kenya", ["Ansel University"], "Kenya"),
        ("Neuroscience, Zymora, Cedar Hollow, CA, USA", ["Zymora"], "United States"),
        ("University of California, Merced, CA 95343, USA", ["University of California, Merced"], "United States"),
        ("Surgery, University Hospital, Lindenfurt, Germany", ["University Hospital, Lindenfurt"], "Germany"),
        ("Olkeri Museum, Olkeri, Kenya. Electronic address: a.b@example.org.", ["Olkeri Museum"], "Kenya"),
        ("Research &amp; Design Institute of Olkeri, Kenya", ["Research & Design Institute of Olkeri"], "Kenya"),
        ("Ansel College, Atlanta, Georgia", ["Ansel College"], "United States"),
        ("Kartli University, Tbilisi, Georgia", ["Kartli University"], "Georgia"),
        ("Ansel University, Santa Fe, New Mexico", ["Ansel University"], "United States"),
        ("Ansel University, Unites States", ["Ansel University"], "United States"),
        ("Department of Law, University of Georgia", ["University of Georgia"], None),
        ("Independent Researcher, 12 High Street, Ireland", [], "Ireland"),
        ("Department of Biochemistry, Netherlands", [], "Netherlands"),
    ],
)  # fmt: skip
def test_an_address_gives_its_institutions_and_country(text, institutions, country):
    assert read(text) == (institutions, country)


def test_semicolons_separate_addresses():
    found = read_addresses("Aozawa University, Japan; Olkeri Museum, Kenya")
    assert [(*each.institutions, each.country) for each in found] == [
        ("Aozawa University", "Japan"),
        ("Olkeri Museum", "Kenya"),
    ]


@pytest.mark.parametrize(
    ("country", "spellings"),
    [
        ("China", ["Peoples R China", "P.R. China", "CN", "chn", "People's Republic of China"]),
        ("South Korea", ["Republic of Korea", "Korea, Republic of", "KR"]),
        ("Türkiye", ["Turkey", "TURKIYE"]),
        ("United Kingdom", ["U.K.", "Scotland", "North Ireland", "GB"]),
        ("Democratic Republic of the Congo", ["DEM REP CONGO", "Congo, The Democratic Republic of the"]),
        ("Congo", ["Republic of the Congo"]),
        (None, ["Atlantis", ""]),
    ],
)
def test_a_country_has_one_name(country, spellings):
    assert {country_named(spelling) for spelling in spellings} == {country}


@given(st.lists(st.sampled_from([*",;()/ .", "Univ", "of", "USA", "1", "Inc", " and ", "é", "大学", " a@b.org "])))
def test_any_text_can_be_read_and_keeps_no_mail_address(pieces):
    names = [name for address in read_addresses("".join(pieces)) for name in address.institutions]
    assert all(name and "@" not in name for name in names)
