"""`WordMap`, and the files that it reads and writes."""
