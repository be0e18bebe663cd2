"""Text as tiles: alphabets, patterns and racks."""
