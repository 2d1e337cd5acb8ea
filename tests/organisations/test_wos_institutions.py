from commfind.ingest.conventions.wos_institutions import institutions_of


def test_a_name_is_tied_only_to_the_address_that_spells_it():
    expected = {
        "Univ Ansel, Dept Hist, Redwater, PA USA": "University of Ansel Redwater",
        "Univ S Ansel, Larkspur, PA USA": "University of South Ansel",
        "Univ Lindenfurt, Lindenfurt, Germany": "Otto Roe University of Lindenfurt",
        "Univ Autonoma Serra, Serra, Spain": "Autonomous University of Serra",
        "Natl Ctr Tides, Valmorin, France": "National Center for Tides (NCT)",
        "NCT, Inst Kelp, Valmorin, France": "National Center for Tides (NCT)",
    }
    umbrellas = [
        "University of Ansel System",
        "University of Ansel Larkspur",
        "NCT - Institute of Kelp",
        "Knowledge Bank",
    ]
    addresses = [*expected, "Olkeri Museum, Olkeri, Kenya", "Inst Kelp, Olkeri, Kenya"]
    assert institutions_of(addresses, [*umbrellas, *expected.values()]) == expected
