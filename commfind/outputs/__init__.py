"""What people read and open: everything here works on a stored run, without Spark."""
