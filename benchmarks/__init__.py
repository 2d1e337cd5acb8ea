"""Timings of commfind beside its peers. Run `python -m benchmarks --help`."""
