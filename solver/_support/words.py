"""All the words of a lexicon, without walking a backend of the user's again and again."""

from lexicon import Lexicon


def listable(words: Lexicon) -> Lexicon:
    """The same words in a built-in backend, which is quick to list."""
    is_built_in = type(words).__module__ == Lexicon.__module__
    # Set operations start from the graph that `lexicon` keeps for each backend.
    return words if is_built_in else words - frozenset()
