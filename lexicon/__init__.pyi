from . import files as files, lists as lists
from ._backends.dawg import Dawg as Dawg
from ._backends.marisa import Marisa as Marisa
from ._backends.wordset import WordSet as WordSet
from ._base import Hooks as Hooks, Lexicon as Lexicon
from ._errors import (
    AlphabetError as AlphabetError,
    FormatError as FormatError,
    InputWarning as InputWarning,
    LexiconError as LexiconError,
    PatternError as PatternError,
)
from ._formats.wordlist import Skipped as Skipped
from ._maps.wordmap import WordMap as WordMap
from ._storage import build as build, english as english, load as load
from ._text.alphabet import Alphabet as Alphabet
from .lists import named as named, names as names

# A star import must not hide a user's own `files`, `lists` or `names`.
__all__ = [
    "Alphabet",
    "AlphabetError",
    "Dawg",
    "FormatError",
    "Hooks",
    "InputWarning",
    "Lexicon",
    "LexiconError",
    "Marisa",
    "PatternError",
    "Skipped",
    "WordMap",
    "WordSet",
    "build",
    "english",
    "load",
    "named",
]
