from . import (
    cgp as cgp,
    gcg as gcg,
    guessing as guessing,
    render as render,
    strategies as strategies,
    testing as testing,
)
from ._analysis.analysis import Analysis as Analysis, AnalysisCandidate as AnalysisCandidate
from ._analysis.endgame import EndgameResult as EndgameResult
from ._analysis.inference import Inference as Inference
from ._analysis.pre_endgame import (
    LosingDraw as LosingDraw,
    PreEndgame as PreEndgame,
    PreEndgameCandidate as PreEndgameCandidate,
)
from ._analysis.simulation import Candidate as Candidate, Simulation as Simulation
from ._engine.equity import Choice as Choice
from ._engine.face_values import top_words as top_words, word_score as word_score
from ._engine.leaves.values import Leaves as Leaves
from ._games.game import Game as Game
from ._games.match import play_match as play_match
from ._games.match_result import MatchResult as MatchResult, PlayerResult as PlayerResult
from ._learning.training import train as train
from ._model.board import Board as Board
from ._model.move import (
    Exchange as Exchange,
    Move as Move,
    Pass as Pass,
    Placement as Placement,
    Play as Play,
)
from ._model.position import Position as Position
from ._model.rack import Rack as Rack
from ._model.record import Mismatch as Mismatch, Record as Record
from ._model.rules import Ending as Ending, Rules as Rules
from ._model.scoring import Breakdown as Breakdown, WordScore as WordScore
from ._model.table import table as table
from ._model.turns import Event as Event
from ._reviews.many import Reviews as Reviews, review_games as review_games
from ._reviews.review import (
    PlayerReview as PlayerReview,
    Review as Review,
    TurnReview as TurnReview,
    review as review,
)
from ._solver import Solver as Solver
from ._support.errors import (
    IllegalMoveError as IllegalMoveError,
    NotationError as NotationError,
    RulesError as RulesError,
    SolverError as SolverError,
)
