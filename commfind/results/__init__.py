"""The one reader of a stored run, and the questions that it answers. None of them needs Spark."""
