"""What serves any group of articles, whether it is a community, a topic or an area."""
