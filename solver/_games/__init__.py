"""Whole games, and matches of many."""
