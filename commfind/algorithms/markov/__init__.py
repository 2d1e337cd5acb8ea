"""Markov clustering (van Dongen 2000), with the pruning of the `mcl` program."""
