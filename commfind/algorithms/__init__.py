"""Arrays in, arrays out, and no Spark."""
