"""The compiled twin of writing a play as text."""
