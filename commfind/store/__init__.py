"""The stored run: `reading` opens one, `folder` writes one, and `flow` decides what needs computing."""
