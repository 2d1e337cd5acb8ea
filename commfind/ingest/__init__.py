"""Files in, one corpus out."""
