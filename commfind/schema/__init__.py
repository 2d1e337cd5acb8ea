"""What a record holds and what a run stores, each declared once."""
