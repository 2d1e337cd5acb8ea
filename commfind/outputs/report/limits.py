"""The limits that bound the report on a corpus of any size. Each page says where one applies."""

RECORDS = 75_000
"""The articles that can be searched and listed, with their whole bylines."""
GROUPS = 10_000
"""The listed groups of each kind."""
FEWEST = 1_000
"""`report.megabytes` lowers the two limits above where it must, but not below this."""

DOTS = 75_000
LEADERS = 3
"""Tier 1 authors named in a group's row."""
NEIGHBOURS = 8
DETAIL_ROWS = 30_000
"""All groups of a kind share this many outside works, and as many leading organisations in each role."""
MAP_COMMUNITIES = 300
MAP_LINKS = 5

PAGE_ARTICLES = 400
PAGE_AUTHORS = 400
NEIGHBOUR_ARTICLES = 150
CITING_AUTHORS = 100
AUTHOR_CITATIONS = 500
COAUTHORSHIPS = 2_500

OVERLAY_ROWS = 10_000
"""For each kind of group in a comparison, and for the entries of a portfolio that were not found."""
