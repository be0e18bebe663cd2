"""The commands for word lists."""
