"""What several formats share: each database's way to write records and references, named columns, JSON documents."""
