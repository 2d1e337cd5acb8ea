"""The columns that several tables share."""

ARTICLE = ("article_id", "string", "The article's id, as in the input.")
AUTHOR = ("author_id", "string", "The author's id: the source's, or one made from the name.")
AUTHOR_NAME = ("author_name", "string", "The author's usual spelling.")
POSITION = ("position", "int", "Their place in the byline, if the input gives it.")
CLUSTERING = ("clustering", "string", "`mcl` for the whole graph, `mcl@1990` for a slice, `mcl@shuffled`, and so on.")
CLUSTER = ("cluster", "int", "The cluster's number. 1 is the largest; ties go by lowest member id.")
PRIMARY = ("cluster", "int", "The primary cluster.")
GROUP = ("cluster", "int", "The group's number.")
ENDS = (("citing", "string", "The citing article."), ("cited", "string", "The cited article."))
SIZE = ("size", "int", "Articles in the cluster.")
CONDUCTANCE = ("conductance", "double", "boundary / min(volume, 2m - volume), for m edges; null where that is 0.")
COHERENCE_SCORE = ("coherence", "double", "random_jsd - jsd. Higher means more shared vocabulary than chance gives.")
