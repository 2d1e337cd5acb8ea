"""One reader for each format. A reader knows nothing of the others."""
