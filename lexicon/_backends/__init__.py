"""The ways to hold a lexicon in memory."""
