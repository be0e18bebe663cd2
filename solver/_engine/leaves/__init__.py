"""What the tiles kept on a rack are worth, and the files that hold such values."""
