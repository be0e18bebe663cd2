"""Words as a minimal graph of tile codes, on which every backend and format is built."""
