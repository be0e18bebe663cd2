"""The commands for guessing games."""
