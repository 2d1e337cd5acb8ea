"""The paper's tables and figures, for the user's own data."""
