"""Files of words. Each reader gives a graph and an alphabet, never a backend."""
