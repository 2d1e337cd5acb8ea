"""Ids, matching references with records, and merging the records of one work."""
