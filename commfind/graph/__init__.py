"""From a corpus to the citation graph around its seeds."""
