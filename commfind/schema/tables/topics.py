"""A topic for every record."""
