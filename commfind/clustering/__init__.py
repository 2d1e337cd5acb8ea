"""Clustering a graph in a Spark task, and measuring, matching and selecting the clusters."""
