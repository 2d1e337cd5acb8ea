"""Working with Spark itself: finding Java, the session, its JARs, its workers and its failures."""
