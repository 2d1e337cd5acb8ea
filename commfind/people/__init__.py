"""Who is who among the authors, and what each is to a group of articles."""
