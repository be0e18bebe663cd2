"""Rules, boards and moves of crossword games, and a solver that finds every play."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

import lexicon as _lexicon

# Other distributions install a package of the same name, and pip overwrites ours silently.
if not {"Alphabet", "Lexicon"} <= set(getattr(_lexicon, "__all__", ())):
    raise ImportError(
        f"the package 'lexicon' at {_lexicon.__file__} is not Tilewright's. If it is a file of "
        "yours, rename it. Otherwise run 'pip uninstall lexicon dns-lexicon' and reinstall "
        "tilewright with --force-reinstall, or give Tilewright a virtual environment of its own."
    )

from solver._board import Board
from solver._errors import IllegalMoveError, NotationError, RulesError, SolverError
from solver._move import Exchange, Move, Pass, Placement, Play
from solver._position import Position
from solver._rack import Rack
from solver._record import Event, Mismatch, Record
from solver._rules import Ending, Rules
from solver._scoring import Breakdown, WordScore
from solver._solver import Solver

__all__ = [
    "Board",
    "Breakdown",
    "Candidate",
    "Choice",
    "EndgameResult",
    "Ending",
    "Event",
    "Exchange",
    "Game",
    "IllegalMoveError",
    "Leaves",
    "MatchResult",
    "Mismatch",
    "Move",
    "NotationError",
    "Pass",
    "Placement",
    "Play",
    "PlayerResult",
    "PlayerReview",
    "Position",
    "PreEndgame",
    "PreEndgameCandidate",
    "Rack",
    "Record",
    "Review",
    "Rules",
    "RulesError",
    "Simulation",
    "Solver",
    "SolverError",
    "TurnReview",
    "WordScore",
    "cgp",
    "gcg",
    "guessing",
    "play_match",
    "review",
    "train",
]

# Imported on first use, so that a program pays only for what it needs.
_LAZY = {
    "Candidate": "_simulation",
    "Choice": "_equity",
    "EndgameResult": "_endgame",
    "Game": "_game",
    "Leaves": "_leaves",
    "MatchResult": "_match_result",
    "PlayerResult": "_match_result",
    "PreEndgame": "_pre_endgame",
    "PreEndgameCandidate": "_pre_endgame",
    "PlayerReview": "_review",
    "Review": "_review",
    "Simulation": "_simulation",
    "TurnReview": "_review",
    "play_match": "_match",
    "review": "_review",
    "train": "_training",
}
_SUBMODULES = ("cgp", "gcg", "guessing", "render", "strategies", "testing")

if _TYPE_CHECKING:
    from solver import cgp, gcg, guessing
    from solver._endgame import EndgameResult
    from solver._equity import Choice
    from solver._game import Game
    from solver._leaves import Leaves
    from solver._match import play_match
    from solver._match_result import MatchResult, PlayerResult
    from solver._pre_endgame import PreEndgame, PreEndgameCandidate
    from solver._review import PlayerReview, Review, TurnReview, review
    from solver._simulation import Candidate, Simulation
    from solver._training import train
else:

    def __getattr__(name: str) -> object:
        if name in _LAZY:
            return getattr(_import_module(f"{__name__}.{_LAZY[name]}"), name)
        if name in _SUBMODULES:
            return _import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY, *_SUBMODULES})
