"""Word lists for word games: compact, quick, and walkable tile by tile."""

from lexicon import _pickles, lists
from lexicon._backends.dawg import Dawg
from lexicon._backends.marisa import Marisa
from lexicon._backends.wordset import WordSet
from lexicon._base import Hooks, Lexicon
from lexicon._errors import AlphabetError, FormatError, InputWarning, LexiconError, PatternError
from lexicon._formats.wordlist import Skipped
from lexicon._storage import build, english, load
from lexicon._text.alphabet import Alphabet
from lexicon.lists import named, names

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
    "WordSet",
    "build",
    "english",
    "lists",
    "load",
    "named",
    "names",
]

_pickles.publish(__name__)
_pickles.keep_old_modules(
    __name__,
    "_alphabet _dawg _marisa _wordlist _wordset",
    {"_unpickle": "lexicon:Dawg._unpickle"},
)
