"""The steps of the plan. Each file has the functions that add some stages, and the work that those stages do."""
