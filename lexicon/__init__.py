"""Word lists for word games: compact, quick, and walkable tile by tile."""

from lexicon._alphabet import Alphabet
from lexicon._base import Hooks, Lexicon
from lexicon._dawg import Dawg
from lexicon._errors import AlphabetError, FormatError, LexiconError, PatternError
from lexicon._marisa import Marisa
from lexicon._storage import build, english, load
from lexicon._wordlist import Skipped
from lexicon._wordset import WordSet

__all__ = [
    "Alphabet",
    "AlphabetError",
    "Dawg",
    "FormatError",
    "Hooks",
    "Lexicon",
    "LexiconError",
    "Marisa",
    "PatternError",
    "Skipped",
    "WordSet",
    "build",
    "english",
    "load",
]
