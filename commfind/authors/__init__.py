"""The leading articles and the people of each cluster."""
