"""The player that helps a person, one guess at a time."""
