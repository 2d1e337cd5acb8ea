"""A stored run in the terminal."""
