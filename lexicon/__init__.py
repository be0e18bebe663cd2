"""Word lists for word games: compact, quick, and walkable tile by tile.

The names are in `__init__.pyi`. Each is imported on first use, so a program pays for what it needs.
"""

import lazy_loader as _lazy_loader

from lexicon._pickles import keep_old_modules as _keep_old_modules

__getattr__, __dir__, _names = _lazy_loader.attach_stub(__name__, __file__)
__all__ = [name for name in _names if name not in ("files", "lists", "names")]

_keep_old_modules(
    __name__,
    "_alphabet _dawg _marisa _wordlist _wordset",
    {"_unpickle": "lexicon:Dawg._unpickle"},
)
