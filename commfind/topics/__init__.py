"""A topic and an area for every record."""
