"""Rules, boards and moves of crossword games, and a solver that finds every play.

The names are in `__init__.pyi`. Each is imported on first use, so a program pays for what it needs.
"""

import lazy_loader as _lazy_loader

import lexicon as _lexicon

# Other distributions install a package of the same name, and pip overwrites ours silently.
if not {"Alphabet", "Lexicon"} <= set(getattr(_lexicon, "__all__", ())):
    raise ImportError(
        f"the package 'lexicon' at {_lexicon.__file__} is not Tilewright's. If it is a file of "
        "yours, rename it. Otherwise run 'pip uninstall lexicon dns-lexicon' and reinstall "
        "tilewright with --force-reinstall, or give Tilewright a virtual environment of its own."
    )

from lexicon._pickles import keep_old_modules as _keep_old_modules

__getattr__, __dir__, _names = _lazy_loader.attach_stub(__name__, __file__)
# A star import must not hide a user's own names behind these common ones.
__all__ = [name for name in _names if name not in ("render", "strategies", "testing")]

_keep_old_modules(
    __name__,
    "_bag _board _compiled _endgame _equity _errors _expert _game _leaves _match _match_result "
    "_move _position _pre_endgame _rack _record _reference _review _rules _scoring _simulation "
    "_training",
    {
        "_unpickle": "solver:Rules._unpickle",
        "Expert": "solver.strategies:_Expert",
        **dict.fromkeys(
            ("Bag", "CompiledEngine", "ReferenceEngine", "_State"), "lexicon._pickles:Outdated"
        ),
    },
)
