"""The entry point for spark-submit: its arguments are those of the `commfind` command."""

from commfind.cli import main

main()
