"""Who should review a proposal, and who must not."""
