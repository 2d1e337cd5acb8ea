"""Expert review: blind workbooks for a sample of clusters, and a summary of the ratings."""
