"""The reply table and the searches, compiled. See `lexicon._kernels`."""
