"""What is behind `lexicon.testing`: lists to try, comparisons, and shrinking."""
