"""What `lexicon` raises on bad input."""

from lexicon._pickles import public


@public
class LexiconError(ValueError):
    """Bad input: a word list, a file, a pattern or an alphabet.

    `option` names the keyword argument that would settle the matter, if one would.
    """

    option: str | None = None

    def __init__(self, *args: object, option: str | None = None) -> None:
        super().__init__(*args)
        self.option = option


@public
class AlphabetError(LexiconError):
    """Text that an alphabet cannot spell, or tiles that make no alphabet."""


@public
class PatternError(LexiconError):
    """A pattern or a rack that cannot be read."""


@public
class FormatError(LexiconError):
    """A file that is damaged, ambiguous or of the wrong kind."""


@public
class InputWarning(UserWarning):
    """Input was read, but something was assumed or ignored. `option` is as on an error."""

    option: str | None = None

    def __init__(self, *args: object, option: str | None = None) -> None:
        super().__init__(*args)
        self.option = option


class WordTooLongError(LexiconError):
    """From a kernel, which cannot say which word it is."""
