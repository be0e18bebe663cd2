"""What `lexicon` raises on bad input."""


class LexiconError(ValueError):
    """Bad input: a word list, a file, a pattern or an alphabet."""


class AlphabetError(LexiconError):
    """Text that an alphabet cannot spell, or tiles that make no alphabet."""


class PatternError(LexiconError):
    """A pattern or a rack that cannot be read."""


class FormatError(LexiconError):
    """A file that is damaged, ambiguous or of the wrong kind."""
