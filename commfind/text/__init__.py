"""What the clusters are about: terms, coherence and labels."""
