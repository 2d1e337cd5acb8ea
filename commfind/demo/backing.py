"""Invented institutions, funders, journals and keywords for the synthetic corpus. Only the countries are real."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

_TOWNS = {
    "Australia": ("Warrabeen", "Coolamunda"),
    "Brazil": ("Serra Clara", "Itaverde"),
    "Canada": ("Maplehaven", "Fort Ellery"),
    "France": ("Valmorin", "Montclairac"),
    "Germany": ("Lindenfurt", "Eschenbrück"),
    "India": ("Chandravati", "Nilagaram"),
    "Japan": ("Aozawa", "Kirimine"),
    "Kenya": ("Marungai", "Olkeri"),
    "Sweden": ("Norrvika", "Ekhamra"),
    "United Kingdom": ("Aldermouth", "Brackenford", "Thornwick"),
    "United States": ("Cedar Hollow", "Port Ansel", "Redwater Falls", "Larkspur Bay"),
}
_INSTITUTIONS = ("University of {}", "{} University", "{} Institute of Technology", "University of {}")
_FUNDERS = {
    "immunology": ("Halden Medical Trust", "HMT"),
    "ecology": ("Greenmantle Foundation", None),
    "astronomy": ("Meridian Sky Fund", "MSF"),
    "archaeology": ("Oldacre Heritage Trust", "OHT"),
}
"""The funder of each field, with the acronym that some authors write instead."""
_GENERAL_FUNDERS = ("Lantern Foundation", "Tessaly Research Council", "Windrose Endowment")
_JOURNALS = ("Imaginary {} Letters", "Annals of Invented {}", "Journal of Synthetic {}")


@dataclass(frozen=True)
class Backing:
    """What a laboratory puts on its articles."""

    address: str
    funders: tuple[tuple[str, ...], ...]
    """The spellings of each of its funders."""
    journal: str


def invent_backing(subject: str, theme: str | None, head: str) -> Backing:
    """The backing of the laboratory with this head. The laboratories of one theme tend to be alike."""
    own, shared = random.Random(head), random.Random(theme or head)
    towns = [(town, country) for country, its in _TOWNS.items() for town in its]
    place = own.choice([*shared.sample(range(len(towns)), 3), own.randrange(len(towns))])
    town, country = towns[place]
    institution = _INSTITUTIONS[place % len(_INSTITUTIONS)].format(town)
    name, acronym = _FUNDERS[subject]
    of_field = (name, f"{name} ({acronym})", acronym) if acronym else (name, f"The {name}")
    general = shared.choice(_GENERAL_FUNDERS)
    funders = [of_field, (general, general, f"{general} Fellowship")]
    return Backing(
        f"Department of {subject.title()}, {institution}, {town}, {country}",
        tuple(own.sample(funders, own.randint(1, 2))),
        shared.choice(_JOURNALS).format(subject.title()),
    )


def describe(article_id: str, subject: str, backing: Backing, phrases: Sequence[str]) -> tuple[str, str, str]:
    """An article's journal, keywords and funders, as cells of the articles table. Many name no funder."""
    rng = random.Random(article_id)
    journal = rng.choice([backing.journal, rng.choice(_JOURNALS).format(subject.title())])
    funders = [rng.choice(spellings) for spellings in backing.funders if rng.random() < 0.45]
    return journal, "; ".join(rng.sample(phrases, 3)), "; ".join(funders)
