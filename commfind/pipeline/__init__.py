"""The plan, its stages, and the flow that runs and resumes them."""
