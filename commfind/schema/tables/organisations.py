"""The institutions, countries and funders behind the articles."""
