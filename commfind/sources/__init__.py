"""Readers: each format ends in citations, articles and authorships."""
